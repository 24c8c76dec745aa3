/* The kernel that puts objects out of a body. Only kernels.c includes it, once for each vector width. */
#pragma once

#include "server/world/kernels.h"
#include "server/world/slice.h"

/* So that a body which appears all at once clears its place over a few ticks. */
static const float MOST_PUT_OUT_PX = 48, MOST_FLING_PX_S = 1500, LEAST_SWEEP_PX_S = 10;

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
