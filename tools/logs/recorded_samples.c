/* Our own recordings: each visitor's samples, calibrated but not smoothed, in the stage's pixels. */
#include "server/record/replayer.h"
#include "tools/logs/samples.h"

#include <inttypes.h>

/* Whoever was last seen in a node's slot. */
struct seat {
    int64_t visitor;
    int run;
    int64_t noted_tick;
    struct fix last;
    char id[48];
};

struct replay {
    struct replayer replayer;
    struct seat seats[MAX_NODES];
    int run;
    double origin_s, time_s;
};

/* Ticks are steadier than the wall clock, so that only places each run. Time never goes back. */
static void follow_time(struct replay *replay)
{
    const struct replayer *replayer = &replay->replayer;
    double tick_s = (double)engine_now(replayer->engine) / TICKS_PER_SECOND;
    if (replay->run != replayer->later_runs)
        replay->origin_s = fmax((double)replayer->time.utc_us / US_PER_SECOND, replay->time_s) - tick_s;
    replay->run = replayer->later_runs;
    replay->time_s = fmax(replay->origin_s + tick_s, replay->time_s);
}

static bool take_visitor(struct replay *replay, const struct visitor *visitor, sample_handler *take,
                         void *context)
{
    const struct engine *engine = replay->replayer.engine;
    struct node_view node = engine_node(engine, visitor->slot);
    struct seat *seat = &replay->seats[visitor->slot];
    /* TUIO says nothing of somebody who stands still. */
    if (!node.has_sample || (node.heard_tick != engine_now(engine) - 1 &&
                             replay->replayer.ticks - seat->noted_tick < TICKS_PER_SECOND / 2))
        return true;
    bool is_first = seat->visitor != visitor->number || seat->run != replay->run;
    if (is_first) {
        *seat = (struct seat){visitor->number, replay->run};
        snprintf(seat->id, sizeof seat->id, replay->run ? "%" PRId64 "/%d" : "%" PRId64, visitor->number,
                 replay->run + 1);
    }
    struct fix before = seat->last;
    seat->last = (struct fix){replay->time_s, (double)node.raw_px.x, (double)node.raw_px.y};
    seat->noted_tick = replay->replayer.ticks;
    return take(context, &(struct sample){seat->last, is_first ? NULL : &before, seat->id,
                                          (size_t)visitor->slot, engine_visitors(engine)->count});
}

bool recorded_samples_each(const struct samples *samples, sample_handler *take, void *context,
                           struct error *error)
{
    struct replay replay = {{SIMD_SCALAR, .only_tracks = true, samples->remarks}, .run = -1};
    struct replayer *replayer = &replay.replayer;
    bool ok =
        replayer_open(replayer, samples->recording, error) && replayer_seek(replayer, samples->from, error);
    for (bool goes_on = ok; goes_on && replayer_step(replayer);) {
        if (!replayer->knows_time)
            continue;
        follow_time(&replay);
        const struct visitors *visitors = engine_visitors(replayer->engine);
        for (size_t i = 0; i < visitors->count && goes_on; i++)
            goes_on = take_visitor(&replay, &visitors->items[i], take, context);
    }
    replayer_free(replayer);
    return ok;
}
