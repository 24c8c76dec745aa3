#include "tools/feed/feed.h"

#include "proto/base/maths.h"
#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/world/crowd.h"

#include <stdlib.h>
#include <string.h>

struct pattern_feed {
    struct feed feed;
    struct crowd crowd;
    int64_t ticks;
};

static void look_at_walkers(struct feed *feed, double time_s, struct positions *out)
{
    struct pattern_feed *pattern = (struct pattern_feed *)feed;
    struct crowd *crowd = &pattern->crowd;
    for (; (double)pattern->ticks + 0.5 < time_s * TICKS_PER_SECOND; pattern->ticks++)
        crowd_step(crowd, TICK_S);
    for (const struct walker *walker = crowd->walkers; walker < crowd->walkers + crowd->count; walker++)
        if (walker->id)
            positions_add(out, walker->id, crowd_observe(crowd, walker));
}

static void look_at_circle(struct feed *feed, double time_s, struct positions *out)
{
    const double seconds_per_turn = 10;
    const float radius = 0.33f;
    const struct crowd *crowd = &((struct pattern_feed *)feed)->crowd;
    for (size_t i = 0; i < crowd->count; i++) {
        vec2 outwards =
            vec2_scale(maths_direction(time_s / seconds_per_turn + (double)i / (double)crowd->count), radius);
        positions_add(out, (int32_t)i + 1,
                      (vec2){0.5f + outwards.x / crowd->room.width, 0.5f + outwards.y / crowd->room.height});
    }
}

static void look_at_still(struct feed *feed, double time_s, struct positions *out)
{
    look_at_walkers(feed, 0, out);
}

static void destroy(struct feed *feed)
{
    free(((struct pattern_feed *)feed)->crowd.walkers);
    free(feed);
}

static const struct pattern {
    const char *name;
    int people;
    float huddle;
    void (*look)(struct feed *feed, double time_s, struct positions *out);
} PATTERNS[] = {
    {"walk", 6, 0, look_at_walkers},
    {"circle", 3, 0, look_at_circle},
    {"crowd", 40, 0.15f, look_at_walkers},
    {"still", 3, 0, look_at_still},
};

struct feed *feed_from_pattern(const char *name, int people, uint64_t seed, vec2 stage_px,
                               struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    for (const struct pattern *pattern = PATTERNS; pattern < PATTERNS + COUNT_OF(PATTERNS); pattern++) {
        suggestion_offer(&suggestion, pattern->name);
        if (strcmp(pattern->name, name) != 0)
            continue;
        size_t count = (size_t)(people < 0 ? pattern->people : people);
        struct pattern_feed *feed = memory_zeroed(1, sizeof *feed);
        feed->feed = (struct feed){HUGE_VAL, pattern->look, destroy};
        crowd_init(&feed->crowd, memory_zeroed(count, sizeof(struct walker)), count, stage_px,
                   pattern->huddle, seed);
        return &feed->feed;
    }
    error_set(error, "the pattern is " PATTERN_NAMES ", not \"%s\"%s", name,
              suggestion_text(&suggestion, "\"", "\"").text);
    return NULL;
}
