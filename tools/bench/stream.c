#include "proto/stream/encoder.h"
#include "tools/bench/bench.h"

enum { FRAMES = 600 };

static void count_bytes(void *bytes, struct chunk *chunk)
{
    *(double *)bytes += (double)chunk->bytes.size;
}

double stage_bytes_a_frame(struct stage *stage, int ticks, double *first)
{
    struct encoder *encoder = encoder_create();
    struct peer peer = {0};
    double bytes = 0;
    *first = 0;
    for (int tick = 0; tick <= ticks; tick++) {
        stage_move_people(stage);
        stage_step(stage);
        stage->engine->tick++;
        for (size_t i = 0; i < stage->visitors.count; i++) {
            stage->engine->node_x[i] = stage->visitors.items[i].position_px.x;
            stage->engine->node_y[i] = stage->visitors.items[i].position_px.y;
        }
        struct frame frame = engine_frame(stage->engine);
        encoder_advance(encoder, &frame);
        encoder_send(encoder, &peer, (struct sink){count_bytes, tick ? &bytes : first});
    }
    encoder_destroy(encoder);
    return bytes / ticks;
}

static double bytes_a_frame(size_t people, double *first)
{
    static struct stage stage;
    stage_open(&stage, people, TILES, 400, 250);
    double bytes = stage_bytes_a_frame(&stage, FRAMES, first);
    stage_close(&stage);
    return bytes;
}

void bench_stream(void)
{
    double first;
    double stirred = bytes_a_frame(40, &first);
    report("Stream, 100k tiles: an object in a frame", stirred / 100000, "bytes", AT_MOST, 1);
    report("The same over ten seconds, with the picture sent once", (stirred + first / FRAMES) / 100000,
           "bytes", AT_MOST, 1);
    report("Stream, 100k tiles at rest: a frame", bytes_a_frame(0, &first), "bytes", AT_MOST, 200);
}
