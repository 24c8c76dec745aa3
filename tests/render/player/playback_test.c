#include "render/player/playback.h"
#include "tests/support/broadcast.h"
#include "tests/support/check.h"

enum { FIRST_TICK = 10, FRAMES = 5 };

static struct buffer recording(void)
{
    struct broadcast broadcast;
    broadcast_start(&broadcast);
    struct peer peer = {0};
    struct buffer bytes = {0};
    for (int i = 0; i < FRAMES; i++) {
        broadcast_advance(&broadcast, FIRST_TICK + i);
        broadcast_send(&broadcast, &peer, &bytes);
    }
    encoder_destroy(broadcast.encoder);
    return bytes;
}

static void every_frame_comes_out_in_order_however_the_bytes_come_in(void **state)
{
    struct buffer bytes = recording();
    struct playback playback = {0};
    struct error error;
    for (size_t piece = 1; piece < 2 * bytes.size; piece += 1 + piece / 4) {
        int64_t tick = FIRST_TICK;
        for (size_t at = 0; at < bytes.size; at += piece) {
            assert_true(playback_receive(&playback, bytes.data + at,
                                         bytes.size - at < piece ? bytes.size - at : piece, 0, &error));
            for (; playback.frames_waiting > 0; tick++) {
                assert_true(playback_next(&playback, &error));
                assert_int_equal(playback.decoder.frame.tick, tick);
                assert_near(column_at(&playback.decoder.nodes.x, 1, 0) / 8, broadcast_point(1, tick).x,
                            1.0 / 16);
            }
        }
        assert_int_equal(tick, FIRST_TICK + FRAMES);
        assert_false(playback_is_cut(&playback));
        playback_free(&playback);
    }
    buffer_free(&bytes);
}

static int64_t advance_to(struct playback *playback, double tick)
{
    struct error error;
    while (playback_is_due(playback, tick))
        assert_true(playback_next(playback, &error));
    return playback->decoder.frame.tick;
}

static void a_frame_waits_until_it_is_needed_and_a_cut_one_is_never_shown(void **state)
{
    struct buffer bytes = recording();
    struct playback playback = {0};
    struct error error;
    assert_true(playback_receive(&playback, bytes.data, bytes.size - 1, 0, &error));
    assert_int_equal(advance_to(&playback, 0), 10);
    assert_int_equal(advance_to(&playback, 11), 11);
    assert_int_equal(advance_to(&playback, 11.1), 12);
    assert_int_equal(advance_to(&playback, 99), 13);
    assert_true(playback_is_cut(&playback));
    playback_free(&playback);
    buffer_free(&bytes);
}

static void a_file_plays_from_its_first_frame_and_a_live_stream_from_its_last(void **state)
{
    struct buffer bytes = recording();
    for (int is_live = 0; is_live <= 1; is_live++) {
        struct playback playback = {.is_live = is_live};
        struct error error;
        assert_true(playback_receive(&playback, bytes.data, bytes.size, US_PER_SECOND, &error));
        double newest = is_live ? FIRST_TICK + FRAMES - 1 : FIRST_TICK;
        assert_near(newest - timing_tick_at(&playback.timing, US_PER_SECOND), 1.5, 0.5);
        playback_free(&playback);
    }
    buffer_free(&bytes);
}

static void a_wrong_stream_is_refused_without_waiting_for_a_body(void **state)
{
    struct playback playback = {0};
    struct error error;
    assert_false(playback_receive(&playback, "HTTP/1.1", 8, 0, &error));
    assert_contains(error.text, "not a Scoot frame stream");
    playback_free(&playback);
    assert_false(playback_receive(&playback, "SCOT\0\0\0\4\0\0\0\1FRAM\x40\0\0\1", 20, 0, &error));
    assert_contains(error.text, "1 GiB");
    playback_free(&playback);
}

RUN_TESTS(TEST(every_frame_comes_out_in_order_however_the_bytes_come_in),
          TEST(a_frame_waits_until_it_is_needed_and_a_cut_one_is_never_shown),
          TEST(a_file_plays_from_its_first_frame_and_a_live_stream_from_its_last),
          TEST(a_wrong_stream_is_refused_without_waiting_for_a_body))
