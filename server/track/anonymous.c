#include "server/track/anonymous.h"

#include "proto/base/matching.h"
#include "server/track/bodies.h"
#include "server/track/presence.h"

/* A tracker that sends each person in a packet of their own sends them in a burst. Within one, only a point
 * that has hardly moved can be the same person again. */
enum { BURST_US = 4000 };
static const float SAME_PLACE_PX = 20;

struct candidates {
    struct point *points[MAX_MATCHED];
    vec2 expected[MAX_MATCHED];
    size_t count;
};

static void gather(struct sender *sender, struct candidates *found, const vec2 *lone, struct moment now)
{
    FOR_EACH_POINT (point, &sender->table) {
        const struct glide *glide = &point->sighting.glide;
        /* A hidden point that is still being sent must be matched too, or it would return under a new id. */
        bool is_current = point->heard.has_sample &&
                          (point->is_shown || now.tick - point->heard.heard_tick < TICKS_PER_SECOND);
        bool is_spoken_for = lone && now.time_us - glide->sample_us < BURST_US &&
                             vec2_distance(*lone, glide->to) > SAME_PLACE_PX;
        if (is_current && !is_spoken_for && found->count < MAX_MATCHED) {
            found->points[found->count] = point;
            /* Part of its last step again, which keeps two people apart as they cross. */
            found->expected[found->count++] = vec2_add_scaled(glide->to, point->heard.step_px, 0.75f);
        }
    }
}

static const struct body *body_of(const struct report *report, const struct report *end)
{
    bool is_followed = report + 1 < end && report[1].kind == REPORT_BODY && report[1].id == report->id;
    return is_followed ? report[1].body : report->body;
}

void anonymous_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now)
{
    struct point2 samples[MAX_MATCHED];
    const struct body *bodies[MAX_MATCHED];
    vec2 places[MAX_MATCHED];
    size_t sample_count = 0;
    bool is_everybody = false;
    for (const struct report *report = reports; report < reports + count; report++) {
        is_everybody |= report->kind == REPORT_EVERYBODY;
        if (is_anonymous(sender, report)) {
            samples[sample_count] = (struct point2){report->x, report->y};
            places[sample_count] = presence_to_stage(sender, samples[sample_count]);
            bodies[sample_count++] = body_of(report, reports + count);
        }
    }

    struct candidates before = {.count = 0};
    int match[MAX_MATCHED];
    gather(sender, &before, sample_count == 1 && !is_everybody ? places : NULL, now);
    match_nearest(before.expected, before.count, places, sample_count,
                  sender->source->match_px > 0 ? sender->source->match_px : sender_reach_px(sender), match);

    for (size_t i = 0; i < sample_count; i++) {
        if (match[i] != UNMATCHED) {
            presence_take_sample(sender, before.points[match[i]], samples[i], now);
            bodies_take(sender, before.points[match[i]], bodies[i]);
            before.points[match[i]] = NULL;
        }
    }
    for (size_t i = 0; i < before.count && is_everybody; i++)
        if (before.points[i])
            presence_forget(sender, before.points[i]);
    for (size_t i = 0; i < sample_count; i++) {
        if (match[i] != UNMATCHED)
            continue;
        struct point *point = point_table_get(&sender->table, ++sender->last_given_id);
        presence_take_sample(sender, point, samples[i], now);
        bodies_take(sender, point, bodies[i]);
    }
}
