#include "render/player/overlay.h"

#include "proto/stream/spot.h"

#include <stdio.h>

enum { FONT_PX = 14, PANEL_LINES = 4, PANEL_COLUMNS = 58, JUMP_PX = 100 };

static const struct color INK = {1, 1, 1, 0.95f};
static const struct color SHADOW = {0, 0, 0, 0.7f};

/* Returns how many nodes are visible. */
static int paint_stage(struct font *font, struct doodle *doodle, const struct decoder *decoder, float lag)
{
    const struct frame *frame = &decoder->frame;
    const struct sheet *sheet =
        frame->sheet_count ? frame->sheets[frame->sheet_count - 1] : &(struct sheet){0};
    doodle_grid(doodle, sheet->cell_px, color_fade(INK, 0.3f));
    int visible = 0;
    for (size_t slot = 0; slot < decoder->nodes.count; slot++) {
        if (decoder->nodes.level.value[slot] == 0)
            continue;
        visible++;
        vec2 at = lens_place(&doodle->lens, motion_pose(&decoder->nodes, slot, lag, JUMP_PX).at_px);
        char label[16];
        float length = (float)snprintf(label, sizeof label, "%zu", slot);
        doodle_ring(doodle, at, sheet->range_px * doodle->lens.zoom, 1.3f, color_fade(INK, 0.75f));
        doodle_disc(doodle, at, FONT_PX, INK);
        font_draw(font, doodle, (vec2){at.x - font->cell_px.x * length / 2, at.y - font->cell_px.y / 2},
                  label, COLOR_BLACK);
    }
    return visible;
}

void overlay_paint(struct overlay *overlay, struct doodle *doodle, const struct decoder *decoder, float lag,
                   const struct readings *readings)
{
    struct font *font = &overlay->font;
    if (!overlay->is_loaded)
        font_load(font, FONT_PX);
    overlay->is_loaded = true;
    int visible = decoder->frames > 0 ? paint_stage(font, doodle, decoder, lag) : 0;

    char lines[PANEL_LINES][PANEL_COLUMNS + 1];
    snprintf(lines[0], sizeof *lines, "%s", readings->connection);
    snprintf(lines[1], sizeof *lines, "tick %lld  step %.2f ms  %d nodes", (long long)decoder->frame.tick,
             (double)decoder->frame.step_us / 1000, visible);
    snprintf(lines[2], sizeof *lines, "%.0f frames/s  draw %.1f ms on the %s", (double)readings->frames_per_s,
             (double)readings->draw_ms, doodle->backend->name);
    snprintf(lines[3], sizeof *lines, "F fullscreen  O overlay  M mouse (%s)  Q quit",
             readings->is_mouse_on ? "on" : "off");
    vec2 half = {font->cell_px.x * (PANEL_COLUMNS + 2) / 2, font->cell_px.y * (PANEL_LINES + 1) / 2};
    doodle_box(doodle, half, half, SHADOW);
    for (int i = 0; i < PANEL_LINES; i++)
        font_draw(font, doodle, (vec2){font->cell_px.x, font->cell_px.y * ((float)i + 0.5f)}, lines[i], INK);
}

void overlay_free(struct overlay *overlay)
{
    font_free(&overlay->font);
}
