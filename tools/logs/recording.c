/* Our own recordings: each visitor's samples, calibrated but not smoothed, in the stage's pixels. */
#include "server/record/replayer.h"
#include "tools/logs/reading.h"

#include <inttypes.h>

/* Months would not fit in memory. */
enum { MAX_SAMPLES = 20000000 };

static void add_samples(struct paths *paths, const struct replayer *replayer, double time_s,
                        int64_t *noted_tick)
{
    const struct engine *engine = replayer->engine;
    for (size_t i = 0; i < engine->visitors.count; i++) {
        const struct node *node = &engine->tracker.nodes.slots[engine->visitors.items[i].slot];
        const struct point *point = node->sighting_count ? (const struct point *)node->sightings[0] : NULL;
        int64_t *noted = &noted_tick[engine->visitors.items[i].slot];
        /* TUIO says nothing of somebody who stands still. */
        if (!point ||
            (point->heard.heard_tick != engine->tick - 1 && replayer->ticks - *noted < TICKS_PER_SECOND / 2))
            continue;
        char id[48];
        int length = snprintf(id, sizeof id, replayer->later_runs ? "%" PRId64 "/%d" : "%" PRId64,
                              node->visitor, replayer->later_runs + 1);
        paths_add(paths, paths_person(paths, id, (size_t)length), time_s, (double)node->raw_px.x,
                  (double)node->raw_px.y);
        *noted = replayer->ticks;
    }
}

bool recording_read(struct log_reading *reading, struct error *error)
{
    struct replayer replayer = {SIMD_SCALAR, .only_tracks = true, reading->options->remarks};
    bool ok = replayer_open(&replayer, reading->path, error) &&
              replayer_seek(&replayer, reading->options->from, error);
    int64_t noted_tick[MAX_NODES] = {0};
    double origin_s = 0;
    int run = -1;
    while (ok && reading->paths->count < MAX_SAMPLES && replayer_step(&replayer)) {
        /* Ticks are steadier than the wall clock, so that only places each run. */
        double tick_s = (double)replayer.engine->tick / TICKS_PER_SECOND;
        if (!replayer.knows_time)
            continue;
        if (run != replayer.later_runs)
            origin_s = (double)replayer.time.utc_us / US_PER_SECOND - tick_s;
        run = replayer.later_runs;
        add_samples(reading->paths, &replayer, origin_s + tick_s, noted_tick);
    }
    if (reading->paths->count >= MAX_SAMPLES)
        reading_remark(reading, "stopping at 20 million samples; --from reads a later part");
    replayer_free(&replayer);
    return ok;
}
