#include "render/paint/overlay.h"

#include "render/paint/view.h"

#include <stdio.h>

enum { FONT_PX = 14, RING_SEGMENTS = 64, PANEL_LINES = 4, PANEL_COLUMNS = 58 };

static const struct color INK = {1, 1, 1, 0.95f};
static const struct color SHADOW = {0, 0, 0, 0.7f};

static void add_line(struct quad_queue *queue, vec2 from, vec2 to, float width, struct color color)
{
    vec2 half = vec2_scale(vec2_sub(to, from), 0.5f);
    vec2 across = vec2_scale(vec2_perpendicular(vec2_unit(half)), width / 2);
    quad_queue_add(queue, (struct quad){vec2_add(from, half), half, across, {0, 0, 1, 1}, color});
}

static void add_grid(struct quad_queue *queue, float cell)
{
    vec2 size = {(float)queue->canvas->width, (float)queue->canvas->height};
    for (int i = 1; cell >= 4 && (float)i * cell < greater(size.x, size.y); i++) {
        float at = floorf((float)i * cell) + 0.5f;
        add_line(queue, (vec2){at, 0}, (vec2){at, size.y}, 1, color_fade(INK, 0.3f));
        add_line(queue, (vec2){0, at}, (vec2){size.x, at}, 1, color_fade(INK, 0.3f));
    }
}

static void add_ring(struct quad_queue *queue, vec2 centre, float radius)
{
    vec2 from = {centre.x + radius, centre.y};
    for (int i = 1; i <= RING_SEGMENTS; i++) {
        float angle = TAU * (float)i / RING_SEGMENTS;
        vec2 to = vec2_add_scaled(centre, (vec2){cosf(angle), sinf(angle)}, radius);
        add_line(queue, from, to, 1.3f, color_fade(INK, 0.75f));
        from = to;
    }
}

/* Returns how many nodes are visible. */
static int paint_stage(const struct font *font, struct canvas *canvas, const struct decoder *decoder,
                       float lag)
{
    const struct frame *frame = &decoder->frame;
    const struct sheet *sheet =
        frame->sheet_count ? frame->sheets[frame->sheet_count - 1] : &(struct sheet){0};
    struct view view = {canvas, (float)canvas->width / frame->stage_px.x, lag,
                        &(struct batch){.style.jump_px = 100}, &decoder->nodes};
    struct quad_queue queue;
    quad_queue_start(&queue, canvas, (struct paint){MASK_SQUARE, BLEND_NORMAL, NULL});
    add_grid(&queue, sheet->cell_px * view.zoom);
    int visible = 0;
    for (size_t slot = 0; slot < decoder->nodes.count; slot++) {
        if (decoder->nodes.level.value[slot] == 0)
            continue;
        visible++;
        vec2 at = view_spot(&view, slot).at;
        char label[16];
        float length = (float)snprintf(label, sizeof label, "%zu", slot);
        add_ring(&queue, at, sheet->range_px * view.zoom);
        quad_queue_flush(&queue);
        struct quad badge = quad_upright(at, (vec2){FONT_PX, FONT_PX}, INK);
        canvas->quads(canvas, (struct paint){MASK_DISC, BLEND_NORMAL, NULL}, &badge, 1);
        font_draw(font, canvas, (vec2){at.x - font->cell_px.x * length / 2, at.y - font->cell_px.y / 2},
                  label, COLOR_BLACK);
    }
    quad_queue_flush(&queue);
    return visible;
}

void overlay_paint(struct overlay *overlay, struct canvas *canvas, const struct decoder *decoder, float lag,
                   const struct readings *readings)
{
    const struct font *font = &overlay->font;
    if (!overlay->is_loaded)
        font_load(&overlay->font, FONT_PX);
    overlay->is_loaded = true;
    int visible = decoder->frames > 0 ? paint_stage(font, canvas, decoder, lag) : 0;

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
