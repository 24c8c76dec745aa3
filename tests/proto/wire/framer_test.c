#include "proto/limits.h"
#include "tests/support/check.h"
#include "tests/support/transcript.h"

/* "/a 1" in each framing. */
#define MESSAGE "/a\0\0,i\0\0\0\0\0\1"
#define LENGTH "\0\0\0\x0c" MESSAGE
#define SLIP "\xc0" MESSAGE "\xc0"
#define XML "<f><n x='1'/></f>"
#define XML_SAYS "f;n x=1;"

/* Pieces of every size put a boundary after every byte, and at last run everything together. */
static void expect_stream(enum packet_format format, const void *data, size_t size, const char *expected)
{
    for (size_t piece_size = 1; piece_size <= size; piece_size++)
        assert_string_equal(transcript_of_stream(format, data, size, piece_size), expected);
}

#define expect_osc(stream, expected) expect_stream(PACKET_OSC, BYTES(stream), expected)
#define expect_xml(stream, expected) expect_stream(PACKET_XML, BYTES(stream), expected)

static void packets_behind_a_length_are_found_however_they_are_split(void **state)
{
    expect_osc(LENGTH "\0\0\0\4/b\0\0" LENGTH, "/a 1;/b;/a 1;");
    /* Stray bytes after the last argument. */
    expect_osc("\0\0\0\x0e" MESSAGE "??" LENGTH, "/a 1;/a 1;");
}

static void slip_packets_are_found_and_unescaped_however_they_are_split(void **state)
{
    expect_osc(SLIP SLIP MESSAGE "\xc0", "/a 1;/a 1;/a 1;");
    expect_osc(MESSAGE "\xc0", "/a 1;");
    expect_osc("\xc0/a\0\0,fii\0\0\0\0\xdb\xdc\0\0\0\0\0\0\xdb\xdd\0\0\xdc\xdd\xc0", "/a -2 219 56541;");
}

static void documents_are_found_whatever_stands_between_them(void **state)
{
    expect_xml(XML XML "\0" XML "\r\n" XML "\n\0\0<f/>", XML_SAYS XML_SAYS XML_SAYS XML_SAYS "f;");
    expect_xml("\xef\xbb\xbf<?xml version='1.0'?>\n" XML "\xef\xbb\xbf<?xml version='1.0'?>" XML,
               XML_SAYS XML_SAYS);
    expect_xml("<!-- a -->" XML "<!-- b -->\0" XML, XML_SAYS XML_SAYS);
    expect_xml(XML "<!-- a -->\n<?xml version='1.0'?>" XML, XML_SAYS XML_SAYS);
    expect_osc(XML XML, XML_SAYS XML_SAYS);
}

static void what_only_looks_like_an_end_does_not_end_a_document(void **state)
{
    expect_xml("<f a='/>'><!-- </f> --><![CDATA[</f>]]><?p </f>?><ff></ff></f >" XML,
               "f a=\"/>\";ff;" XML_SAYS);
}

static void a_bad_packet_behind_a_length_costs_one_fault(void **state)
{
    expect_osc("\0\0\0\4????" LENGTH, "!malformed_osc;/a 1;");
    expect_osc("\0\0\0\0" LENGTH, "!malformed_osc;/a 1;");
    expect_osc(LENGTH "\xff\xff\xff\xff what follows is no packet" LENGTH, "/a 1;!too_large;/a 1;");
    expect_osc(LENGTH "\0\0\0\x0c/a", "/a 1;!cut;");
}

static void a_bad_slip_packet_costs_one_fault(void **state)
{
    expect_osc("\xc0/a\xdb?\xdb?" SLIP, "!malformed_osc;/a 1;");
    expect_osc("\xc0/a\xdb" SLIP, "!malformed_osc;/a 1;");
    expect_osc("\xc0/a\0\0,i\0\0" SLIP, "!cut;/a 1;");
    expect_osc(SLIP "/a", "/a 1;!cut;");
}

static void a_bad_document_costs_one_fault(void **state)
{
    expect_xml("<f><n></f>" XML, "!malformed_xml;" XML_SAYS);
    expect_xml("<f><n x='a<b & \"c'/></f>" XML, "!malformed_xml;" XML_SAYS);
    expect_xml("<f><n x='1/></f>" XML, "!malformed_xml;" XML_SAYS);
    expect_xml("hello there\n" XML, "!malformed_xml;" XML_SAYS);
    expect_xml("</f>" XML, "!malformed_xml;" XML_SAYS);
    expect_xml("<!DOCTYPE f [<!ENTITY e '<f>'>]><f>&e;</f>" XML, "!doctype;" XML_SAYS);
    expect_xml("<f><!-- never closed\0" XML, "!cut;" XML_SAYS);
}

static void expect_one_fault_wherever_it_is_cut(const char *document)
{
    for (int size = 1; size < (int)strlen(document); size++) {
        char stream[256];
        snprintf(stream, sizeof stream, "%.*s%s", size, document, document);
        const char *text = transcript_of_stream(PACKET_XML, stream, strlen(stream), 1);
        if (strcmp(text, "!cut;f t=\"a\";n x=1;") != 0)
            fail_msg("%s gives %s", stream, text);
    }
}

static void a_document_that_is_cut_anywhere_does_not_swallow_the_next(void **state)
{
    expect_one_fault_wherever_it_is_cut("<f t='a'><n x='1'/></f>");
    expect_one_fault_wherever_it_is_cut("<?xml version='1.0'?>\n<f t='a'><n x='1'/></f>");
}

static const char *finish(enum packet_format format, struct buffer *stream)
{
    const char *text = transcript_of_stream(format, stream->data, stream->size, 1000);
    buffer_free(stream);
    return text;
}

static const char *large_osc(enum framing framing, size_t size)
{
    struct buffer stream = {0};
    if (framing == FRAMING_LENGTH)
        buffer_u32(&stream, size);
    memcpy(memset(buffer_extend(&stream, size), 0, size), BYTES("/b\0\0,"));
    if (framing == FRAMING_LENGTH)
        buffer_bytes(&stream, BYTES(LENGTH));
    else
        buffer_bytes(&stream, BYTES(SLIP));
    return finish(PACKET_OSC, &stream);
}

static const char *large_xml(int size)
{
    struct buffer stream = {0};
    buffer_printf(&stream, "<b>%*s" XML, size - 3, "</b>");
    return finish(PACKET_XML, &stream);
}

static void one_byte_past_a_size_limit_costs_one_fault(void **state)
{
    for (enum framing framing = FRAMING_LENGTH; framing <= FRAMING_SLIP; framing++) {
        assert_string_equal(large_osc(framing, 65536), "/b;/a 1;");
        assert_string_equal(large_osc(framing, 65537), "!too_large;/a 1;");
    }
    assert_string_equal(large_xml(1 << 20), "b;" XML_SAYS);
    assert_string_equal(large_xml((1 << 20) + 1), "!too_large;" XML_SAYS);
}

static void a_packet_that_stalls_is_given_up_but_an_idle_stream_is_not(void **state)
{
    struct buffer text = {0};
    struct framer framer = transcribing_framer(PACKET_OSC, &text);
    const uint8_t packet[] = LENGTH;
    framer_feed(&framer, packet, 10, 100 * US_PER_SECOND);
    framer_feed(&framer, packet + 10, 6, 101 * US_PER_SECOND);
    framer_feed(&framer, packet, 10, 200 * US_PER_SECOND);
    framer_feed(&framer, packet, 16, 210 * US_PER_SECOND);
    assert_string_equal(buffer_text(&text), "/a 1;!cut;/a 1;");
    framer_free(&framer);
    buffer_free(&text);
}

static void expect_datagram(enum packet_format format, const char *data, size_t size, const char *expected)
{
    struct buffer text = {0};
    struct framer framer = transcribing_framer(format, &text);
    framer_datagram(&framer, (const uint8_t *)data, size);
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void a_datagram_is_one_osc_packet_or_any_number_of_documents(void **state)
{
    for (enum packet_format port = PACKET_OSC; port <= PACKET_XML; port++) {
        expect_datagram(port, BYTES(MESSAGE), "/a 1;");
        expect_datagram(port, BYTES(XML "\0" XML "<f>"), XML_SAYS XML_SAYS "!cut;");
    }
    expect_datagram(PACKET_OSC, BYTES("???"), "!malformed_osc;");
    expect_datagram(PACKET_XML, BYTES("???"), "!malformed_xml;");
}

RUN_TESTS(TEST(packets_behind_a_length_are_found_however_they_are_split),
          TEST(slip_packets_are_found_and_unescaped_however_they_are_split),
          TEST(documents_are_found_whatever_stands_between_them),
          TEST(what_only_looks_like_an_end_does_not_end_a_document),
          TEST(a_bad_packet_behind_a_length_costs_one_fault), TEST(a_bad_slip_packet_costs_one_fault),
          TEST(a_bad_document_costs_one_fault),
          TEST(a_document_that_is_cut_anywhere_does_not_swallow_the_next),
          TEST(one_byte_past_a_size_limit_costs_one_fault),
          TEST(a_packet_that_stalls_is_given_up_but_an_idle_stream_is_not),
          TEST(a_datagram_is_one_osc_packet_or_any_number_of_documents))
