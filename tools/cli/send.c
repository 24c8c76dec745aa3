/* `scoot fake` and `scoot replay`, which differ only in their feed. */
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/heartbeat.h"
#include "server/driver/show_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/feed_flags.h"
#include "tools/cli/outlet.h"
#include "tools/cli/progress.h"
#include "tools/cli/resend.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

struct sending {
    struct feed_flags feed;
    struct outlet outlet;
    struct size stage;
    double rate_hz, seconds;
    bool is_quiet;
    int serve_port;
    const char *show_path;
    struct flag table[9];
};

static volatile sig_atomic_t must_stop;

static void on_signal(int number)
{
    must_stop = true;
}

static void sending_init(struct sending *s, const char *command)
{
    *s = (struct sending){
        .outlet.to.host = "127.0.0.1",
        .stage = {1920, 1080},
        .rate_hz = TICKS_PER_SECOND,
        .seconds = HUGE_VAL,
        .serve_port = -1,
        .table =
            {
                {"to", "HOST:PORT", "the daemon (127.0.0.1:3333, or 3334 for XML)",
                 .endpoint = &s->outlet.to},
                {"tcp", NULL, "connect, rather than send datagrams", .on = &s->outlet.is_tcp},
                {"serve", "PORT", "wait on this machine for daemons to dial in, as flosc does",
                 .integer = &s->serve_port, .max = 65535},
                {"rate", "HZ", "frames a second to send (60)", .number = &s->rate_hz, .min = 0.1,
                 .max = 1000},
                {"seconds", "S", "stop after this long", .number = &s->seconds, .max = 1e10},
                {"stage", "WxH", "the stage's proportions (1920x1080)", .size = &s->stage, .min = 1,
                 .max = MAX_STAGE_SIDE_PX},
                {"show", "SHOW.xml",
                 "take the stage from this show, and send in the units that its <source> expects",
                 .text = &s->show_path},
                {"quiet", NULL, "show no progress", .on = &s->is_quiet},
            },
    };
    feed_flags_init(&s->feed, command);
}

static void play(const struct sending *s, struct playing *playing, struct voice *voice)
{
    struct progress progress = {0};
    struct heartbeat heartbeat = {0};
    double duration_s = playing->feed->duration_s;
    int64_t start_us = clock_now_us();
    for (double frame = 0;
         !must_stop && frame / s->rate_hz < s->seconds && playing_look(playing, frame / s->rate_hz);) {
        voice_say(voice, &playing->positions);
        heartbeat_beat(&heartbeat);
        if (isfinite(duration_s) && !s->is_quiet)
            progress_show(&progress, playing->feed_s / duration_s, "%.0f of %.0f s, %zu people",
                          playing->feed_s, duration_s, playing->positions.count);
        /* After a stall, skip what was missed rather than send it in a burst. */
        frame = fmax(frame + 1, floor((double)(clock_now_us() - start_us) / US_PER_SECOND * s->rate_hz) - 2);
        clock_sleep_until(start_us + (int64_t)(frame / s->rate_hz * US_PER_SECOND));
    }
    voice_farewell(voice);
    progress_end(&progress);
}

static int send_originals(struct sending *s)
{
    struct error error;
    bool ok = (s->serve_port < 0 || outlet_serve(&s->outlet, (uint16_t)s->serve_port, &error)) &&
              resend(&s->feed, &s->outlet, s->seconds, &must_stop, &error);
    if (s->outlet.is_server)
        outlet_close(&s->outlet);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}

static bool suit_show(struct sending *s, struct voice *voice, struct error *error)
{
    struct show *show = show_file_load_or_last_good(s->show_path, error);
    if (!show)
        return false;
    s->stage = (struct size){show->stage.width_px, show->stage.height_px};
    voice_suit(voice, show, s->serve_port >= 0 ? s->serve_port : s->outlet.to.port);
    show_release(show);
    return true;
}

static int send_feed(struct sending *s)
{
    struct error error;
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    if (s->feed.log && s->feed.format && strcmp(s->feed.format, "original") == 0)
        return send_originals(s);
    struct voice voice;
    if (s->serve_port >= 0 && !s->feed.format)
        s->feed.format = "flosc";
    feed_flags_voice(&s->feed, &voice, outlet_send, &s->outlet);
    if (voice.writer.format == PACKET_JSON && (s->outlet.is_tcp || s->serve_port >= 0))
        options_refuse(s->feed.command, "OpenPTrack sends only datagrams");
    if (s->outlet.to.port == 0)
        s->outlet.to.port = voice.writer.format == PACKET_XML ? DEFAULT_XML_PORT : DEFAULT_OSC_PORT;
    if (s->show_path && !suit_show(s, &voice, &error))
        return command_fail(&error);
    struct playing playing = {
        &s->feed, feed_flags_open(&s->feed, (vec2){(float)s->stage.width, (float)s->stage.height}, &error)};
    if (!playing.feed)
        return command_fail(&error);
    bool ok = s->serve_port >= 0 ? outlet_serve(&s->outlet, (uint16_t)s->serve_port, &error)
                                 : outlet_open(&s->outlet, &error);
    if (ok)
        play(s, &playing, &voice);
    outlet_close(&s->outlet);
    playing_free(&playing);
    voice_free(&voice);
    return ok ? EXIT_SUCCESS : command_fail(&error);
}

int command_fake(int argc, char **argv)
{
    struct sending s;
    sending_init(&s, "scoot fake");
    const struct command command = {s.feed.command,
                                    "[PATTERN]",
                                    "Sends made-up visitors to a daemon. The patterns:\n"
                                    "  walk    people enter, wander, pause and leave (the default)\n"
                                    "  crowd   the same, with forty\n"
                                    "  circle  people walk round the middle\n"
                                    "  still   people do not move at all",
                                    {s.feed.pattern_table, s.feed.format_table, s.table}};
    const char *pattern = options_parse(&command, argc, argv);
    s.feed.pattern = pattern ? pattern : "walk";
    return send_feed(&s);
}

int command_replay(int argc, char **argv)
{
    struct sending s;
    sending_init(&s, "scoot replay");
    const struct command command = {
        s.feed.command,
        "LOG",
        "Sends a recorded crowd to a daemon, in real time. The log's format is told from its content.",
        {s.feed.playing_table, s.feed.log_table, s.feed.format_table, s.table}};
    s.feed.log = options_parse(&command, argc, argv);
    return send_feed(&s);
}
