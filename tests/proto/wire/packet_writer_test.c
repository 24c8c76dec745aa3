#include "proto/wire/packet_writer.h"
#include "tests/support/check.h"
#include "tests/support/transcript.h"

static const union osc_value NODE[] = {{.i = 3}, {.f = 0.25f}, {.f = 0.75f}};
#define NODE_BYTES "/node\0\0\0,iff\0\0\0\0\0\0\0\3\x3e\x80\0\0\x3f\x40\0\0"

static void keep(void *bytes, enum packet_format format, const uint8_t *data, size_t size)
{
    buffer_bytes(bytes, data, size);
}

static void expect_bytes(int messages, const char *expected, size_t size)
{
    struct buffer bytes = {0};
    struct packet_writer writer = {.format = PACKET_OSC, .emit = keep, .context = &bytes};
    for (int i = 0; i < messages; i++)
        packet_write(&writer, "/node", "iff", NODE);
    packet_flush(&writer);
    packet_flush(&writer);
    assert_int_equal(bytes.size, size);
    assert_memory_equal(bytes.data, expected, size);
    packet_writer_free(&writer);
    buffer_free(&bytes);
}

static void one_message_goes_bare_and_several_go_in_an_immediate_bundle(void **state)
{
    expect_bytes(1, BYTES(NODE_BYTES));
    expect_bytes(2, BYTES("#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x1c" NODE_BYTES "\0\0\0\x1c" NODE_BYTES));
}

static void both_formats_carry_the_same_values(void **state)
{
    for (enum packet_format format = PACKET_OSC; format <= PACKET_XML; format++) {
        struct buffer text = {0};
        struct packet_writer writer = {.format = format, .emit = transcribe_packet, .context = &text};
        packet_write(&writer, "/a&b", "ifst",
                     (union osc_value[]){{.i = -7}, {.f = 1e-5f}, {.s = "<é & \"c\">"}, {.t = 9}});
        packet_write(&writer, "/none", "", NULL);
        packet_flush(&writer);
        packet_write(&writer, "/node", "iff", NODE);
        packet_flush(&writer);
        assert_string_equal(buffer_text(&text), "/a&b -7 1e-05 \"<é & \"c\">\" 9;/none;/node 3 0.25 0.75;");
        packet_writer_free(&writer);
        buffer_free(&text);
    }
}

RUN_TESTS(TEST(one_message_goes_bare_and_several_go_in_an_immediate_bundle),
          TEST(both_formats_carry_the_same_values))
