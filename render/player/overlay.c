#include "render/player/overlay.h"

#include "render/player/testcard.h"

#include <stdio.h>

enum { FONT_PX = 14, PANEL_LINES = 4, PANEL_COLUMNS = 58 };

static const struct color INK = {1, 1, 1, 0.95f};
static const struct color SHADOW = {0, 0, 0, 0.7f};

/* Returns how many nodes are visible. */
static int paint_stage(const struct font *font, struct canvas *canvas, const struct decoder *decoder,
                       struct instant instant)
{
    const struct frame *frame = &decoder->frame;
    const struct sheet *sheet =
        frame->sheet_count ? frame->sheets[frame->sheet_count - 1] : &(struct sheet){0};
    struct view view = view_of(canvas, instant.region, instant.lag);
    view.batch = &(struct batch){.style.jump_px = 100};
    view.motion = &decoder->nodes;
    struct quad_queue queue;
    quad_queue_start(&queue, canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, NULL});
    testcard_add_grid(&queue, &view, sheet->cell_px, color_fade(INK, 0.3f));
    int visible = 0;
    for (size_t slot = 0; slot < decoder->nodes.count; slot++) {
        if (decoder->nodes.level.value[slot] == 0)
            continue;
        visible++;
        vec2 at = view_spot(&view, slot).at;
        char label[16];
        float length = (float)snprintf(label, sizeof label, "%zu", slot);
        quad_queue_add_ring(&queue, at, sheet->range_px * view.zoom, 1.3f, color_fade(INK, 0.75f));
        quad_queue_flush(&queue);
        struct quad badge = quad_upright(at, (vec2){FONT_PX, FONT_PX}, INK);
        canvas->quads(canvas, (struct paint){MASK_DISC, BLEND_NORMAL, NULL}, &badge, 1);
        font_draw(font, canvas, (vec2){at.x - font->cell_px.x * length / 2, at.y - font->cell_px.y / 2},
                  label, COLOR_BLACK);
    }
    quad_queue_flush(&queue);
    return visible;
}

void overlay_paint(struct overlay *overlay, struct canvas *canvas, const struct decoder *decoder,
                   struct instant instant, const struct readings *readings)
{
    const struct font *font = &overlay->font;
    if (!overlay->is_loaded)
        font_load(&overlay->font, FONT_PX);
    overlay->is_loaded = true;
    int visible = decoder->frames > 0 ? paint_stage(font, canvas, decoder, instant) : 0;

    char lines[PANEL_LINES][PANEL_COLUMNS + 1];
    snprintf(lines[0], sizeof *lines, "%s", readings->connection);
    snprintf(lines[1], sizeof *lines, "tick %lld  step %.2f ms  %d nodes", (long long)decoder->frame.tick,
             (double)decoder->frame.step_us / 1000, visible);
    snprintf(lines[2], sizeof *lines, "%.0f frames/s  draw %.1f ms on the %s", (double)readings->frames_per_s,
             (double)readings->draw_ms, canvas->name);
    snprintf(lines[3], sizeof *lines, "F fullscreen  O overlay  M mouse (%s)  Q quit",
             readings->is_mouse_on ? "on" : "off");
    vec2 half = {font->cell_px.x * (PANEL_COLUMNS + 2) / 2, font->cell_px.y * (PANEL_LINES + 1) / 2};
    struct quad panel = quad_upright(half, half, SHADOW);
    canvas->quads(canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, NULL}, &panel, 1);
    for (int i = 0; i < PANEL_LINES; i++)
        font_draw(font, canvas, (vec2){font->cell_px.x, font->cell_px.y * ((float)i + 0.5f)}, lines[i], INK);
}

void overlay_free(struct overlay *overlay)
{
    font_free(&overlay->font);
}
