/* Traffic that other programs encoded. */
#include "tests/support/check.h"
#include "tests/support/transcript.h"

/* Rewrites one word of a .hex file's comment as a transcript has it. */
static void transcribe_word(struct buffer *text, const char *word, int length)
{
    if (strchr("[]", word[0]))
        return;
    if (strchr("TF", word[0]))
        buffer_printf(text, " %d", word[0] == 'T');
    else if (strchr("NIb", word[0]))
        buffer_printf(text, " nil");
    else if (word[0] == '"')
        buffer_printf(text, " %.*s", length, word);
    else if (strncmp(word, "0x", 2) == 0)
        buffer_printf(text, " %.7g", (double)(int64_t)strtoull(word, NULL, 16));
    else
        buffer_printf(text, " %.7g", strtod(word, NULL));
}

/* A comment reads: /address ,tags values (remark) */
static void transcribe_comment(struct buffer *text, const char *at)
{
    for (int word = 0; !strchr("(\n", *at); word++) {
        const char *end = at + strcspn(at, " \n");
        while (*at == '"' && end[-1] != '"')
            end += 1 + strcspn(end + 1, " \n");
        if (word == 0)
            buffer_printf(text, "%.*s", (int)(end - at), at);
        else if (word > 1)
            transcribe_word(text, at, (int)(end - at));
        at = end + strspn(end, " ");
    }
    buffer_u8(text, ';');
}

static void expect_what_the_comments_say(const char *name, int packets)
{
    struct buffer file = read_whole_file(sample_path(name));
    struct buffer packet = {0};
    const char *rest = buffer_text(&file);
    for (const char *line = rest; next_hex_packet(&rest, &packet); line = rest, packets--) {
        struct buffer expected = {0};
        for (; line < rest; line += strcspn(line, "\n") + 1)
            if (line[strspn(line, "# ")] == '/')
                transcribe_comment(&expected, line + strspn(line, "# "));
        assert_string_equal(transcript_of_packet(PACKET_OSC, packet.data, packet.size),
                            buffer_text(&expected));
        buffer_free(&expected);
    }
    assert_int_equal(packets, 0);
    buffer_free(&packet);
    buffer_free(&file);
}

static void every_captured_datagram_decodes_to_the_values_in_its_comment(void **state)
{
    expect_what_the_comments_say("wire/osc10_spec_examples.hex", 2);
    expect_what_the_comments_say("wire/liblo_oscsend_udp.hex", 8);
    expect_what_the_comments_say("wire/puredata_oscformat_udp.hex", 3);
    expect_what_the_comments_say("wire/oscjs_vectors.hex", 6);
    expect_what_the_comments_say("wire/python-osc_vectors.hex", 13);
    expect_what_the_comments_say("wire/flosc_xml_to_osc.hex", 1);
    expect_what_the_comments_say("wire/tuio11_ref_small.hex", 20);
    expect_what_the_comments_say("wire/tuio11_ref_40cursors_mtu1500.hex", 15);
    expect_what_the_comments_say("wire/tuio20_ref_small.hex", 5);
}

static const char *stream(enum packet_format format, const char *name)
{
    struct buffer file = read_whole_file(sample_path(name));
    const char *text = transcript_of_stream(format, file.data, file.size, 7);
    buffer_free(&file);
    return text;
}

static void the_tcp_streams_of_liblo_and_oscjs_decode(void **state)
{
    assert_string_equal(stream(PACKET_OSC, "wire/liblo_oscsend_tcp_stream.bin"), "/node 3 160 120.5;");
    assert_string_equal(stream(PACKET_OSC, "wire/oscjs_tcp_slip_stream.bin"),
                        "/node 192 -2 440;/node 219 0.25 0.75;");
}

static void flosc_decodes_on_both_sides_of_the_document_that_it_fails_to_escape(void **state)
{
    assert_string_equal(stream(PACKET_XML, "wire/flosc_plain_stream.bin"),
                        "/node 3 160 120.5;/node/3/x 0.1234568;/tiny 1e-05 1.234568e+07 -0;/odd nan inf;"
                        "!malformed_xml;/flags 1 0 nil nil 5e+09;/noargs;/blob1:u 0.25;");
    assert_string_equal(stream(PACKET_XML, "wire/flosc_timetag_stream.bin"), "/node 3 160 120.5;");
}

static void flosc_carries_forty_points_in_one_message(void **state)
{
    struct buffer expected = {0};
    buffer_printf(&expected, "/points");
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 8; column++)
            buffer_printf(&expected, " %d %d", 20 + 35 * column, 20 + 45 * row);
    buffer_u8(&expected, ';');
    assert_string_equal(stream(PACKET_XML, "wire/flosc_80floats_stream.bin"), buffer_text(&expected));
    buffer_free(&expected);
}

static void tuio_decodes_through_flosc_and_over_tcp(void **state)
{
    const char *const names[] = {"wire/flosc_tuio11_stream.bin", "wire/tuio11_ref_tcp_stream.bin"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *text = stream(PACKET_OSC, names[i]);
        assert_contains(text, "/tuio/2Dcur \"alive\" 0;/tuio/2Dcur \"set\" 0 0.25 0.5 0 0 0;");
        assert_null(strchr(text, '!'));
    }
}

RUN_TESTS(TEST(every_captured_datagram_decodes_to_the_values_in_its_comment),
          TEST(the_tcp_streams_of_liblo_and_oscjs_decode),
          TEST(flosc_decodes_on_both_sides_of_the_document_that_it_fails_to_escape),
          TEST(flosc_carries_forty_points_in_one_message), TEST(tuio_decodes_through_flosc_and_over_tcp))
