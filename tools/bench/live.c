/* The real daemon, in a process of its own, on loopback. */
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/net.h"
#include "render/player/playback.h"
#include "tools/bench/bench.h"
#include "tools/cli/http.h"
#include "tools/cli/program.h"
#include "tools/feed/voice.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS = 11, FLOOD_PER_MS = 100 };

struct venue {
    struct program daemon;
    struct http_client http;
    int osc, stream;
};

static int connect_to(const char *ready, const char *name, int type)
{
    struct error error;
    int fd = net_connect(
        &(struct endpoint){"127.0.0.1", (uint16_t)strtoul(strstr(ready, name) + strlen(name), NULL, 10)},
        type, &error);
    must_agree(fd >= 0, error.text);
    return fd;
}

static struct venue start(const char *show)
{
    char path[] = "/tmp/scoot-bench-XXXXXX";
    int file = mkstemp(path);
    int ends[2] = {-1, -1};
    must_agree(file_write_all(file, show, strlen(show)) && pipe(ends) == 0, path);
    close(file);

    struct venue live = {{"scootd", .operand = path}, HTTP_CLIENT_DEFAULT};
    static const char *const ports[] = {"osc", "xml", "stream", "http"};
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        program_add_argument(&live.daemon, "--%s-port=0", ports[i]);
    struct error error;
    char ready[128] = "";
    program_start(&live.daemon, ends[1], &error);
    close(ends[1]);
    must_agree(read(ends[0], ready, sizeof ready - 1) > 0, "starting scootd");
    close(ends[0]);
    live.daemon.operand = arena_text(&live.daemon.arena, path);
    live.osc = connect_to(ready, "osc=", SOCK_DGRAM);
    live.stream = connect_to(ready, "stream=", SOCK_STREAM);
    live.http.server.port = (uint16_t)strtoul(strstr(ready, "http=") + strlen("http="), NULL, 10);
    return live;
}

static void stop(struct venue *live)
{
    close(live->osc);
    close(live->stream);
    program_stop(&live->daemon);
    unlink(live->daemon.operand);
    program_free(&live->daemon);
}

static double status_number(const struct venue *live, const char *group, const char *name)
{
    struct error error;
    json_t *status = http_ask(&live->http, "/api/status", NULL, &error);
    must_agree(status != NULL, error.text);
    double number = json_number_value(json_object_get(json_object_get(status, group), name));
    json_decref(status);
    return number;
}

static void send_datagram(void *live, enum packet_format format, const uint8_t *data, size_t size)
{
    send(((struct venue *)live)->osc, data, size, 0);
}

static void send_node(struct venue *live, int id, int x_px)
{
    struct packet_writer writer = {PACKET_OSC, send_datagram, live};
    packet_write(&writer, "/scoot/node", "iff",
                 (union osc_value[]){{.i = id}, {.f = (float)x_px / 1920}, {.f = 0.5f}});
    packet_flush(&writer);
    packet_writer_free(&writer);
}

static void await_node(const struct venue *live, struct playback *playback, int x_px)
{
    struct error error;
    while (playback->decoder.frames == 0 ||
           playback->decoder.nodes.x.value[0] != (uint32_t)x_px * UNITS_PER_PX) {
        uint8_t block[1 << 16];
        ssize_t size = read(live->stream, block, sizeof block);
        must_agree(size > 0 && playback_receive(playback, block, (size_t)size, 0, &error), "the stream");
        while (playback->frames_waiting > 0)
            must_agree(playback_next(playback, &error), error.text);
    }
}

static void measure_delays(void)
{
    struct venue live = start("<show><nodes smoothing='0'/><scene><tiles/></scene></show>");
    static struct playback playback;
    static double delays_ms[SECONDS * TICKS_PER_SECOND];
    struct random random = {1};
    for (size_t i = 0; i < COUNT_OF(delays_ms); i++) {
        clock_sleep_until(clock_now_us() + random_below(&random, US_PER_SECOND / TICKS_PER_SECOND));
        int64_t sent_us = clock_now_us();
        send_node(&live, 0, 500 + (int)i);
        await_node(&live, &playback, 500 + (int)i);
        delays_ms[i] = (double)(clock_now_us() - sent_us) / 1000;
    }
    playback_free(&playback);
    report("Datagram sent to frame decoded, p99", percentile(delays_ms, COUNT_OF(delays_ms), 0.99), "ms",
           AT_MOST, 18.67);
    report("Tick lateness, p99", status_number(&live, "timing", "late_p99_ms"), "ms", AT_MOST, 0.3);

    double before = status_number(&live, "counts", "packets");
    int64_t start_us = clock_now_us();
    for (int ms = 0; ms < 1000 * SECONDS; ms++) {
        clock_sleep_until(start_us + 1000 * (int64_t)ms);
        for (int i = 0; i < FLOOD_PER_MS; i++)
            send_node(&live, i % 40, 40 * (i % 40) + ms % 7);
    }
    double seconds = (double)(clock_now_us() - start_us) / US_PER_SECOND;
    report("Tick lateness under a flood, p99", status_number(&live, "timing", "late_p99_ms"), "ms", AT_MOST,
           0.3);
    report("That flood, as the daemon took it",
           (status_number(&live, "counts", "packets") - before) / seconds / 1000, "k/s", NO_TARGET, 0);
    stop(&live);
}

static double processor_s_of(pid_t pid)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double peak_bytes_of(pid_t pid)
{
    char path[64];
    struct buffer text = {0};
    struct error error;
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    must_agree(file_read(path, 1 << 20, &text, &error), error.text);
    double kib = strtod(strstr(buffer_text(&text), "VmHWM:") + strlen("VmHWM:"), NULL);
    buffer_free(&text);
    return 1024 * kib;
}

/* Sends forty people, and reads whatever the daemon streams. Returns the share of a core that the daemon
 * used. */
static double load_of(struct venue *live)
{
    struct error error;
    struct voice voice;
    struct positions positions = {0};
    struct feed *feed = feed_from_pattern("walk", 40, 1, (vec2){1920, 1080}, &error);
    voice_init(&voice, "tuio", send_datagram, live, &error);
    double used_before_s = 0;
    int64_t start_us = clock_now_us();
    for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
        if (tick == TICKS_PER_SECOND)
            used_before_s = processor_s_of(live->daemon.pid);
        positions.count = 0;
        feed->look(feed, (double)tick / TICKS_PER_SECOND, &positions);
        voice_say(&voice, &positions);
        static uint8_t block[1 << 20];
        for (; clock_now_us() < start_us + tick_to_us(tick + 1); clock_sleep_until(clock_now_us() + 1000))
            while (recv(live->stream, block, sizeof block, MSG_DONTWAIT) > 0)
                continue;
    }
    voice_free(&voice);
    feed->destroy(feed);
    free(positions.items);
    return (processor_s_of(live->daemon.pid) - used_before_s) / (SECONDS - 1);
}

void bench_live(void)
{
    struct venue live = start("<show><scene><tiles columns='400' rows='250'/></scene></show>");
    report("The daemon, 100k tiles, 40 people, one client", 100 * load_of(&live), "% of a core", AT_MOST, 25);
    report("Its memory", peak_bytes_of(live.daemon.pid) / 1e6, "MB", AT_MOST, 64);
    stop(&live);

    live = start("<show><scene><tiles columns='1250' rows='800'/></scene></show>");
    report("The daemon, 1M tiles, 40 people, one client", 100 * load_of(&live), "% of a core", AT_MOST, 50);
    report("Its memory, for each object", peak_bytes_of(live.daemon.pid) / 1e6, "bytes", AT_MOST, 100);
    report("Its dropped ticks", status_number(&live, "timing", "dropped_ticks"), "", NO_TARGET, 0);
    stop(&live);
    measure_delays();
}
