/* Sprites and panels, with the looks that follow from motion: swell, turn, glint and streak. */
#include "proto/base/random.h"
#include "render/paint/view.h"

/* A glow any smaller would twinkle as it crossed the pixels, so it is drawn this size, and fainter. */
static const float MIN_GLOW_RADIUS_PX = 1.5f;

static struct paint paint_of(const struct view *view)
{
    const struct style *style = &view->batch->style;
    enum mask mask = style->brush == BRUSH_DISC ? MASK_DISC : MASK_SQUARE;
    return (struct paint){style->brush == BRUSH_GLOW ? MASK_GLOW : mask, style->blend, view->texture};
}

/* Half of what a streak adds to a sprite's length. */
static vec2 streak_path(const struct view *view, const struct spot *spot)
{
    return vec2_scale(spot->velocity_px_s, view->batch->style.streak_s * view->zoom / 2);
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

/* A piece reaches half a pixel into its neighbours, or the background would show through their soft edges. */
static struct rect cut_piece(const struct view *view, size_t i, vec2 *half)
{
    const struct batch *batch = view->batch;
    struct rect picture = view->picture;
    vec2 home = view_place(view, (vec2){batch->home_x[i], batch->home_y[i]});
    vec2 size = vec2_add_scaled((vec2){1, 1}, batch->style.size_px, view->zoom);
    *half = vec2_add(*half, (vec2){0.5f, 0.5f});
    return rect_around((vec2){(home.x - picture.x) / picture.width, (home.y - picture.y) / picture.height},
                       (vec2){size.x / picture.width, size.y / picture.height});
}

static void streak(const struct view *view, const struct spot *spot, float radius, struct quad *quad)
{
    vec2 path = streak_path(view, spot);
    float length = vec2_length(path);
    if (length < 0.01f)
        return;
    vec2 along = vec2_scale(path, 1 / length);
    quad->centre = vec2_sub(quad->centre, path);
    quad->right = vec2_scale(along, radius + length);
    quad->down = vec2_scale(vec2_perpendicular(along), radius);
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
static float shape_sprite(const struct view *view, const struct spot *spot, size_t i, struct quad *quad)
{
    const struct style *style = &view->batch->style;
    vec2 half = vec2_scale(style->size_px,
                           view->zoom * spot->scale * greater(1 + style->swell * sqrtf(spot->stir), 0) / 2);
    struct color color = spot->color;
    struct rect uv = {0, 0, 1, 1};
    if (style->brush == BRUSH_GLOW)
        widen_glow(&half, &color, streak_path(view, spot));
    else if (style->brush == BRUSH_PIECE)
        uv = cut_piece(view, i, &half);
    *quad = (struct quad){spot->at, {half.x, 0}, {0, half.y}, uv, color};

    if (style->streak_s > 0) {
        streak(view, spot, half.y, quad);
        return 0;
    }
    if (style->turn <= 0 || spot->stir <= 0)
        return 0;
    float highlight = greater(turn(style, spot, i, quad), 0);
    for (int squarings = 0; squarings < 4; squarings++)
        highlight *= highlight;
    return style->glint * highlight * smoothstep(0.08f, 0.5f, spot->stir) * spot->color.a;
}

/* A piece cut from the clear part of a picture has nothing to catch the light with. */
static float opacity_of_piece(const struct view *view, const struct quad *quad)
{
    if (view->batch->style.brush != BRUSH_PIECE || !view->texture)
        return 1;
    const struct bitmap *bitmap = &view->texture->bitmap;
    vec2 middle = rect_clamp((struct rect){0, 0, 1, 1}, rect_centre(quad->uv));
    return bitmap_get(bitmap, (int)(middle.x * (float)bitmap->width), (int)(middle.y * (float)bitmap->height))
        .a;
}

enum pass { PASS_ALL, PASS_CALM, PASS_STIRRED, PASS_GLINTS, PASS_FLARES };

static void paint_pass(const struct view *view, enum pass pass, struct paint paint)
{
    static const struct color light = {1, 0.95f, 0.84f, 1};
    struct quad_queue queue;
    quad_queue_start(&queue, view->canvas, paint);
    for (size_t i = 0; i < view->motion->count; i++) {
        struct spot spot = view_spot(view, i);
        if (pass != PASS_ALL && (pass == PASS_CALM) != (spot.stir < 0.08f))
            continue;
        struct quad quad;
        float glint = shape_sprite(view, &spot, i, &quad);
        if (pass == PASS_GLINTS) {
            quad.color = color_fade(light, 0.75f * glint);
        } else if (pass == PASS_FLARES) {
            float radius = 1.6f * (vec2_length(quad.right) + vec2_length(quad.down));
            float flare = glint > 0.1f ? 0.5f * (glint - 0.1f) * opacity_of_piece(view, &quad) : 0;
            quad = quad_upright(quad.centre, (vec2){radius, radius}, color_fade(light, flare));
        }
        quad_queue_add(&queue, quad);
    }
    quad_queue_flush(&queue);
}

void paint_sprites(const struct view *view)
{
    const struct style *style = &view->batch->style;
    struct paint paint = paint_of(view);
    if (style->turn <= 0) {
        paint_pass(view, PASS_ALL, paint);
        return;
    }
    /* What has been lifted out of place lies on top of what has not. */
    paint_pass(view, PASS_CALM, paint);
    paint_pass(view, PASS_STIRRED, paint);
    if (style->glint > 0) {
        paint_pass(view, PASS_GLINTS, (struct paint){paint.mask, BLEND_ADD, paint.texture});
        paint_pass(view, PASS_FLARES, (struct paint){MASK_GLOW, BLEND_ADD, NULL});
    }
}

void paint_panels(const struct view *view)
{
    struct quad_queue queue;
    quad_queue_start(&queue, view->canvas, paint_of(view));
    for (size_t i = 0; i + 2 < view->motion->count; i += 3) {
        struct spot centre = view_spot(view, i);
        struct quad quad = {centre.at,
                            vec2_sub(view_spot(view, i + 1).at, centre.at),
                            vec2_sub(view_spot(view, i + 2).at, centre.at),
                            {0, 0, 1, 1},
                            centre.color};
        /* Panels are few and differ widely, so each gets the size of the image that suits it. */
        if (view->image) {
            quad_queue_flush(&queue);
            queue.paint.texture = textures_get(view->textures, view->image,
                                               2 * greater(vec2_length(quad.right), vec2_length(quad.down)));
        }
        quad_queue_add(&queue, quad);
    }
    quad_queue_flush(&queue);
}
