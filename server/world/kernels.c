#include "server/world/kernels.h"

#include "server/world/nearby.h"
#include "server/world/scoot.h"

/* Too little to see. */
static const float REST_DISTANCE_PX = 0.02f;
static const float REST_SPEED_PX_S = 0.05f;
/* Adding this and taking it away rounds a dying speed off, before it is subnormal and slows every step. */
static const float ROUNDING_PX_S = 1.0f / 1024;

/* So that a body which appears all at once clears its place over a few ticks. */
static const float MOST_PUT_OUT_PX = 48, MOST_FLING_PX_S = 1500, LEAST_SWEEP_PX_S = 10;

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

static lanes damp(lanes speed, float kept)
{
    return (speed * kept + ROUNDING_PX_S) - ROUNDING_PX_S;
}

/* One block's part of each array. It goes by value, so that no store can change it. */
struct slice {
    float *x, *y;
    float *vx, *vy;
    const float *home_x, *home_y;
};

static struct slice slice_of(const struct objects *o, size_t block)
{
    size_t first = block * BLOCK_SIZE;
    return (struct slice){o->x + first,  o->y + first,      o->vx + first,
                          o->vy + first, o->home_x + first, o->home_y + first};
}

/* A block's bounding box, gathered lane by lane as its objects move. */
struct extent {
    vec2s min, max;
};

static struct extent extent_empty(void)
{
    return (struct extent){{lanes_of(INFINITY), lanes_of(INFINITY)},
                           {lanes_of(-INFINITY), lanes_of(-INFINITY)}};
}

static void extent_add(struct extent *extent, vec2s p)
{
    extent->min = (vec2s){lanes_min(extent->min.x, p.x), lanes_min(extent->min.y, p.y)};
    extent->max = (vec2s){lanes_max(extent->max.x, p.x), lanes_max(extent->max.y, p.y)};
}

static inline struct box extent_box(const struct extent *extent)
{
    return (struct box){{lanes_lowest(extent->min.x), lanes_lowest(extent->min.y)},
                        {lanes_highest(extent->max.x), lanes_highest(extent->max.y)}};
}

enum at_wall { STOP, BOUNCE, WRAP };

static void meet_wall(lanes *position, lanes *speed, float min, float size, enum at_wall action)
{
    lanes beyond = *position - lanes_clamp(*position, min, min + size);
    if (action == WRAP) {
        *position += lanes_where(beyond < 0, lanes_of(size)) - lanes_where(beyond > 0, lanes_of(size));
    } else if (action == BOUNCE) {
        *position -= 2 * beyond;
        *speed = lanes_select(beyond != 0, -*speed, *speed);
    } else {
        *speed = lanes_where(beyond == 0, *speed);
    }
    *position = lanes_clamp(*position, min, min + size);
}

static struct box meet_walls(struct slice s, struct rect walls, enum at_wall action)
{
    struct extent extent = extent_empty();
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s v = load(s.vx, s.vy, i);
        meet_wall(&p.x, &v.x, walls.x, walls.width, action);
        meet_wall(&p.y, &v.y, walls.y, walls.height, action);
        store(s.x, s.y, i, p);
        store(s.vx, s.vy, i, v);
        extent_add(&extent, p);
    }
    return extent_box(&extent);
}

/* Takes the box of a block that has moved, and returns it within the walls. Few blocks cross one. */
static inline struct box keep_within(struct slice s, struct box box, struct rect walls, enum at_wall action)
{
    bool is_within = box.min.x >= walls.x && box.max.x <= walls.x + walls.width && box.min.y >= walls.y &&
                     box.max.y <= walls.y + walls.height;
    return is_within ? box : meet_walls(s, walls, action);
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

/* From the nearest point of a limb. *share is how far along that lies. */
static inline vec2s offset_from_limb(vec2s p, vec2s start, vec2s along, lanes per_square, lanes *share)
{
    vec2s offset = {p.x - start.x, p.y - start.y};
    *share = lanes_clamp((offset.x * along.x + offset.y * along.y) * per_square, 0, 1);
    return (vec2s){offset.x - *share * along.x, offset.y - *share * along.y};
}

static vec2s spread(vec2 v)
{
    return (vec2s){lanes_of(v.x), lanes_of(v.y)};
}

static vec2s choose(lane_mask mask, vec2s if_set, vec2s otherwise)
{
    return (vec2s){lanes_select(mask, if_set.x, otherwise.x), lanes_select(mask, if_set.y, otherwise.y)};
}

static vec2 facing_at(const struct outward *facing, float share)
{
    return share <= 0 ? facing->start : share >= 1 ? facing->end : facing->side;
}

/* Those that may be the nearest to something in the box. There are none if all of it is outside. */
static size_t find_limbs(const struct shell *shell, struct box box, uint8_t found[MAX_OUTLINE_POINTS])
{
    vec2 centre = vec2_lerp(box.min, box.max, 0.5f);
    float reach = vec2_distance(centre, box.max);
    float gaps[MAX_OUTLINE_POINTS];
    lanes least = lanes_of(INFINITY);
    for (size_t i = 0; i < shell->count; i += LANES) {
        lanes share;
        vec2s offset = offset_from_limb(spread(centre), load(shell->x, shell->y, i),
                                        load(shell->along_x, shell->along_y, i),
                                        lanes_load(shell->per_square + i), &share);
        lanes gap = lanes_sqrt(squared_length(offset)) - lanes_load(shell->radius + i);
        lanes_store(gaps + i, gap);
        least = lanes_min(least, gap);
    }
    float least_gap = lanes_lowest(least);
    size_t count = 0;
    size_t nearest = 0;
    for (size_t i = 0; i < shell->count; i += LANES) {
        for (unsigned bits = lanes_bits(lanes_load(gaps + i) <= least_gap + 2 * reach); bits;
             bits &= bits - 1) {
            size_t limb = found[count] = (uint8_t)(i + (size_t)__builtin_ctz(bits));
            nearest = limb < shell->count && gaps[limb] == least_gap ? limb : nearest;
            count += limb < shell->count;
        }
    }
    vec2 offset = {centre.x - shell->x[nearest], centre.y - shell->y[nearest]};
    vec2 along = {shell->along_x[nearest], shell->along_y[nearest]};
    float share = clamp(vec2_dot(offset, along) * shell->per_square[nearest], 0, 1);
    bool is_inside = shell->is_outline && vec2_dot(vec2_add_scaled(offset, along, -share),
                                                   facing_at(&shell->facings[nearest], share)) < 0;
    return is_inside || least_gap <= reach ? count : 0;
}

struct contact {
    vec2s offset, facing, velocity;
    lanes radius;
};

static inline struct contact nearest_contact(const struct shell *shell, const uint8_t *limbs, size_t count,
                                             vec2s p)
{
    lanes least = lanes_of(INFINITY);
    lanes which = lanes_of(0);
    lanes best_share = lanes_of(0);
    struct contact contact = {0};
    for (const uint8_t *i = limbs; i < limbs + count; i++) {
        lanes share;
        vec2s offset = offset_from_limb(p, spread((vec2){shell->x[*i], shell->y[*i]}),
                                        spread((vec2){shell->along_x[*i], shell->along_y[*i]}),
                                        lanes_of(shell->per_square[*i]), &share);
        lanes rank = shell->is_outline ? squared_length(offset)
                                       : lanes_sqrt(squared_length(offset)) - shell->radius[*i];
        lane_mask is_nearer = rank < least;
        least = lanes_min(least, rank);
        contact.offset = choose(is_nearer, offset, contact.offset);
        best_share = lanes_select(is_nearer, share, best_share);
        which = lanes_select(is_nearer, lanes_of(*i), which);
    }
    /* Neighbours mostly share a limb, so this goes round once or twice. */
    for (unsigned left = lanes_bits(which == which); left;) { // NOLINT(misc-redundant-expression): all lanes
        size_t i = (size_t)which[__builtin_ctz(left)];
        const struct outward *f = &shell->facings[i];
        lane_mask is_its = which == (float)i;
        vec2s facing = choose(best_share <= 0, spread(f->start),
                              choose(best_share >= 1, spread(f->end), spread(f->side)));
        contact.facing = choose(is_its, facing, contact.facing);
        contact.velocity = choose(is_its, spread(f->velocity), contact.velocity);
        contact.radius = lanes_select(is_its, lanes_of(shell->radius[i]), contact.radius);
        left &= ~lanes_bits(is_its);
    }
    return contact;
}

/* Returns whether any has moved. */
static bool put_block_out(struct slice s, const struct shell *shell, const uint8_t *limbs, size_t count,
                          struct yielding yielding, struct box *box)
{
    struct extent extent = extent_empty();
    bool has_moved = false;
    for (size_t i = 0; i < BLOCK_SIZE; i += LANES) {
        vec2s p = load(s.x, s.y, i);
        vec2s v = load(s.vx, s.vy, i);
        struct contact c = nearest_contact(shell, limbs, count, p);
        /* What lies on the very line has a way out too. */
        vec2s offset = choose(squared_length(c.offset) < 1e-6f,
                              (vec2s){0.001f * c.facing.x + 1e-5f, 0.001f * c.facing.y}, c.offset);
        lanes gap = lanes_sqrt(squared_length(offset));
        gap = shell->is_outline ? lanes_select(offset.x * c.facing.x + offset.y * c.facing.y < 0, -gap, gap)
                                : gap;
        lanes per_gap = 1 / lanes_select(gap == 0, lanes_of(1), gap);
        vec2s out = {offset.x * per_gap, offset.y * per_gap};
        vec2s home = load(s.home_x, s.home_y, i);
        lane_mask slips = ((p.x - home.x) * out.x + (p.y - home.y) * out.y > yielding.slack_px) &
                          (c.velocity.x * out.x + c.velocity.y * out.y > LEAST_SWEEP_PX_S);
        lane_mask is_in = (gap < c.radius) & ~slips;
        lanes depth = lanes_where(is_in, lanes_min(c.radius - gap, lanes_of(MOST_PUT_OUT_PX)));
        lanes lack =
            lanes_where(is_in, lanes_clamp((c.velocity.x - v.x) * out.x + (c.velocity.y - v.y) * out.y, 0,
                                           yielding.is_flung ? MOST_FLING_PX_S : 0));
        p = (vec2s){p.x + depth * out.x, p.y + depth * out.y};
        store(s.x, s.y, i, p);
        store(s.vx, s.vy, i, (vec2s){v.x + lack * out.x, v.y + lack * out.y});
        extent_add(&extent, p);
        has_moved |= lanes_any(is_in);
    }
    *box = extent_box(&extent);
    return has_moved;
}

static void put_out(struct objects *objects, const struct shell *shell, struct yielding yielding)
{
    for (size_t block = 0; block < objects->block_count; block++) {
        struct box box = objects->blocks[block].box;
        if ((box.max.x < shell->box.min.x) | (box.min.x > shell->box.max.x) | (box.max.y < shell->box.min.y) |
            (box.min.y > shell->box.max.y))
            continue;
        uint8_t limbs[MAX_OUTLINE_POINTS + 1];
        size_t count = find_limbs(shell, box, limbs);
        struct slice s = slice_of(objects, block);
        if (count > 0 && put_block_out(s, shell, limbs, count, yielding, &box))
            objects->blocks[block] = (struct block){keep_within(s, box, yielding.walls, STOP)};
    }
}

const struct kernels LANES_NAME(KERNELS) = {step_springs, step_swarm, step_flinch, put_out};
