/* Decoding and drawing stirred scenes at 1080p, on each back end, and against the renderer of another
 * release. */
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/stream/encoder.h"
#include "render/cpu/cpu.h"
#include "render/player/composer.h"
#include "render/player/playback.h"
#include "render/player/window.h"
#include "tools/bench/bench.h"
#include "tools/cli/program.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    PEOPLE = 40,
    SETTLING_TICKS = 180,
    MAX_ROUNDS = 31,
    RIVALS_FRAMES = 60,
    PATIENCE_US = 4000000
};

const char *rival_renderer;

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

static void append(void *buffer, struct chunk *chunk)
{
    buffer_bytes(buffer, chunk->bytes.data, chunk->bytes.size);
}

static void send_next_frame(struct easel *e, struct sink sink)
{
    stage_move_people(&e->stage);
    stage_step(&e->stage);
    e->stage.engine->tick++;
    struct frame frame = engine_frame(e->stage.engine);
    encoder_advance(e->encoder, &frame);
    encoder_send(e->encoder, &e->peer, sink);
}

/* By the clock on the wall, since a GPU's work is on no processor's. */
static double median_frame_ms(struct easel *e, struct backend *backend)
{
    double costs[MAX_ROUNDS];
    size_t rounds = 0;
    struct error error;
    for (int64_t until_us = clock_now_us() + PATIENCE_US;
         rounds < MAX_ROUNDS && (rounds < 3 || clock_now_us() < until_us);) {
        send_next_frame(e, (struct sink){receive, &e->playback});
        int64_t start_us = clock_now_us();
        must_agree(playback_next(&e->playback, &error), error.text);
        composer_paint(&e->composer, backend, (struct size){WIDTH, HEIGHT}, &e->playback.decoder,
                       (struct instant){.brightness = 1}, NULL);
        costs[rounds++] = (double)(clock_now_us() - start_us) / 1000;
    }
    return percentile(costs, rounds, 0.5);
}

struct tally {
    double pictures, total_ms;
    int64_t took_us;
};

static struct tally run_program(const char *program, const char *path, const char *backend, int frames,
                                int64_t limit_us)
{
    struct program renderer = {program};
    struct error error;
    char said[128] = "";
    int ends[2];
    program_add_argument(&renderer, "--from=%s", path);
    program_add_argument(&renderer, "--backend=%s", backend);
    program_add_argument(&renderer, "--size=%dx%d", WIDTH, HEIGHT);
    program_add_argument(&renderer, "--frames=%d", frames);
    program_add_argument(&renderer, "--timing");
    /* Release 1 has OpenGL only in a window. */
    if (strcmp(backend, "cpu") == 0)
        program_add_argument(&renderer, "--headless");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    must_agree(pipe(ends) == 0 && program_start(&renderer, ends[1], &error), program);
    close(ends[1]);
    int64_t start_us = clock_now_us();
    if (poll(&(struct pollfd){ends[0], POLLIN}, 1, (int)(limit_us / 1000)) == 0)
        kill(renderer.pid, SIGTERM);
    must_agree(read(ends[0], said, sizeof said - 1) > 0 && strstr(said, "draw_ms="), program);
    close(ends[0]);
    program_stop(&renderer);
    program_free(&renderer);
    double pictures = strtod(said + strlen("pictures="), NULL);
    return (struct tally){pictures, pictures * strtod(strstr(said, "draw_ms=") + strlen("draw_ms="), NULL),
                          clock_now_us() - start_us};
}

/* Its decoding is not counted. Taking one run from a longer one leaves out its start. */
static double program_frame_ms(const char *program, const char *path, const char *backend)
{
    struct tally start = run_program(program, path, backend, 2, 20 * (int64_t)PATIENCE_US);
    struct tally whole =
        run_program(program, path, backend, RIVALS_FRAMES, start.took_us + 2 * (int64_t)PATIENCE_US);
    return (whole.total_ms - start.total_ms) / (whole.pictures - start.pictures);
}

static void save_stream(struct easel *e, char *path)
{
    struct buffer stream = {0};
    e->peer = (struct peer){0};
    for (int i = 0; i <= RIVALS_FRAMES; i++)
        send_next_frame(e, (struct sink){append, &stream});
    e->peer = (struct peer){0};
    int file = mkstemp(path);
    must_agree(file_write_all(file, stream.data, stream.size), path);
    close(file);
    buffer_free(&stream);
}

static void race_backend(struct easel *e, const char *scene, struct backend *backend, double target)
{
    struct error work;
    bool is_noop = backend->run_shader && getenv("GALLIUM_NOOP");
    double cost_ms = median_frame_ms(e, backend);
    error_set(&work, "%s, decoded and drawn: %s%s", scene, backend->name, is_noop ? ", no-op driver" : "");
    report(work.text, cost_ms, "ms", NO_TARGET, 0);
    if (!rival_renderer)
        return;
    char path[] = "/tmp/scoot-bench-XXXXXX";
    save_stream(e, path);
    /* The two rasterisers are so close that they must be given the very same frames. */
    if (!backend->run_shader)
        cost_ms = program_frame_ms("scoot-render", path, backend->name);
    report("The same, against the other renderer",
           program_frame_ms(rival_renderer, path, backend->name) / cost_ms, "x as fast",
           backend->is_emulated && !is_noop ? NO_TARGET : AT_LEAST, target);
    unlink(path);
}

static void race_scene(const char *name, const char *layer, double target)
{
    static struct easel e;
    e = (struct easel){.encoder = encoder_create()};
    stage_open(&e.stage, PEOPLE, "%s", layer);
    for (int tick = 0; tick < SETTLING_TICKS; tick++) {
        stage_move_people(&e.stage);
        stage_step(&e.stage);
    }
    struct backend *cpu = cpu_backend_create(NULL);
    race_backend(&e, name, cpu, 1);
    cpu->destroy(cpu);
    /* A back end serves one decoder: it knows a batch by the number that the decoder gave it. */
    struct window window = {0};
    struct error error;
    if (window_open_headless(&window, &(struct window_config){.backend = BACKEND_GPU}, &error))
        race_backend(&e, name, window.backend, target);
    else
        fprintf(stderr, "scoot-bench: OpenGL is left out: %s\n", error.text);
    window_close(&window);
    composer_free(&e.composer);
    playback_free(&e.playback);
    encoder_destroy(e.encoder);
    stage_close(&e.stage);
}

void bench_draw(void)
{
    race_scene("100k tiles", "<tiles columns='400' rows='250'/>", 15);
    race_scene("1M tiles", "<tiles columns='1250' rows='800'/>", getenv("GALLIUM_NOOP") ? 25 : 15);
    race_scene("100k swarm", "<swarm count='100000'/>", 6);
    race_scene("1M swarm", "<swarm count='1000000'/>", 6);
}
