#include "sense/find/legs.h"

#include "proto/base/memory.h"
#include "sense/find/assign.h"
#include "sense/find/room.h"

#include <stdlib.h>
#include <string.h>

enum { NO_LEG = -1 };

/* Metres and seconds throughout. */
static const float LEG_WIDTH = 0.2f, LEG_DEPTH = 0.05f, LONGEST_STRIDE = 0.75f, TOUCH_REACH = 0.3f;
/* Something that has stood so long is furniture. */
static const float FURNITURE_S = 900, STUCK_TOUCH_S = 60;

static const float WIDEST_LEG = 0.17f;
static const float WIDEST_GAP = 0.07f; /* between two echoes of one leg */
static const float EDGE_DEPTH = 0.07f;
static const float SPARSE_SPACING = 0.04f; /* of beams, at which one echo may be a leg */
static const float WANDER = 1.5f;          /* the variance that a velocity gains in a second */
static const float UNSEEN_DRAG_PER_S = 0.7f;
static const float HIP_VARIANCE = 0.012f;   /* of a leg about its walker */
static const float STRIDE_VARIANCE = 0.03f; /* more along the way, for each square of speed */
static const float PAIR_VARIANCE = 0.004f;  /* of the middle of two legs */
static const float SINGLE_VARIANCE = 0.02f;
static const float MOVED_FOOT_COST = 1.4f;
static const float NEW_FOOT_COST = 2.1f;
static const float DEAREST_LEG = 7.5f;
static const float LEAST_WALK = 0.35f; /* to become a visitor */
static const float LEAST_SEEN_S = 0.35f;
static const float STRANGER_KEPT_S = 0.49f;
static const float HIDDEN_SHOWN_S = 0.5f;
static const float HIDDEN_KEPT_S = 4;
static const float MISSING_SHOWN_S = 0.35f;
static const float MISSING_KEPT_S = 1.5f;
static const float TWIN_GAP = 0.25f;
static const float NEW_TWIN_GAP = 0.4f;

struct leg {
    vec2 at;
    size_t echo_count;
    struct walker *owner;
};

struct walker {
    int32_t id; /* 0 until it has shown itself to be somebody */
    vec2 at, velocity;
    float at_variance, covariance, velocity_variance; /* the same along both axes */
    vec2 feet[2];
    float foot_ages_s[2];
    vec2 rest;                                  /* where it last stood, or first appeared */
    float still_s, seen_s, unseen_s, missing_s; /* it is missing while unseen where it could be seen */
    float pairing;                              /* the share of recent scans in which it had two legs */
};

struct legs {
    struct room room;
    bool takes_touches;
    struct leg items[MAX_ASSIGNED];
    size_t count;
    int16_t leg_of_beam[MAX_BEAMS];
    struct walker walkers[MAX_PEOPLE];
    size_t walker_count;
};

struct legs *legs_create(const struct scan *scan, bool takes_touches)
{
    struct legs *legs = memory_zeroed(1, sizeof *legs);
    legs->room = room_make(scan, takes_touches ? 0.03f : 0.05f);
    legs->takes_touches = takes_touches;
    return legs;
}

void legs_destroy(struct legs *legs)
{
    if (legs)
        room_free(&legs->room);
    free(legs);
}

bool legs_fit(const struct legs *legs, const struct scan *scan)
{
    return scan->count == legs->room.beam_count && fabsf(scan->first - legs->room.first) < 0.05f &&
           fabsf(scan->step / legs->room.step - 1) < 0.02f;
}

/* A run of echoes that is too wide for one leg is two, or a trunk, whose halves serve as well. */
static void add_legs(struct legs *legs, const struct scan *scan, const size_t *beams, size_t count)
{
    float width = vec2_distance(scan_point(scan, beams[0]), scan_point(scan, beams[count - 1]));
    size_t parts = legs->takes_touches ? 1 : smaller(1 + (size_t)(width / WIDEST_LEG), (count + 1) / 2);
    parts = width < 0.55f ? smaller(parts, 2) : parts;
    for (size_t part = 0; part < parts && legs->count < MAX_ASSIGNED; part++) {
        size_t first = part * count / parts;
        size_t end = (part + 1) * count / parts;
        vec2 mean = {0, 0};
        for (size_t i = first; i < end; i++) {
            mean = vec2_add_scaled(mean, scan_point(scan, beams[i]), 1 / (float)(end - first));
            legs->leg_of_beam[beams[i]] = (int16_t)legs->count;
        }
        legs->items[legs->count++] = (struct leg){
            vec2_add_scaled(mean, vec2_unit(mean), legs->takes_touches ? 0 : LEG_DEPTH), end - first};
    }
}

/* A beam that grazes an edge gives a range between the two things. */
static bool is_a_blend(const struct scan *scan, size_t beam)
{
    float least = INFINITY;
    float most = 0;
    for (size_t other = beam - (beam > 0); other <= beam + 1 && other < scan->count; other++) {
        least = scan->ranges[other] > 0 ? lesser(least, scan->ranges[other]) : least;
        most = scan->ranges[other] > 0 ? greater(most, scan->ranges[other]) : most;
    }
    return scan->ranges[beam] > least + EDGE_DEPTH && scan->ranges[beam] < most - EDGE_DEPTH;
}

static void find_legs(struct legs *legs, const struct scan *scan)
{
    size_t beams[MAX_BEAMS];
    size_t count = 0;
    legs->count = 0;
    for (size_t beam = 0; beam <= scan->count; beam++) {
        bool is_strange =
            beam < scan->count && room_is_strange(&legs->room, scan, beam) && !is_a_blend(scan, beam);
        float gap = is_strange ? (legs->takes_touches ? 0.04f : WIDEST_GAP) +
                                     1.5f * fabsf(scan->step) * scan->ranges[beam]
                               : 0;
        if (count > 0 && (beam == scan->count ||
                          (is_strange && vec2_distance(scan_point(scan, beam),
                                                       scan_point(scan, beams[count - 1])) > gap))) {
            /* A lone echo is noise, unless it is so far off that a leg would have no more. */
            float spacing = fabsf(scan->step) * scan->ranges[beams[0]];
            if (count > 1 || spacing > (legs->takes_touches ? 0.008f : SPARSE_SPACING))
                add_legs(legs, scan, beams, count);
            count = 0;
        }
        if (beam < scan->count)
            legs->leg_of_beam[beam] = NO_LEG;
        if (is_strange)
            beams[count++] = beam;
    }
}

static void predict(struct walker *w, float dt)
{
    float noise = WANDER;
    w->velocity = vec2_scale(w->velocity, w->unseen_s > 0 ? 1 - UNSEEN_DRAG_PER_S * dt : 1);
    w->at = vec2_add_scaled(w->at, w->velocity, dt);
    w->at_variance += dt * (2 * w->covariance + dt * (w->velocity_variance + noise * dt / 3));
    w->covariance += dt * (w->velocity_variance + noise * dt / 2);
    w->velocity_variance += noise * dt;
    w->foot_ages_s[0] += dt;
    w->foot_ages_s[1] += dt;
    w->unseen_s += dt;
}

static void correct(struct walker *w, vec2 at, float variance)
{
    float total = w->at_variance + variance;
    vec2 miss = vec2_sub(at, w->at);
    w->at = vec2_add_scaled(w->at, miss, w->at_variance / total);
    w->velocity = vec2_limit(vec2_add_scaled(w->velocity, miss, w->covariance / total), 3);
    w->velocity_variance -= w->covariance * w->covariance / total;
    w->covariance *= variance / total;
    w->at_variance *= variance / total;
}

/* Less the logarithm of a likelihood. A leg lies mostly ahead of its walker or behind, and either rests or
 * swings forwards. */
static float cost_of(const struct walker *w, size_t foot, const struct leg *leg)
{
    vec2 offset = vec2_sub(leg->at, w->at);
    float speed = vec2_length(w->velocity);
    float along = vec2_dot(offset, vec2_unit(w->velocity));
    float doubt = lesser(w->at_variance, 0.25f);
    float across_variance = doubt + HIP_VARIANCE;
    float along_variance = across_variance + STRIDE_VARIANCE * speed * speed;
    float cost =
        (along * along / along_variance + (vec2_dot(offset, offset) - along * along) / across_variance +
         logf(along_variance * across_variance / 1e-4f)) /
        2;
    float age_s = w->foot_ages_s[foot];
    float stray = distance_to_segment(leg->at, w->feet[foot],
                                      vec2_add_scaled(w->feet[foot], w->velocity, 2.5f * age_s));
    float continuity =
        age_s < 0.35f ? lesser(stray / (0.06f + 0.3f * age_s), MOVED_FOOT_COST) : NEW_FOOT_COST;
    return cost + continuity + (leg->echo_count == 1 ? 1.0f : 0);
}

static void take_legs(struct walker *w, struct leg *own[2], float dt)
{
    if (own[0] && own[1] && vec2_distance(own[0]->at, own[1]->at) > LONGEST_STRIDE)
        own[vec2_distance(own[0]->at, w->at) < vec2_distance(own[1]->at, w->at)] = NULL;
    if (!own[0] && !own[1])
        return;
    for (size_t foot = 0; foot < 2; foot++) {
        if (!own[foot])
            continue;
        own[foot]->owner = w;
        w->feet[foot] = own[foot]->at;
        w->foot_ages_s[foot] = 0;
    }
    bool has_both = own[0] && own[1];
    float speed = vec2_length(w->velocity);
    /* Errors last for a step, so more scans of it say little more. */
    float variance = (has_both ? PAIR_VARIANCE : SINGLE_VARIANCE + STRIDE_VARIANCE * speed * speed) *
                     greater(0.1f / dt, 1);
    correct(w, has_both ? vec2_lerp(own[0]->at, own[1]->at, 0.5f) : (own[0] ? own[0] : own[1])->at, variance);
    w->pairing = lerp(w->pairing, has_both, lesser(2 * dt, 1));
    w->seen_s += dt;
    w->unseen_s = w->missing_s = 0;
}

/* Those who are known choose first. */
static void deal_legs(struct legs *legs, bool to_known, float dt)
{
    static float costs[MAX_ASSIGNED][MAX_ASSIGNED];
    struct walker *takers[MAX_PEOPLE];
    size_t count = 0;
    for (struct walker *w = legs->walkers; w < legs->walkers + legs->walker_count; w++)
        if ((w->id != 0) == to_known)
            takers[count++] = w;
    for (size_t row = 0; row < 2 * count; row++)
        for (size_t i = 0; i < legs->count; i++)
            costs[row][i] =
                legs->items[i].owner ? INFINITY : cost_of(takers[row / 2], row % 2, &legs->items[i]);
    int chosen[MAX_ASSIGNED];
    assign((const float(*)[MAX_ASSIGNED])costs, 2 * count, legs->count, DEAREST_LEG, chosen);
    for (size_t i = 0; i < count; i++) {
        struct leg *own[2];
        for (size_t foot = 0; foot < 2; foot++)
            own[foot] = chosen[2 * i + foot] == UNASSIGNED ? NULL : &legs->items[chosen[2 * i + foot]];
        take_legs(takers[i], own, dt);
    }
}

static void deal_touches(struct legs *legs, float dt)
{
    static float costs[MAX_ASSIGNED][MAX_ASSIGNED];
    int chosen[MAX_ASSIGNED];
    for (size_t row = 0; row < legs->walker_count; row++)
        for (size_t i = 0; i < legs->count; i++)
            costs[row][i] = vec2_distance(legs->walkers[row].at, legs->items[i].at);
    assign((const float(*)[MAX_ASSIGNED])costs, legs->walker_count, legs->count, TOUCH_REACH, chosen);
    for (size_t row = 0; row < legs->walker_count; row++) {
        struct walker *w = &legs->walkers[row];
        if (chosen[row] == UNASSIGNED)
            continue;
        legs->items[chosen[row]].owner = w;
        correct(w, legs->items[chosen[row]].at, 1e-5f);
        w->seen_s += dt;
        w->unseen_s = 0;
    }
}

static void add_walkers(struct legs *legs)
{
    for (struct leg *leg = legs->items; leg < legs->items + legs->count && legs->walker_count < MAX_PEOPLE;
         leg++) {
        if (leg->owner)
            continue;
        struct leg *other = leg;
        for (struct leg *near = leg + 1; near < legs->items + legs->count && !legs->takes_touches; near++)
            if (!near->owner && vec2_distance(near->at, leg->at) <
                                    (other == leg ? LONGEST_STRIDE : vec2_distance(other->at, leg->at)))
                other = near;
        vec2 at = vec2_lerp(leg->at, other->at, 0.5f);
        leg->owner = other->owner = &legs->walkers[legs->walker_count++];
        *leg->owner = (struct walker){.at = at,
                                      .at_variance = other == leg ? 0.04f : 0.01f,
                                      .velocity_variance = 1,
                                      {leg->at, other->at},
                                      {0, other == leg ? 1.0f : 0},
                                      at};
    }
}

/* The share of the beams towards a walker that pass beyond it. Outside the scan there are none. */
static float openness_at(const struct scan *scan, vec2 at)
{
    float range = vec2_length(at);
    float turned = fmodf((atan2f(at.y, at.x) - scan->first) * copysignf(1, scan->step) + 32 * TAU, TAU);
    int middle = (int)lesser(turned / fabsf(scan->step), 1e6f);
    int half = (int)lesser(LEG_WIDTH / greater(range, 0.3f) / fabsf(scan->step), MAX_BEAMS) + 1;
    int open = 0;
    int all = 0;
    for (int beam = middle - half; beam <= middle + half; beam++) {
        float own = beam >= 0 && beam < (int)scan->count ? scan->ranges[beam] : 0;
        all += !isnan(own);
        open += own == 0 || own > range - LEG_WIDTH;
    }
    return all > 0 ? (float)open / (float)all : 0;
}

/* Two that keep together, and mostly have one leg each, are one person. */
static bool is_a_twin(const struct legs *legs, const struct walker *w)
{
    for (const struct walker *elder = legs->walkers; elder < legs->walkers + legs->walker_count; elder++)
        if (elder != w && elder->id && (!w->id || elder->id < w->id) && elder->unseen_s < 0.3f &&
            vec2_distance(elder->at, w->at) < (w->id ? TWIN_GAP : NEW_TWIN_GAP) &&
            elder->pairing + w->pairing < 0.8f)
            return true;
    return false;
}

/* Returns false if it is to be forgotten. */
static bool review(const struct legs *legs, struct walker *w, const struct scan *scan, float dt,
                   struct people *people)
{
    bool has_moved = vec2_distance(w->at, w->rest) > (legs->takes_touches ? 0.05f : LEAST_WALK);
    w->missing_s += w->unseen_s > 0 && (legs->takes_touches || openness_at(scan, w->at) > 0.7f) ? dt : 0;
    w->still_s = has_moved ? 0 : w->still_s + dt;
    if (!w->id && w->unseen_s == 0 &&
        (legs->takes_touches ? w->seen_s > 0 : has_moved && w->seen_s > LEAST_SEEN_S && !is_a_twin(legs, w)))
        w->id = ++people->last_id;
    w->rest = has_moved && w->id ? w->at : w->rest;
    if (legs->takes_touches)
        return w->unseen_s < (w->id ? 0.12f : dt / 2) && w->still_s < STUCK_TOUCH_S;
    if (!w->id)
        return w->unseen_s < STRANGER_KEPT_S;
    float patience_s = lesser(w->still_s - w->unseen_s, 10);
    return w->unseen_s < HIDDEN_KEPT_S + greater(patience_s, 0) &&
           w->missing_s < MISSING_KEPT_S + greater(patience_s, 0) / 2 && w->still_s < FURNITURE_S &&
           !is_a_twin(legs, w);
}

static bool is_shown(const struct walker *w)
{
    float stood_s = clamp(w->still_s - w->unseen_s - 1, 0, 10);
    return w->id && w->unseen_s < HIDDEN_SHOWN_S + stood_s && w->missing_s < MISSING_SHOWN_S + stood_s / 2;
}

void legs_take(struct legs *legs, const struct scan *scan, float step_s, struct people *people)
{
    find_legs(legs, scan);
    for (size_t i = 0; i < legs->walker_count; i++)
        predict(&legs->walkers[i], step_s);
    if (legs->takes_touches) {
        deal_touches(legs, step_s);
    } else {
        deal_legs(legs, true, step_s);
        deal_legs(legs, false, step_s);
    }
    add_walkers(legs);

    bool is_somebody[MAX_BEAMS];
    for (size_t beam = 0; beam < scan->count; beam++) {
        const struct walker *owner =
            legs->leg_of_beam[beam] == NO_LEG ? NULL : legs->items[legs->leg_of_beam[beam]].owner;
        /* A touch that is stuck is learned while it lasts, or it would only begin again. */
        is_somebody[beam] =
            owner && owner->id && !(legs->takes_touches && owner->still_s > STUCK_TOUCH_S / 2);
    }
    room_learn(&legs->room, scan, is_somebody, step_s);

    for (size_t i = 0; i < legs->walker_count;) {
        struct walker *w = &legs->walkers[i];
        if (!review(legs, w, scan, step_s, people)) {
            memmove(w, w + 1, (--legs->walker_count - i) * sizeof *w);
            continue;
        }
        if (is_shown(w))
            people->items[people->count++] = (struct somebody){w->id, w->at};
        i++;
    }
}
