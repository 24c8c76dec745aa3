#include "server/world/shell.h"

_Static_assert(MAX_OUTLINE_POINTS % 16 == 0, "the widest vector has 16 lanes");

/* So that what has been put out is plainly outside. */
static const float SKIN_PX = 2;

/* Where the picture's edge cuts a body off, there is no way out. */
static bool lies_along_a_wall(const struct limb *limb, struct rect walls)
{
    struct rect inner = rect_inset(walls, 0.01f * lesser(walls.width, walls.height));
    return greater(limb->from.x, limb->to.x) < inner.x || greater(limb->from.y, limb->to.y) < inner.y ||
           lesser(limb->from.x, limb->to.x) > inner.x + inner.width ||
           lesser(limb->from.y, limb->to.y) > inner.y + inner.height;
}

static void put(struct shell *shell, size_t i, const struct limb *limb)
{
    vec2 along = vec2_sub(limb->to, limb->from);
    shell->x[i] = limb->from.x;
    shell->y[i] = limb->from.y;
    shell->along_x[i] = along.x;
    shell->along_y[i] = along.y;
    shell->per_square[i] = 1 / greater(vec2_dot(along, along), 1e-6f);
    shell->radius[i] = limb->radius + SKIN_PX;
}

bool shell_make(struct shell *shell, const struct body *body, struct rect walls)
{
    struct limb limbs[MAX_OUTLINE_POINTS];
    vec2 sides[MAX_OUTLINE_POINTS] = {0};
    size_t count = 0;
    float outwards = polygon_area(body_outline(body)) > 0 ? -1 : 1;
    shell->is_outline = body->outline_count > 0;
    for (size_t i = 0, all = body_limbs(body, limbs); i < all; i++) {
        sides[count] =
            vec2_scale(vec2_perpendicular(vec2_unit(vec2_sub(limbs[i].to, limbs[i].from))), outwards);
        limbs[count] = limbs[i];
        count += !shell->is_outline || vec2_dot(sides[count], sides[count]) > 0;
    }
    shell->count = 0;
    shell->box = BOX_EMPTY;
    size_t last = 0;
    for (size_t i = 0; i < count; i++) {
        shell->box = box_including(shell->box, limbs[i].from, limbs[i].radius + SKIN_PX);
        shell->box = box_including(shell->box, limbs[i].to, limbs[i].radius + SKIN_PX);
        if (shell->is_outline && lies_along_a_wall(&limbs[i], walls))
            continue;
        shell->facings[shell->count] =
            (struct outward){vec2_add(sides[i], sides[(i + count - 1) % count]), sides[i],
                             vec2_add(sides[i], sides[(i + 1) % count]),
                             vec2_lerp(limbs[i].from_velocity, limbs[i].to_velocity, 0.5f)};
        put(shell, shell->count++, &limbs[last = i]);
    }
    for (size_t i = shell->count; i % 16 != 0; i++)
        put(shell, i, &limbs[last]);
    return shell->count > 0;
}
