#include "server/world/kernels.h"

#include "proto/base/lanes.h"
#include "server/world/scoot.h"

/* Too little to see, and far above the subnormal numbers that would slow every later step. */
static const float REST_DISTANCE_PX = 0.02f;
static const float REST_SPEED_PX_S = 0.05f;
static const float NO_SPEED_PX_S = 1e-6f;

typedef struct {
    lanes x, y;
} vec2s;

static vec2s load(const float *x, const float *y, size_t i)
{
    return (vec2s){lanes_load(x + i), lanes_load(y + i)};
}

static void store(float *x, float *y, size_t i, vec2s value)
{
    lanes_store(x + i, value.x);
    lanes_store(y + i, value.y);
}

static lanes squared_length(vec2s v)
{
    return v.x * v.x + v.y * v.y;
}

/* scoot(), summed over the neighbours in slot order. */
static vec2s sum_scoot(vec2s p, const struct neighbours *near, float strength, float range_px)
{
    vec2s a = {lanes_of(0), lanes_of(0)};
    for (size_t n = 0; n < near->count; n++) {
        vec2 node = near->items[n]->position_px;
        vec2s to_node = {node.x - p.x, node.y - p.y};
        lanes squared = squared_length(to_node);
        lane_mask in_range = (squared > SCOOT_INNER_PX * SCOOT_INNER_PX) & (squared < range_px * range_px);
        lanes factor = lanes_where(in_range, strength / squared);
        a.x += to_node.x * factor;
        a.y += to_node.y * factor;
    }
    return a;
}

static vec2s limit_speed(vec2s v, float max_speed)
{
    lanes squared = squared_length(v);
    lane_mask too_fast = squared > max_speed * max_speed;
    if (!lanes_any(too_fast))
        return v;
    lanes factor = lanes_select(too_fast, max_speed / lanes_sqrt(squared), lanes_of(1));
    return (vec2s){v.x * factor, v.y * factor};
}

static lanes damp(lanes speed, float kept)
{
    return lanes_where(lanes_abs(speed) > NO_SPEED_PX_S, speed * kept);
}

static void stop_at_walls(lanes *position, lanes *speed, float min, float max)
{
    lanes inside = lanes_clamp(*position, min, max);
    *speed = lanes_where(inside == *position, *speed);
    *position = inside;
}

/* What a block's objects have in common after their step. */
struct survey {
    vec2s min, max;
    lane_mask any_moving;
};

static struct survey survey_begin(void)
{
    return (struct survey){{lanes_of(INFINITY), lanes_of(INFINITY)},
                           {lanes_of(-INFINITY), lanes_of(-INFINITY)}};
}

static void survey_add(struct survey *survey, vec2s p, lane_mask moving)
{
    survey->min = (vec2s){lanes_min(survey->min.x, p.x), lanes_min(survey->min.y, p.y)};
    survey->max = (vec2s){lanes_max(survey->max.x, p.x), lanes_max(survey->max.y, p.y)};
    survey->any_moving |= moving;
}

static struct block survey_end(const struct survey *survey)
{
    vec2 min = {lanes_lowest(survey->min.x), lanes_lowest(survey->min.y)};
    vec2 max = {lanes_highest(survey->max.x), lanes_highest(survey->max.y)};
    return (struct block){{min, max}, !lanes_any(survey->any_moving)};
}

static void step_spring_block(struct objects *o, size_t block, const struct neighbours *near, float range_px,
                              struct physics physics)
{
    struct survey survey = survey_begin();
    struct rect walls = physics.walls;
    for (size_t i = block * BLOCK_SIZE; i < (block + 1) * BLOCK_SIZE; i += LANES) {
        vec2s p = load(o->x, o->y, i);
        vec2s v = load(o->vx, o->vy, i);
        vec2s rest = physics.spring_per_s2 > 0 ? load(o->home_x, o->home_y, i) : p;
        vec2s to_rest = {rest.x - p.x, rest.y - p.y};
        vec2s a = sum_scoot(p, near, physics.strength, range_px);
        lane_mask moving = (squared_length(a) > 0) | (squared_length(v) > REST_SPEED_PX_S * REST_SPEED_PX_S) |
                           (squared_length(to_rest) > REST_DISTANCE_PX * REST_DISTANCE_PX);

        v.x += (a.x + physics.spring_per_s2 * to_rest.x) * TICK_S;
        v.y += (a.y + physics.spring_per_s2 * to_rest.y) * TICK_S;
        v = limit_speed(v, physics.max_speed_px_s);
        p.x = lanes_select(moving, p.x + v.x * TICK_S, rest.x);
        p.y = lanes_select(moving, p.y + v.y * TICK_S, rest.y);
        v.x = lanes_where(moving, damp(v.x, physics.kept_per_tick));
        v.y = lanes_where(moving, damp(v.y, physics.kept_per_tick));
        stop_at_walls(&p.x, &v.x, walls.x, walls.x + walls.width);
        stop_at_walls(&p.y, &v.y, walls.y, walls.y + walls.height);

        store(o->x, o->y, i, p);
        store(o->vx, o->vy, i, v);
        survey_add(&survey, p, moving);
    }
    o->blocks[block] = survey_end(&survey);
}

static void step_springs(struct objects *objects, const struct grid *grid, const struct physics *physics)
{
    struct neighbours near;
    for (size_t block = 0; block < objects->block_count; block++) {
        grid_near_box(grid, objects->blocks[block].box, &near);
        if (near.count > 0 || !objects->blocks[block].is_resting)
            step_spring_block(objects, block, &near, grid->range_px, *physics);
    }
}

/* Near enough to a cosine for a current: a triangle wave with its corners rounded. `turns` is not negative.
 */
static lanes cosine(lanes turns)
{
    lanes triangle = 4 * lanes_abs(turns - lanes_from_ints(lanes_truncate(turns)) - 0.5f) - 1;
    return triangle * (1.5f - 0.5f * triangle * triangle);
}

static lanes sine(lanes turns)
{
    return cosine(turns + 0.75f);
}

static vec2s current_at(const struct current *current, vec2s from_corner)
{
    vec2s flow = {lanes_of(current->drift_px_s.x), lanes_of(current->drift_px_s.y)};
    for (const struct eddies *e = current->eddies; e < current->eddies + CURRENT_EDDIES; e++) {
        vec2s turns = {from_corner.x * e->turns_per_px.x, from_corner.y * e->turns_per_px.y};
        flow.x += e->speed_px_s.x * sine(turns.x) * cosine(turns.y);
        flow.y += e->speed_px_s.y * cosine(turns.x) * sine(turns.y);
    }
    return flow;
}

static void meet_walls(lanes *position, lanes *speed, float min, float size, bool wraps)
{
    lanes beyond = *position - lanes_clamp(*position, min, min + size);
    if (wraps)
        *position += lanes_where(beyond < 0, lanes_of(size)) - lanes_where(beyond > 0, lanes_of(size));
    else
        *position -= 2 * beyond;
    *position = lanes_clamp(*position, min, min + size);
    if (!wraps)
        *speed = lanes_select(beyond != 0, -*speed, *speed);
}

static void step_swarm_block(struct objects *o, size_t block, const struct neighbours *near, float range_px,
                             struct physics physics, struct current current)
{
    struct survey survey = survey_begin();
    struct rect walls = physics.walls;
    for (size_t i = block * BLOCK_SIZE; i < (block + 1) * BLOCK_SIZE; i += LANES) {
        vec2s p = load(o->x, o->y, i);
        vec2s v = load(o->vx, o->vy, i);
        vec2s rest = physics.spring_per_s2 > 0 ? load(o->home_x, o->home_y, i) : p;
        vec2s flow = current_at(&current, (vec2s){p.x - walls.x, p.y - walls.y});
        vec2s a = sum_scoot(p, near, physics.strength, range_px);

        v.x += (a.x + physics.spring_per_s2 * (rest.x - p.x)) * TICK_S;
        v.y += (a.y + physics.spring_per_s2 * (rest.y - p.y)) * TICK_S;
        v = limit_speed(v, physics.max_speed_px_s);
        p.x += v.x * TICK_S;
        p.y += v.y * TICK_S;
        v.x = flow.x + damp(v.x - flow.x, physics.kept_per_tick);
        v.y = flow.y + damp(v.y - flow.y, physics.kept_per_tick);
        meet_walls(&p.x, &v.x, walls.x, walls.width, current.wraps);
        meet_walls(&p.y, &v.y, walls.y, walls.height, current.wraps);

        store(o->x, o->y, i, p);
        store(o->vx, o->vy, i, v);
        survey_add(&survey, p, ~(lane_mask){0});
    }
    o->blocks[block] = survey_end(&survey);
}

static void step_swarm(struct objects *objects, const struct grid *grid, const struct physics *physics,
                       const struct current *current)
{
    struct neighbours near;
    for (size_t block = 0; block < objects->block_count; block++) {
        grid_near_box(grid, objects->blocks[block].box, &near);
        step_swarm_block(objects, block, &near, grid->range_px, *physics, *current);
    }
}

/* F d / |d|², summed over the neighbours. It fades over the outer half of the range, or a ring would show. */
static vec2s sum_repulsion(vec2s p, const struct neighbours *near, float range_px, struct shyness shyness)
{
    float fade_per_px2 = 1 / (0.75f * range_px * range_px);
    vec2s sum = {lanes_of(0), lanes_of(0)};
    for (size_t n = 0; n < near->count; n++) {
        vec2 node = near->items[n]->position_px;
        vec2s to_node = {node.x - p.x, node.y - p.y};
        lanes squared = squared_length(to_node);
        lanes fade = lanes_clamp((range_px * range_px - squared) * fade_per_px2, 0, 1);
        lanes factor =
            shyness.force_px2 * fade * fade / lanes_max(squared, lanes_of(shyness.core_px * shyness.core_px));
        sum.x += to_node.x * factor;
        sum.y += to_node.y * factor;
    }
    return sum;
}

static void step_flinch_block(struct objects *o, size_t block, const struct neighbours *near, float range_px,
                              struct shyness shyness)
{
    struct survey survey = survey_begin();
    struct rect walls = shyness.walls;
    for (size_t i = block * BLOCK_SIZE; i < (block + 1) * BLOCK_SIZE; i += LANES) {
        vec2s p = load(o->x, o->y, i);
        vec2s home = load(o->home_x, o->home_y, i);
        vec2s to_home = {home.x - p.x, home.y - p.y};
        vec2s push = sum_repulsion(p, near, range_px, shyness);
        lane_mask moving =
            (squared_length(push) > 0) | (squared_length(to_home) > REST_DISTANCE_PX * REST_DISTANCE_PX);

        p.x = lanes_select(moving, p.x + shyness.homing * to_home.x - push.x, home.x);
        p.y = lanes_select(moving, p.y + shyness.homing * to_home.y - push.y, home.y);
        p.x = lanes_clamp(p.x, walls.x, walls.x + walls.width);
        p.y = lanes_clamp(p.y, walls.y, walls.y + walls.height);

        store(o->x, o->y, i, p);
        survey_add(&survey, p, moving);
    }
    o->blocks[block] = survey_end(&survey);
}

static void step_flinch(struct objects *objects, const struct grid *grid, const struct shyness *shyness)
{
    struct neighbours near;
    for (size_t block = 0; block < objects->block_count; block++) {
        grid_near_box(grid, objects->blocks[block].box, &near);
        if (near.count > 0 || !objects->blocks[block].is_resting)
            step_flinch_block(objects, block, &near, grid->range_px, *shyness);
    }
}

const struct kernels LANES_NAME(KERNELS) = {step_springs, step_swarm, step_flinch};
