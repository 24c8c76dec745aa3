/* A recording as a feed: its visitors, as its own show tracked them. It is read as it plays, so it may be of
 * any length. */
#include "server/record/replayer.h"
#include "tools/feed/feed.h"

#include <stdlib.h>

struct recording_feed {
    struct feed feed;
    const char *path, *from;
    struct replayer replayer;
};

static bool rewind_to_start(struct recording_feed *feed, struct error *error)
{
    replayer_free(&feed->replayer);
    feed->replayer = (struct replayer){SIMD_SCALAR, .only_tracks = true, stderr};
    return replayer_open(&feed->replayer, feed->path, error) &&
           replayer_seek(&feed->replayer, feed->from, error);
}

static void look(struct feed *base, double time_s, struct positions *out)
{
    struct recording_feed *feed = (struct recording_feed *)base;
    struct replayer *replayer = &feed->replayer;
    struct error error;
    int64_t ticks = (int64_t)(time_s * TICKS_PER_SECOND + 0.5) + 1;
    if (ticks < replayer->ticks && !rewind_to_start(feed, &error))
        return;
    while (replayer->ticks < ticks)
        if (!replayer_step(replayer))
            return;

    const struct engine *engine = replayer->engine;
    for (const struct visitor *v = engine_visitors(engine)->items;
         v < engine_visitors(engine)->items + engine_visitors(engine)->count; v++)
        positions_add(out, (int32_t)(v->number & INT32_MAX),
                      (vec2){v->position_px.x / (float)engine_show(engine)->stage.width_px,
                             v->position_px.y / (float)engine_show(engine)->stage.height_px});
}

static void destroy(struct feed *base)
{
    replayer_free(&((struct recording_feed *)base)->replayer);
    free(base);
}

struct feed *feed_from_recording(const char *path, const char *from, struct error *error)
{
    struct recording_feed *feed = memory_zeroed(1, sizeof *feed);
    *feed = (struct recording_feed){{0, look, destroy}, path, from};
    if (!rewind_to_start(feed, error)) {
        destroy(&feed->feed);
        return NULL;
    }
    feed->feed.duration_s = (double)replayer_ticks_left(&feed->replayer) / TICKS_PER_SECOND;
    return &feed->feed;
}
