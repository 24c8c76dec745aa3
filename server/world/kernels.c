#include "server/world/kernels.h"

#include "server/world/nearby.h"
#include "server/world/put_out.h"
#include "server/world/scoot.h"

/* Too little to see. */
static const float REST_DISTANCE_PX = 0.02f;
static const float REST_SPEED_PX_S = 0.05f;
/* Adding this and taking it away rounds a dying speed off, before it is subnormal and slows every step. */
static const float ROUNDING_PX_S = 1.0f / 1024;

static lanes damp(lanes speed, float kept)
{
    return (speed * kept + ROUNDING_PX_S) - ROUNDING_PX_S;
}

static bool has_settled(struct slice s, bool is_homing)
{
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s rest = is_homing ? load(s.home_x, s.home_y, i) : p;
        if (lanes_any(
                (squared_length(load(s.vx, s.vy, i)) > REST_SPEED_PX_S * REST_SPEED_PX_S) |
                (squared_length((vec2s){rest.x - p.x, rest.y - p.y}) > REST_DISTANCE_PX * REST_DISTANCE_PX)))
            return false;
    }
    return true;
}

/* Whether a block that nobody is near can be left alone. One that has all but stopped is put to exact rest.
 */
static bool rests(struct objects *o, size_t block, bool is_homing)
{
    if (!o->blocks[block].is_resting && has_settled(slice_of(o, block), is_homing)) {
        if (is_homing)
            objects_send_home(o, block);
        memset(o->vx + block * BLOCK_SIZE, 0, BLOCK_SIZE * sizeof *o->vx);
        memset(o->vy + block * BLOCK_SIZE, 0, BLOCK_SIZE * sizeof *o->vy);
        o->blocks[block].is_resting = true;
    }
    return o->blocks[block].is_resting;
}

/* A step is several short passes over a block, which stays in the cache: the processor overlaps their turns,
 * where one long pass would wait on its divisions. */

/* scoot(), added to the acceleration of each object in a block. */
static void add_scoot(vec2s *restrict a, struct slice s, vec2 node, float strength, float range_px)
{
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES, a++) {
        vec2s p = load(s.x, s.y, i);
        vec2s to_node = {node.x - p.x, node.y - p.y};
        lanes squared = squared_length(to_node);
        lane_mask in_range = (squared > SCOOT_INNER_PX * SCOOT_INNER_PX) & (squared < range_px * range_px);
        lanes factor = lanes_where(in_range, strength / squared);
        a->x += to_node.x * factor;
        a->y += to_node.y * factor;
    }
}

static void limit_speed(float *vx, float *vy, float max_speed)
{
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s v = load(vx, vy, i);
        lanes squared = squared_length(v);
        lanes factor =
            lanes_select(squared > max_speed * max_speed, max_speed / lanes_sqrt(squared), lanes_of(1));
        store(vx, vy, i, (vec2s){v.x * factor, v.y * factor});
    }
}

/* Changes a block's velocities by its springs and by its neighbours, in slot order. */
static inline void accelerate(struct slice s, const struct places *near, float range_px,
                              struct physics physics)
{
    vec2s a[BLOCK_SIZE / LANES];
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s rest = physics.spring_per_s2 > 0 ? load(s.home_x, s.home_y, i) : p;
        a[i / LANES] =
            (vec2s){physics.spring_per_s2 * (rest.x - p.x), physics.spring_per_s2 * (rest.y - p.y)};
    }
    for (size_t n = 0; n < near->count; n++)
        add_scoot(a, s, (vec2){near->x[n], near->y[n]}, physics.strength, range_px);

    lanes fastest = lanes_of(0);
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s v = load(s.vx, s.vy, i);
        v.x += a[i / LANES].x * TICK_S;
        v.y += a[i / LANES].y * TICK_S;
        store(s.vx, s.vy, i, v);
        fastest = lanes_max(fastest, squared_length(v));
    }
    if (lanes_any(fastest > physics.max_speed_px_s * physics.max_speed_px_s))
        limit_speed(s.vx, s.vy, physics.max_speed_px_s);
}

static struct box move_damped(struct slice s, float kept)
{
    struct extent extent = extent_empty();
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s v = load(s.vx, s.vy, i);
        p.x += v.x * TICK_S;
        p.y += v.y * TICK_S;
        store(s.x, s.y, i, p);
        store(s.vx, s.vy, i, (vec2s){damp(v.x, kept), damp(v.y, kept)});
        extent_add(&extent, p);
    }
    return extent_box(&extent);
}

static void step_springs(struct objects *objects, const struct grid *grid, const struct physics *physics)
{
    struct nearby nearby;
    for (size_t block = 0; block < objects->block_count; block++) {
        const struct places *near = nearby_find(&nearby, grid, objects, block);
        if (near->count == 0 && rests(objects, block, physics->spring_per_s2 > 0))
            continue;
        struct slice s = slice_of(objects, block);
        accelerate(s, near, grid->range_px, *physics);
        struct box box = move_damped(s, physics->kept_per_tick);
        objects->blocks[block] = (struct block){keep_within(s, box, physics->walls, STOP)};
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

static void sample_eddies(struct slice s, struct current current, struct rect walls)
{
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s flow = {lanes_of(0), lanes_of(0)};
        for (const struct eddies *e = current.eddies; e < current.eddies + CURRENT_EDDIES; e++) {
            vec2s turns = {(p.x - walls.x) * e->turns_per_px.x, (p.y - walls.y) * e->turns_per_px.y};
            flow.x += e->speed_px_s.x * sine(turns.x) * cosine(turns.y);
            flow.y += e->speed_px_s.y * cosine(turns.x) * sine(turns.y);
        }
        store(current.sampled_x, current.sampled_y, i, flow);
    }
}

static struct box move_in_current(struct slice s, float kept, struct current current)
{
    struct extent extent = extent_empty();
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s v = load(s.vx, s.vy, i);
        vec2s flow = load(current.sampled_x, current.sampled_y, i);
        flow.x += current.drift_px_s.x;
        flow.y += current.drift_px_s.y;
        p.x += v.x * TICK_S;
        p.y += v.y * TICK_S;
        store(s.x, s.y, i, p);
        store(s.vx, s.vy, i, (vec2s){flow.x + damp(v.x - flow.x, kept), flow.y + damp(v.y - flow.y, kept)});
        extent_add(&extent, p);
    }
    return extent_box(&extent);
}

static void step_swarm(struct objects *objects, const struct grid *grid, const struct physics *physics,
                       const struct current *current)
{
    struct nearby nearby;
    for (size_t block = 0; block < objects->block_count; block++) {
        struct slice s = slice_of(objects, block);
        struct current local = *current;
        local.sampled_x += block * BLOCK_SIZE;
        local.sampled_y += block * BLOCK_SIZE;
        if (block % CURRENT_SAMPLE_TICKS == current->turn)
            sample_eddies(s, local, physics->walls);
        accelerate(s, nearby_find(&nearby, grid, objects, block), grid->range_px, *physics);
        struct box box = move_in_current(s, physics->kept_per_tick, local);
        objects->blocks[block].box = keep_within(s, box, physics->walls, current->wraps ? WRAP : BOUNCE);
    }
}

/* F d / |d|², summed over the neighbours. It fades over the outer half of the range, or a ring would show. */
static vec2s sum_repulsion(vec2s p, const struct places *near, float range_px, struct shyness shyness)
{
    float fade_per_px2 = 1 / (0.75f * range_px * range_px);
    vec2s sum = {lanes_of(0), lanes_of(0)};
    for (size_t n = 0; n < near->count; n++) {
        vec2 node = {near->x[n], near->y[n]};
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

static struct box step_flinch_block(struct slice s, const struct places *near, float range_px,
                                    struct shyness shyness)
{
    struct extent extent = extent_empty();
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s home = load(s.home_x, s.home_y, i);
        vec2s push = sum_repulsion(p, near, range_px, shyness);
        vec2s to_home = {home.x - p.x, home.y - p.y};
        /* Without this, an object whose home is at zero would approach it through the subnormals. */
        lane_mask moving =
            (squared_length(push) > 0) | (squared_length(to_home) > REST_DISTANCE_PX * REST_DISTANCE_PX);

        p.x = lanes_select(moving, p.x + shyness.homing * to_home.x - push.x, home.x);
        p.y = lanes_select(moving, p.y + shyness.homing * to_home.y - push.y, home.y);

        store(s.x, s.y, i, p);
        extent_add(&extent, p);
    }
    return extent_box(&extent);
}

static void step_flinch(struct objects *objects, const struct grid *grid, const struct shyness *shyness)
{
    struct nearby nearby;
    for (size_t block = 0; block < objects->block_count; block++) {
        const struct places *near = nearby_find(&nearby, grid, objects, block);
        if (near->count == 0 && rests(objects, block, true))
            continue;
        struct slice s = slice_of(objects, block);
        struct box box = step_flinch_block(s, near, grid->range_px, *shyness);
        objects->blocks[block] = (struct block){keep_within(s, box, shyness->walls, STOP)};
    }
}

const struct kernels LANES_NAME(KERNELS) = {step_springs, step_swarm, step_flinch, put_out};
