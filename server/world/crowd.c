#include "server/world/crowd.h"

#include "proto/base/maths.h"

static const float PERSONAL_SPACE = 0.11f;
static const float ARRIVED = 0.05f;
static const float REACTION_S = 0.6f;

static vec2 place_of_interest(struct crowd *crowd)
{
    vec2 anywhere = random_point(&crowd->random, rect_inset(crowd->room, 0.1f));
    return vec2_lerp(anywhere, rect_centre(crowd->room), crowd->huddle);
}

static vec2 doorway(struct crowd *crowd)
{
    float along = random_between(&crowd->random, 0.1f, 0.9f);
    float side = (float)random_below(&crowd->random, 2);
    return random_chance(&crowd->random, 0.6f) ? rect_at(crowd->room, side, along)
                                               : rect_at(crowd->room, along, side);
}

static void enter(struct crowd *crowd, struct walker *walker, vec2 position)
{
    crowd->last_id = crowd->last_id % INT32_MAX + 1;
    *walker = (struct walker){.id = crowd->last_id, .position = position, .goal = place_of_interest(crowd)};
    walker->pace = random_between(&crowd->random, 0.12f, 0.24f);
    walker->stops_left = 2 + (int)random_below(&crowd->random, 4);
    walker->gait_turns = (double)random_between(&crowd->random, 0, 1);
    walker->velocity = vec2_scale(vec2_unit(vec2_sub(walker->goal, position)), walker->pace);
}

void crowd_init(struct crowd *crowd, struct walker *walkers, size_t count, vec2 proportions, float huddle,
                uint64_t seed)
{
    vec2 size = vec2_scale(proportions, 1 / lesser(proportions.x, proportions.y));
    *crowd = (struct crowd){walkers, count, {0, 0, size.x, size.y}, huddle, {hash_u64(seed, 0)}, 0};
    for (size_t i = 0; i < count; i++)
        enter(crowd, &walkers[i], place_of_interest(crowd));
}

static vec2 urge_to_give_way(const struct crowd *crowd, const struct walker *walker)
{
    vec2 urge = {0, 0};
    for (const struct walker *other = crowd->walkers; other < crowd->walkers + crowd->count; other++) {
        vec2 away = vec2_sub(walker->position, other->position);
        if (other->id && vec2_dot(away, away) < PERSONAL_SPACE * PERSONAL_SPACE) {
            /* Everybody keeps to the same side, so two who meet head on get past. */
            vec2 aside = vec2_add_scaled(vec2_unit(away), vec2_perpendicular(vec2_unit(away)), 0.5f);
            urge = vec2_add_scaled(urge, aside, 0.35f * (1 - vec2_length(away) / PERSONAL_SPACE));
        }
    }
    return urge;
}

static void arrive(struct crowd *crowd, struct walker *walker)
{
    if (walker->stops_left == 0) {
        walker->id = 0;
        walker->wait_s = random_between(&crowd->random, 0.3f, 3);
        return;
    }
    walker->wait_s = random_chance(&crowd->random, 0.55f) ? random_between(&crowd->random, 1, 5) : 0;
    walker->goal = --walker->stops_left > 0 ? place_of_interest(crowd) : doorway(crowd);
}

static void walk(struct crowd *crowd, struct walker *walker, float seconds)
{
    vec2 to_goal = vec2_sub(walker->goal, walker->position);
    vec2 wish = urge_to_give_way(crowd, walker);
    if (walker->wait_s <= 0) {
        vec2 heading = vec2_unit(to_goal);
        heading =
            vec2_add_scaled(heading, vec2_perpendicular(heading), 0.35f * maths_sine(walker->gait_turns / 7));
        wish = vec2_add_scaled(wish, heading, walker->pace);
    }
    walker->velocity = vec2_lerp(walker->velocity, vec2_limit(wish, 0.3f), lesser(seconds / REACTION_S, 1));
    walker->position = rect_clamp(crowd->room, vec2_add_scaled(walker->position, walker->velocity, seconds));
    walker->gait_turns += (double)(seconds * (0.25f + 3 * vec2_length(walker->velocity)));
    if (walker->wait_s <= 0 && vec2_length(to_goal) < (walker->stops_left ? 2 * ARRIVED : ARRIVED / 2))
        arrive(crowd, walker);
}

void crowd_step(struct crowd *crowd, float seconds)
{
    for (struct walker *walker = crowd->walkers; walker < crowd->walkers + crowd->count; walker++) {
        walker->wait_s = greater(walker->wait_s - seconds, 0);
        if (walker->id)
            walk(crowd, walker, seconds);
        else if (walker->wait_s <= 0)
            enter(crowd, walker, doorway(crowd));
    }
}

vec2 crowd_observe(const struct crowd *crowd, const struct walker *walker)
{
    vec2 sway = {maths_sine(walker->gait_turns), maths_sine(0.61 * walker->gait_turns)};
    vec2 at = rect_clamp(crowd->room, vec2_add_scaled(walker->position, sway, 0.003f));
    return (vec2){at.x / crowd->room.width, at.y / crowd->room.height};
}
