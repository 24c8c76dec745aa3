#include "render/cpu/painter.h"

#include "render/cpu/view.h"

static float largest_scale(const struct batch *batch)
{
    float largest = batch->scale ? 0 : 1;
    for (size_t i = 0; batch->scale && i < batch->points.count; i++)
        largest = greater(largest, batch->scale[i]);
    return largest;
}

static void paint_batch(struct painter *painter, struct view view, const struct image *image)
{
    static void (*const paint_shape[SHAPE_COUNT])(const struct view *) = {
        [SHAPE_SPRITES] = paint_sprites,
        [SHAPE_PANELS] = paint_panels,
        [SHAPE_STRIPS] = paint_strips,
        [SHAPE_FILLS] = paint_fills,
    };
    const struct style *style = &view.batch->style;
    if (image && style->brush == BRUSH_IMAGE) {
        view.textures = &painter->textures;
        view.image = image;
        view.texture =
            textures_get(view.textures, image, style->size_px.x * largest_scale(view.batch) * view.zoom);
    }
    if (style->brush == BRUSH_PIECE) {
        /* On whole pixels, so that a piece at rest is as sharp as the picture. */
        struct rect on_stage = style->picture;
        vec2 corner = view_place(&view, rect_at(on_stage, 0, 0));
        view.picture =
            (struct rect){roundf(corner.x), roundf(corner.y), greater(roundf(on_stage.width * view.zoom), 1),
                          greater(roundf(on_stage.height * view.zoom), 1)};
        if (image)
            view.texture = textures_get_exact(&painter->textures, image,
                                              (vec2){view.picture.width, view.picture.height});
    }
    paint_shape[style->shape](&view);
}

void painter_paint(struct painter *painter, struct canvas *canvas, const struct decoder *decoder,
                   struct instant instant)
{
    const struct frame *frame = &decoder->frame;
    float brightness = frame->brightness * instant.brightness;
    textures_prune(&painter->textures, decoder);
    if (decoder->frames == 0 || brightness <= 0)
        return;

    vec2 size = {(float)canvas->width, (float)canvas->height};
    struct view view = view_of(canvas, instant.region, instant.lag);
    for (size_t i = 0; i < frame->sheet_count; i++) {
        const struct held_sheet *held = decoder->shown[i];
        canvas->open_sheet(canvas, held->sheet.background, frame->opacity[i]);
        for (size_t j = 0; j < held->sheet.batch_count; j++) {
            view.batch = &held->sheet.batches[j];
            view.motion = &held->motions[j];
            paint_batch(painter, view, decoder_image(decoder, held->image_ids[j]));
        }
        canvas->close_sheet(canvas);
    }
    if (brightness < 1) {
        struct quad veil =
            quad_upright(vec2_scale(size, 0.5f), size, color_fade(COLOR_BLACK, 1 - brightness));
        canvas->quads(canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, NULL}, &veil, 1);
    }
}

void painter_free(struct painter *painter)
{
    textures_prune(&painter->textures, NULL);
}
