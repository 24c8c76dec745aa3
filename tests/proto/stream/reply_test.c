#include "proto/stream/reply.h"
#include "tests/support/check.h"

#define BYTES(text)                               \
    {                                             \
        (const uint8_t *)(text), sizeof(text) - 1 \
    }

/* Written out from the table in docs/stream.md. */
static const struct {
    struct reader bytes;
    struct reply reply;
} EXAMPLES[] = {
    {BYTES("SEEN\0\0\0\x08\0\0\0\x01\0\0\0\x02"), {STREAM_SEEN, .frames_seen = 0x100000002}},
    {BYTES("PNTR\0\0\0\x08\x3e\x80\0\0\x3f\x40\0\0"), {STREAM_POINTER, .pointer = {true, {0.25f, 0.75f}}}},
    {BYTES("PNTR\0\0\0\0"), {STREAM_POINTER}},
    {BYTES("QUIT\0\0\0\0"), {STREAM_GOODBYE}},
    {BYTES("INFO\0\0\0\x2e\0\0\x07\x80\0\0\x04\x38\x42\x70\0\0\0\0\0\0\0\0\x09\xc4\x04left\x04HDMI"
           "PACE\0\0\0\x08\x42\x48\0\0\x03gpu"),
     {STREAM_REPORT, .report = {1920, 1080, 60, 2.5, "left", "HDMI", .due_per_s = 50, .backend = "gpu"}}},
    {BYTES("SAYS\0\0\0\x05\x02\x01Oh\0"), {STREAM_REMARK, .says = {2, {true, "Oh"}}}},
    {BYTES("SHOT\0\0\0\x0a\0\0\x01\0\0\0\x01\x02\xff\xd9"),
     {STREAM_SHOT, .shot = {256, 258, BYTES("\xff\xd9")}}},
};

static struct envelope open_envelope(struct reader in)
{
    struct envelope message;
    assert_true(envelope_read(&in, &message));
    return message;
}

static void assert_writes(const struct reply *reply, struct reader expected)
{
    struct buffer out = {0};
    reply_write(reply, &out);
    assert_int_equal(out.size, expected.left);
    assert_memory_equal(out.data, expected.at, expected.left);
    buffer_free(&out);
}

static void each_reply_has_the_bytes_that_the_format_describes(void **state)
{
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        struct reply found;
        assert_writes(&EXAMPLES[i].reply, EXAMPLES[i].bytes);
        assert_true(reply_read(&found, open_envelope(EXAMPLES[i].bytes)));
        assert_writes(&found, EXAMPLES[i].bytes);
    }
}

static void a_cut_body_is_refused(void **state)
{
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        struct envelope message = open_envelope(EXAMPLES[i].bytes);
        /* A report may end before its trailers, and a piece of a picture anywhere. */
        size_t least = message.type == STREAM_REPORT ? 30 : message.type == STREAM_SHOT ? 8 : message.length;
        for (message.body.left = 1; message.body.left < least; message.body.left++)
            assert_false(reply_read(&(struct reply){0}, message));
    }
}

static void what_a_later_release_may_add_is_skipped(void **state)
{
    struct reply found;
    assert_false(reply_read(&found, open_envelope((struct reader)BYTES("NEWS\0\0\0\x01?"))));
    assert_true(reply_read(&found, open_envelope((struct reader)BYTES("SEEN\0\0\0\x09\0\0\0\0\0\0\0\x07?"))));
    assert_int_equal(found.frames_seen, 7);
}

static void names_stay_text(void **state)
{
    struct buffer out = {0};
    struct reply found;
    reply_write(&(struct reply){STREAM_REPORT, .report = {.screen = "a\nb", .display = "\xff"}}, &out);
    assert_true(reply_read(&found, open_envelope(reader_over(out.data, out.size))));
    assert_string_equal(found.report.screen, "a?b");
    assert_string_equal(found.report.display, "?");
    buffer_free(&out);
}

RUN_TESTS(TEST(each_reply_has_the_bytes_that_the_format_describes), TEST(a_cut_body_is_refused),
          TEST(what_a_later_release_may_add_is_skipped), TEST(names_stay_text))
