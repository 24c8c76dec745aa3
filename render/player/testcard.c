#include "render/player/testcard.h"

#include <stdio.h>

enum { GREY_STEPS = 11, GRID_PX = 120 };

static const struct paint FLAT = {MASK_SQUARE, BLEND_NORMAL, NULL};
static const struct color GROUND = {0.25f, 0.25f, 0.25f, 1};
static const struct color AMBER = {1, 0.7f, 0.15f, 1};

void testcard_add_grid(struct quad_queue *queue, const struct view *view, float cell_px, struct color color)
{
    vec2 size = {(float)view->canvas->width, (float)view->canvas->height};
    float cell = cell_px * view->zoom;
    if (cell < 4)
        return;
    vec2 first = view_place(
        view, (vec2){ceilf(view->origin.x / cell_px) * cell_px, ceilf(view->origin.y / cell_px) * cell_px});
    for (int i = 0; (float)i * cell < greater(size.x, size.y); i++) {
        vec2 at = {first.x + (float)i * cell, first.y + (float)i * cell};
        quad_queue_add_line(queue, (vec2){at.x, 0}, (vec2){at.x, size.y}, greater(2 * view->zoom, 1), color);
        quad_queue_add_line(queue, (vec2){0, at.y}, (vec2){size.x, at.y}, greater(2 * view->zoom, 1), color);
    }
}

static void add_outline(struct quad_queue *queue, const struct view *view, struct rect r, struct color color)
{
    const vec2 corners[] = {rect_at(r, 0, 0), rect_at(r, 1, 0), rect_at(r, 1, 1), rect_at(r, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        quad_queue_add_line(queue, view_place(view, corners[i]),
                            view_place(view, corners[(i + 1) % COUNT_OF(corners)]),
                            greater(6 * view->zoom, 2), color);
}

/* Both screens draw the same there, so when they are aligned it is sharp, and when they are blended it is
 * even. */
static void add_overlaps(struct quad_queue *queue, const struct view *view, const struct frame *frame)
{
    for (size_t i = 0; i < frame->screen_count; i++) {
        for (size_t j = 0; j < i; j++) {
            struct rect a = frame->screens[i].region;
            vec2 first = rect_clamp(a, rect_at(frame->screens[j].region, 0, 0));
            vec2 size = vec2_sub(rect_clamp(a, rect_at(frame->screens[j].region, 1, 1)), first);
            if (size.x <= 0 || size.y <= 0)
                continue;
            vec2 last = vec2_add(first, size);
            add_outline(queue, view, (struct rect){first.x, first.y, size.x, size.y}, AMBER);
            quad_queue_add_line(queue, view_place(view, first), view_place(view, last),
                                greater(2 * view->zoom, 1), AMBER);
            quad_queue_add_line(queue, view_place(view, (vec2){first.x, last.y}),
                                view_place(view, (vec2){last.x, first.y}), greater(2 * view->zoom, 1), AMBER);
        }
    }
}

static void paint_card(struct testcard *card, const struct view *view, const struct frame *frame,
                       const struct screen *screen)
{
    struct canvas *canvas = view->canvas;
    vec2 size = {(float)canvas->width, (float)canvas->height};
    vec2 centre = vec2_scale(size, 0.5f);
    float unit = lesser(size.x, size.y);
    struct quad_queue queue;
    quad_queue_start(&queue, canvas, FLAT);
    quad_queue_add(&queue, quad_upright(centre, size, GROUND));
    testcard_add_grid(&queue, view, GRID_PX, color_fade(COLOR_WHITE, 0.6f));
    add_overlaps(&queue, view, frame);
    add_outline(&queue, view, (struct rect){0, 0, frame->stage_px.x, frame->stage_px.y}, COLOR_WHITE);
    quad_queue_add_ring(&queue, centre, 0.36f * unit, greater(3 * view->zoom, 1), COLOR_WHITE);
    for (int step = 0; step < GREY_STEPS; step++) {
        float share = (float)step / (GREY_STEPS - 1);
        quad_queue_add(&queue,
                       quad_upright((vec2){centre.x + (share - 0.5f) * 0.5f * unit, centre.y + 0.13f * unit},
                                    (vec2){0.025f * unit + 0.5f, 0.04f * unit},
                                    color_shade(COLOR_WHITE, share)));
    }
    quad_queue_add(&queue, quad_upright((vec2){centre.x, centre.y - 0.06f * unit},
                                        (vec2){0.275f * unit, 0.08f * unit}, COLOR_BLACK));
    quad_queue_flush(&queue);

    char label[MAX_SCREEN_NAME + 8] = "stage";
    if (screen)
        snprintf(label, sizeof label, "%td %s", screen - frame->screens + 1, screen->name);
    float length = (float)strlen(label);
    int font_px = (int)clamp(unit * lesser(0.1f, 0.85f / length), 4, 128);
    if (card->font_px != font_px) {
        font_free(&card->font);
        font_load(&card->font, card->font_px = font_px);
    }
    font_draw(&card->font, canvas,
              (vec2){centre.x - card->font.cell_px.x * length / 2,
                     centre.y - 0.06f * unit - card->font.cell_px.y / 2},
              label, COLOR_WHITE);
}

static void paint_target(const struct view *view, vec2 at_px)
{
    const struct color rings[] = {{0, 0, 0, 0.85f}, COLOR_WHITE, COLOR_BLACK,
                                  COLOR_WHITE,      COLOR_BLACK, AMBER};
    static const float radii_px[] = {130, 90, 78, 48, 36, 12};
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        struct quad disc = quad_upright(view_place(view, at_px),
                                        vec2_scale((vec2){radii_px[i], radii_px[i]}, view->zoom), rings[i]);
        view->canvas->quads(view->canvas, (struct paint){MASK_DISC, BLEND_NORMAL, NULL}, &disc, 1);
    }
}

void testcard_paint(struct testcard *card, const struct view *view, const struct frame *frame,
                    const struct screen *screen)
{
    if (frame->aids.shows_test_card)
        paint_card(card, view, frame, screen);
    if (frame->aids.shows_target)
        paint_target(view, frame->aids.target_px);
}

void testcard_free(struct testcard *card)
{
    font_free(&card->font);
}
