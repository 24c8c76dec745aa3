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

static void step_spring_block(struct objects *o, size_t block, const struct neighbours *near, float range_px,
                              struct physics physics)
{
    vec2s min = {lanes_of(INFINITY), lanes_of(INFINITY)};
    vec2s max = {lanes_of(-INFINITY), lanes_of(-INFINITY)};
    lane_mask any_moving = {0};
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
        min = (vec2s){lanes_min(min.x, p.x), lanes_min(min.y, p.y)};
        max = (vec2s){lanes_max(max.x, p.x), lanes_max(max.y, p.y)};
        any_moving |= moving;
    }
    o->blocks[block] = (struct block){
        .box = {{lanes_lowest(min.x), lanes_lowest(min.y)}, {lanes_highest(max.x), lanes_highest(max.y)}},
        .is_resting = !lanes_any(any_moving),
    };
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

const struct kernels LANES_NAME(KERNELS) = {step_springs};
