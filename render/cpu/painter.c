#include "render/cpu/painter.h"

#include "render/cpu/stroke.h"

static float largest_scale(const struct batch *batch, const struct motion *motion)
{
    float largest = batch->scale || motion->size.value ? 0 : 1;
    for (size_t i = 0; (batch->scale || motion->size.value) && i < motion->count; i++)
        largest = greater(largest, (batch->scale ? batch->scale[i] : 1) *
                                       column_or_one(&motion->size, i, 0, UNITS_PER_SCALE));
    return largest;
}

void paint_batch(struct canvas canvas, const struct drawing *drawing)
{
    static void (*const paint_shape[SHAPE_COUNT])(const struct stroke *) = {
        [SHAPE_SPRITES] = paint_sprites, [SHAPE_PANELS] = paint_panels, [SHAPE_STRIPS] = paint_strips,
        [SHAPE_FILLS] = paint_fills,     [SHAPE_FIELD] = paint_field,
    };
    const struct style *style = &drawing->batch->style;
    struct stroke stroke = {canvas, drawing->lens, drawing->lag, drawing->batch, drawing->motion};
    float zoom = stroke.lens.zoom;
    if (drawing->image && style->brush == BRUSH_IMAGE) {
        stroke.image = drawing->image;
        stroke.texture =
            stroke_texture(&stroke, style->size_px.x * largest_scale(stroke.batch, stroke.motion) * zoom);
    }
    if (style->brush == BRUSH_PIECE) {
        stroke.picture = lens_place_sharply(&stroke.lens, style->picture);
        if (drawing->image)
            stroke.texture =
                texture_exact(drawing->image, (vec2){stroke.picture.width, stroke.picture.height});
    }
    paint_shape[style->shape](&stroke);
}

void paint_veil(struct canvas canvas, const struct veil *veil)
{
    const struct bitmap *bitmap = &veil->texture.bitmap;
    vec2 size = {(float)bitmap->width, (float)bitmap->height};
    struct quad_queue queue;
    quad_queue_start(&queue, canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, &veil->texture});
    const bool *is_veiled = veil->is_tile_veiled;
    for (int y = 0; y < bitmap->height; y += VEIL_TILE_PX) {
        for (int x = 0; x < bitmap->width; x += VEIL_TILE_PX) {
            struct rect tile = {(float)x, (float)y, lesser(VEIL_TILE_PX, size.x - (float)x),
                                lesser(VEIL_TILE_PX, size.y - (float)y)};
            struct quad quad =
                quad_upright(rect_centre(tile), (vec2){tile.width / 2, tile.height / 2}, COLOR_WHITE);
            quad.uv =
                (struct rect){tile.x / size.x, tile.y / size.y, tile.width / size.x, tile.height / size.y};
            if (*is_veiled++)
                quad_queue_add(&queue, quad);
        }
    }
    quad_queue_flush(&queue);
}
