#include "proto/base/random.h"
#include "tests/support/check.h"
#include "tests/support/transcript.h"

#define BUNDLE  \
    "#bundle\0" \
    "\xff\xff\xff\xff\0\0\0\0"
#define ONE "/one\0\0\0\0,i\0\0\0\0\0\1"

static const char EVERY_TAG[] = "/all\0\0\0\0"
                                ",ifhdtsSb[c[r]m]TFNIi\0\0\0"
                                "\xff\xff\xff\xfe"
                                "\x3e\x80\0\0"
                                "\xff\xff\xff\xff\0\0\0\0"
                                "\x3f\xe8\0\0\0\0\0\0"
                                "\0\0\0\0\0\0\0\1"
                                "four\0\0\0\0"
                                "sym\0"
                                "\0\0\0\5blobs\0\0\0"
                                "\0\0\0A"
                                "\0\0\0\xff"
                                "\0\0\1\0"
                                "\0\0\0\7";

static const char *osc(const void *data, size_t size)
{
    return transcript_of_packet(PACKET_OSC, data, size);
}

static void every_type_tag_is_read_or_stepped_over(void **state)
{
    assert_string_equal(osc(BYTES(EVERY_TAG)),
                        "/all -2 0.25 -4.294967e+09 0.75 1 \"four\" \"sym\" nil 65 255 256 1 0 nil nil 7;");
}

static void a_message_that_is_cut_anywhere_gives_no_argument(void **state)
{
    for (size_t size = 0; size < sizeof EVERY_TAG - 1; size++) {
        /* The address alone is what old senders write for a message without arguments. */
        const char *expected = size == 8 ? "/all;" : "!cut;";
        assert_string_equal(osc(EVERY_TAG, size), size < 8 ? "!malformed_osc;" : expected);
    }
}

static void a_bundle_that_is_cut_inside_an_element_gives_nothing(void **state)
{
    const char bundle[] = BUNDLE "\0\0\0\x10" ONE "\0\0\0\x10" ONE;
    assert_string_equal(osc(BYTES(bundle)), "/one 1;/one 1;");
    assert_string_equal(osc(bundle, 36), "/one 1;");
    assert_string_equal(osc(bundle, 16), "");
    for (size_t size = 8; size < sizeof bundle - 1; size++)
        if (size != 16 && size != 36)
            assert_string_equal(osc(bundle, size), "!cut;");
}

static void an_inner_bundle_may_count_its_own_size_but_may_not_be_cut(void **state)
{
    assert_string_equal(osc(BYTES(BUNDLE "\0\0\0\x28" BUNDLE "\0\0\0\x10" ONE)), "/one 1;");
    const char bundle[] = BUNDLE "\0\0\0\x24" BUNDLE "\0\0\0\x10" ONE;
    for (size_t size = 17; size < sizeof bundle - 1; size++)
        assert_string_equal(osc(bundle, size), "!cut;");
}

static void malformed_packets_are_refused_whole(void **state)
{
    assert_string_equal(osc(BYTES("/a\0\0,iZ\0\0\0\0\1")), "!malformed_osc;");
    assert_string_equal(osc(BYTES("/a\0\0\0\0\0\1")), "!malformed_osc;");
    assert_string_equal(osc(BYTES("/\n\0\0,\0\0\0")), "!malformed_osc;");
    assert_string_equal(osc(BYTES("/a\0\0,b\0\0\xff\xff\xff\xff")), "!cut;");
    assert_string_equal(osc(BYTES(BUNDLE "\0\0\0\x10" ONE "\0\0\0\0")), "!malformed_osc;");
    assert_string_equal(osc(BYTES(BUNDLE "\xff\xff\xff\xfc" ONE)), "!cut;");
}

static const char *nested(uint32_t depth)
{
    struct buffer packet = {0};
    while (depth-- > 0) {
        buffer_bytes(&packet, BYTES(BUNDLE));
        buffer_u32(&packet, 20 * depth + 16);
    }
    buffer_bytes(&packet, BYTES(ONE));
    const char *text = osc(packet.data, packet.size);
    buffer_free(&packet);
    return text;
}

static void bundles_nest_eight_deep_and_no_deeper(void **state)
{
    assert_string_equal(nested(8), "/one 1;");
    assert_string_equal(nested(9), "!too_deep;");
}

static void a_packet_may_take_64_kib_and_no_more(void **state)
{
    static uint8_t packet[65537] = "/a\0\0,b";
    store_u32(packet + 8, 65536 - 12);
    assert_string_equal(osc(packet, 65536), "/a nil;");
    assert_string_equal(osc(packet, 65537), "!too_large;");
}

static void a_damaged_message_gives_one_message_or_one_fault(void **state)
{
    struct random random = {1};
    struct packet packet = {0};
    for (int round = 0; round < 5000; round++) {
        uint8_t bytes[sizeof EVERY_TAG - 1];
        memcpy(bytes, EVERY_TAG, sizeof bytes);
        for (int i = 0; i <= round % 3; i++)
            bytes[random_below(&random, sizeof bytes)] = EVERY_TAG[random_below(&random, sizeof bytes)];
        struct fault fault;
        bool ok = packet_decode(&packet, PACKET_OSC, bytes, sizeof bytes, &fault);
        assert_int_equal(packet.count, ok);
    }
    packet_free(&packet);
}

RUN_TESTS(TEST(every_type_tag_is_read_or_stepped_over),
          TEST(a_message_that_is_cut_anywhere_gives_no_argument),
          TEST(a_bundle_that_is_cut_inside_an_element_gives_nothing),
          TEST(an_inner_bundle_may_count_its_own_size_but_may_not_be_cut),
          TEST(malformed_packets_are_refused_whole), TEST(bundles_nest_eight_deep_and_no_deeper),
          TEST(a_packet_may_take_64_kib_and_no_more), TEST(a_damaged_message_gives_one_message_or_one_fault))
