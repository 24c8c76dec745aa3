/* Sprites and panels, with the looks that follow from motion: swell, turn, glint and streak. */
#include "proto/base/random.h"
#include "render/cpu/stroke.h"

#include <stdlib.h>

/* A glow any smaller would twinkle as it crossed the pixels, so it is drawn this size, and fainter. */
static const float MIN_GLOW_RADIUS_PX = 1.5f;

static struct paint paint_of(const struct stroke *stroke)
{
    const struct style *style = &stroke->batch->style;
    enum mask mask = style->brush == BRUSH_DISC ? MASK_DISC : MASK_SQUARE;
    return (struct paint){style->brush == BRUSH_GLOW ? MASK_GLOW : mask, style->blend, stroke->texture};
}

/* Half of what a streak adds to a sprite's length. */
static vec2 streak_path(const struct stroke *stroke, const struct spot *spot)
{
    return vec2_scale(spot->velocity_px_s, stroke->batch->style.streak_s * stroke->lens.zoom / 2);
}

/* It keeps its light, counting the part that a streak will add. */
static void widen_glow(vec2 *half, struct color *color, vec2 path)
{
    if (lesser(half->x, half->y) >= MIN_GLOW_RADIUS_PX)
        return;
    float length = vec2_length(path);
    vec2 widened = {greater(half->x, MIN_GLOW_RADIUS_PX), greater(half->y, MIN_GLOW_RADIUS_PX)};
    color->a *= (half->x + length) * half->y / ((widened.x + length) * widened.y);
    *half = widened;
}

static float opacity_at(const struct stroke *stroke, vec2 share)
{
    if (!stroke->texture)
        return 1;
    const struct bitmap *bitmap = &stroke->texture->bitmap;
    share = rect_clamp((struct rect){0, 0, 1, 1}, share);
    return bitmap_get(bitmap, (int)(share.x * (float)bitmap->width), (int)(share.y * (float)bitmap->height))
        .a;
}

static vec2 share_of_picture(const struct stroke *stroke, vec2 at)
{
    struct rect picture = stroke->picture;
    return (vec2){(at.x - picture.x) / picture.width, (at.y - picture.y) / picture.height};
}

/* The whole pixel nearest to a piece's edge. Homes are rounded in the stream, so two neighbours agree on it
 * only by way of the lattice, which is centred on the picture. */
static float seam_at(float edge, float centre, float size, float tolerance)
{
    float on_lattice = centre + roundf(2 * (edge - centre) / size) * size / 2;
    return roundf(fabsf(on_lattice - edge) < tolerance ? on_lattice : edge);
}

/* Where a piece at home lies on the canvas. An opaque one reaches half a pixel into its neighbours, or the
 * background would show through their soft edges. Any other must meet them exactly, or the overlap would. */
static struct rect cell_of(const struct stroke *stroke, vec2 home, float opacity)
{
    const struct style *style = &stroke->batch->style;
    vec2 size = vec2_scale(style->size_px, stroke->lens.zoom);
    if (style->blend == BLEND_NORMAL && opacity * opacity_at(stroke, share_of_picture(stroke, home)) > 0.98f)
        return rect_around(home, vec2_add(size, (vec2){1, 1}));
    vec2 centre = stroke_place(stroke, rect_centre(style->picture));
    float tolerance = stroke->lens.zoom / 8;
    vec2 least = {seam_at(home.x - size.x / 2, centre.x, size.x, tolerance),
                  seam_at(home.y - size.y / 2, centre.y, size.y, tolerance)};
    vec2 most = {seam_at(home.x + size.x / 2, centre.x, size.x, tolerance),
                 seam_at(home.y + size.y / 2, centre.y, size.y, tolerance)};
    return (struct rect){least.x, least.y, most.x - least.x, most.y - least.y};
}

/* Fits the quad to its cell, and gives it that part of the picture. */
static void cut_piece(const struct stroke *stroke, size_t i, struct quad *quad)
{
    const struct batch *batch = stroke->batch;
    vec2 home = stroke_place(stroke, (vec2){batch->home_x[i], batch->home_y[i]});
    struct rect cell = cell_of(stroke, home, quad->color.a);
    vec2 corner = share_of_picture(stroke, rect_at(cell, 0, 0));
    quad->centre = vec2_add(quad->centre, vec2_sub(rect_centre(cell), home));
    quad->right.x = greater(quad->right.x + (cell.width - batch->style.size_px.x * stroke->lens.zoom) / 2, 0);
    quad->down.y = greater(quad->down.y + (cell.height - batch->style.size_px.y * stroke->lens.zoom) / 2, 0);
    quad->uv = (struct rect){corner.x, corner.y, cell.width / stroke->picture.width,
                             cell.height / stroke->picture.height};
}

static void streak(const struct stroke *stroke, const struct spot *spot, vec2 half, struct quad *quad)
{
    vec2 path = streak_path(stroke, spot);
    float length = vec2_length(path);
    if (length < 0.01f)
        return;
    vec2 along = vec2_scale(path, 1 / length);
    quad->centre = vec2_sub(quad->centre, path);
    quad->right = vec2_scale(along, half.x + length);
    quad->down = vec2_scale(vec2_perpendicular(along), half.y);
}

/* Spins the sprite and tips it out of the plane, each by an amount of its own. Returns how nearly it then
 * faces the light, which depends on the way it was pushed, so that a crowd of them shimmers. */
static float turn(const struct style *style, const struct spot *spot, size_t i, struct quad *quad)
{
    uint64_t own = hash_u64(0, i);
    float eased = spot->stir * (0.35f + 0.65f * spot->stir);
    float spin = TAU * style->turn * eased * (2 * hash_to_unit(own) - 1);
    float tip = TAU * style->turn * eased * (0.15f + 0.55f * hash_to_unit(own << 20));
    float face = 0.3f + 0.7f * fabsf(cosf(tip));
    vec2 axis = {cosf(spin), sinf(spin)};
    quad->right = vec2_scale(axis, quad->right.x * (own & 1 ? face : 1));
    quad->down = vec2_scale(vec2_perpendicular(axis), quad->down.y * (own & 1 ? 1 : face));

    float bearing =
        (spot->from_home_px.x - 0.6f * spot->from_home_px.y) / greater(style->stir_distance_px, 1);
    float facing = cosf(2 * tip + 2.5f * bearing + TAU * hash_to_unit(own << 40));
    quad->color = color_shade(quad->color,
                              1 - 0.4f * style->glint * lesser(2 * spot->stir, 1) * (0.5f - 0.5f * facing));
    return facing;
}

/* Returns how brightly the sprite glints. */
static float shape_sprite(const struct stroke *stroke, const struct spot *spot, size_t i, struct quad *quad)
{
    const struct style *style = &stroke->batch->style;
    vec2 half = vec2_scale(style->size_px, stroke->lens.zoom * spot_growth(style, spot) / 2);
    struct color color = spot->color;
    if (style->brush == BRUSH_GLOW)
        widen_glow(&half, &color, streak_path(stroke, spot));
    *quad = quad_upright(spot->at, half, color);
    if (style->brush == BRUSH_PIECE)
        cut_piece(stroke, i, quad);
    else if (style->brush == BRUSH_IMAGE)
        quad->uv = spot_frame(style, spot);

    if (style->streak_s > 0) {
        streak(stroke, spot, half, quad);
        return 0;
    }
    if (style->turn <= 0 || spot->stir <= 0)
        return 0;
    float highlight = greater(turn(style, spot, i, quad), 0);
    for (int squarings = 0; squarings < 4; squarings++)
        highlight *= highlight;
    return style->glint * highlight * smoothstep(CALM_STIR, 0.5f, spot->stir) * spot->color.a;
}

static void rotate(struct quad *quad, float turns)
{
    vec2 axis = {cosf(TAU * turns), sinf(TAU * turns)};
    quad->right = vec2_turn(quad->right, axis);
    quad->down = vec2_turn(quad->down, axis);
}

/* A piece cut from the clear part of a picture has nothing to catch the light with. */
static float opacity_of_piece(const struct stroke *stroke, const struct quad *quad)
{
    return stroke->batch->style.brush == BRUSH_PIECE ? opacity_at(stroke, rect_centre(quad->uv)) : 1;
}

/* The sprites that the calm pass has left, which are all that later passes need to look at. */
struct stirred {
    uint32_t *indices;
    size_t count;
};

static void paint_pass(const struct stroke *stroke, enum pass pass, struct paint paint,
                       struct stirred *stirred)
{
    static const struct color light = {1, 0.95f, 0.84f, 1};
    struct quad_queue queue;
    quad_queue_start(&queue, stroke->canvas, paint);
    size_t count = pass <= PASS_CALM ? stroke->motion->count : stirred->count;
    for (size_t k = 0; k < count; k++) {
        size_t i = pass <= PASS_CALM ? k : stirred->indices[k];
        struct spot spot = stroke_spot(stroke, i);
        if (pass == PASS_CALM && spot.stir >= CALM_STIR) {
            stirred->indices[stirred->count++] = (uint32_t)i;
            continue;
        }
        struct quad quad;
        float glint = shape_sprite(stroke, &spot, i, &quad);
        if (spot.angle != 0)
            rotate(&quad, spot.angle);
        if (pass == PASS_GLINTS) {
            quad.color = color_fade(light, 0.75f * glint);
        } else if (pass == PASS_FLARES) {
            float radius = 1.6f * (vec2_length(quad.right) + vec2_length(quad.down));
            float flare = glint > 0.1f ? 0.5f * (glint - 0.1f) * opacity_of_piece(stroke, &quad) : 0;
            quad = quad_upright(quad.centre, (vec2){radius, radius}, color_fade(light, flare));
        }
        quad_queue_add(&queue, quad);
    }
    quad_queue_flush(&queue);
}

void paint_sprites(const struct stroke *stroke)
{
    const struct style *style = &stroke->batch->style;
    struct paint paint = paint_of(stroke);
    if (style->turn <= 0) {
        paint_pass(stroke, PASS_ALL, paint, NULL);
        return;
    }
    /* What has been lifted out of place lies on top of what has not. */
    struct stirred stirred = {memory_zeroed(stroke->motion->count, sizeof *stirred.indices)};
    paint_pass(stroke, PASS_CALM, paint, &stirred);
    paint_pass(stroke, PASS_STIRRED, paint, &stirred);
    if (style->glint > 0) {
        paint_pass(stroke, PASS_GLINTS, (struct paint){paint.mask, BLEND_ADD, paint.texture}, &stirred);
        paint_pass(stroke, PASS_FLARES, (struct paint){MASK_GLOW, BLEND_ADD, NULL}, &stirred);
    }
    free(stirred.indices);
}

void paint_panels(const struct stroke *stroke)
{
    struct quad_queue queue;
    quad_queue_start(&queue, stroke->canvas, paint_of(stroke));
    for (size_t i = 0; i + 2 < stroke->motion->count; i += 3) {
        struct spot centre = stroke_spot(stroke, i);
        struct quad quad = {centre.at, vec2_sub(stroke_spot(stroke, i + 1).at, centre.at),
                            vec2_sub(stroke_spot(stroke, i + 2).at, centre.at),
                            spot_frame(&stroke->batch->style, &centre), centre.color};
        /* Panels are few and differ widely, so each gets the size of the image that suits it. */
        const struct texture *texture =
            stroke->image
                ? stroke_texture(stroke, 2 * greater(vec2_length(quad.right), vec2_length(quad.down)))
                : queue.paint.texture;
        if (texture != queue.paint.texture)
            quad_queue_flush(&queue);
        queue.paint.texture = texture;
        quad_queue_add(&queue, quad);
    }
    quad_queue_flush(&queue);
}
