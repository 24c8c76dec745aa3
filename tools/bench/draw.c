/* Decoding and drawing stirred scenes at 1080p, on each back end. Release 1 built every quad on the
 * processor, as the reference back end still does; that work, with nothing done to any pixel, is the
 * baseline. */
#include "proto/os/clock.h"
#include "proto/stream/encoder.h"
#include "render/cpu/cpu.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "render/player/window.h"
#include "tools/bench/bench.h"

#include <stdio.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    PEOPLE = 40,
    SETTLING_TICKS = 180,
    MAX_ROUNDS = 31,
    PATIENCE_US = 4000000
};

struct easel {
    struct stage stage;
    struct encoder *encoder;
    struct peer peer;
    struct playback playback;
    struct composer composer;
};

static void receive(void *playback, struct chunk *chunk)
{
    struct error error;
    playback_receive(playback, chunk->bytes.data, chunk->bytes.size, 0, &error);
}

static void send_next_frame(struct easel *e)
{
    stage_move_people(&e->stage);
    stage_step(&e->stage);
    e->stage.engine->tick++;
    struct frame frame = engine_frame(e->stage.engine);
    encoder_advance(e->encoder, &frame);
    encoder_send(e->encoder, &e->peer, (struct sink){receive, &e->playback});
}

/* By the clock on the wall, since a GPU's work is on no processor's. */
static double median_frame_ms(struct easel *e, struct backend *backend)
{
    double costs[MAX_ROUNDS];
    size_t rounds = 0;
    struct error error;
    for (int64_t until_us = clock_now_us() + PATIENCE_US;
         rounds < MAX_ROUNDS && (rounds < 3 || clock_now_us() < until_us);) {
        send_next_frame(e);
        int64_t start_us = clock_now_us();
        must_agree(playback_next(&e->playback, &error), error.text);
        composer_paint(&e->composer, backend, (struct size){WIDTH, HEIGHT}, &e->playback.decoder,
                       (struct instant){.brightness = 1}, NULL);
        costs[rounds++] = (double)(clock_now_us() - start_us) / 1000;
    }
    return percentile(costs, rounds, 0.5);
}

static void race_scene(const char *name, const char *layer, struct backend *gpu)
{
    static struct easel e;
    e = (struct easel){.encoder = encoder_create()};
    stage_open(&e.stage, PEOPLE, "%s", layer);
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        stage_move_people(&e.stage);
        stage_step(&e.stage);
    }
    struct error work;
    struct backend *cpu = cpu_backend_create(NULL);
    double cpu_ms = median_frame_ms(&e, cpu);
    error_set(&work, "%s, decoded and drawn on the processor", name);
    report(work.text, cpu_ms, "ms", NO_TARGET, 0);
    cpu->destroy(cpu);
    if (gpu) {
        error_set(&work, "%s, with %s", name,
                  getenv("GALLIUM_NOOP") ? "an OpenGL that draws nothing" : "OpenGL");
        report(work.text, median_frame_ms(&e, gpu), "ms", NO_TARGET, 0);
    }
    composer_free(&e.composer);
    playback_free(&e.playback);
    encoder_destroy(e.encoder);
    stage_close(&e.stage);
}

void bench_draw(void)
{
    static const char *const scenes[][2] = {{"100k tiles", "<tiles columns='400' rows='250'/>"},
                                            {"1M tiles", "<tiles columns='1250' rows='800'/>"},
                                            {"100k swarm", "<swarm count='100000'/>"},
                                            {"1M swarm", "<swarm count='1000000'/>"}};
    struct window window = {0};
    struct error error;
    if (!window_open_headless(&window, &(struct window_config){.backend = BACKEND_GPU}, &error))
        fprintf(stderr, "scoot-bench: OpenGL is left out: %s\n", error.text);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        race_scene(scenes[i][0], scenes[i][1], window.backend);
    window_close(&window);
}
