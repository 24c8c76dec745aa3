#include "render/player/testcard.h"

#include <stdio.h>

enum { GREY_STEPS = 11, GRID_PX = 120 };

static const struct color GROUND = {0.25f, 0.25f, 0.25f, 1};
static const struct color AMBER = {1, 0.7f, 0.15f, 1};

static void add_outline(struct doodle *doodle, struct rect r, struct color color)
{
    const vec2 corners[] = {rect_at(r, 0, 0), rect_at(r, 1, 0), rect_at(r, 1, 1), rect_at(r, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        doodle_line(doodle, lens_place(&doodle->lens, corners[i]),
                    lens_place(&doodle->lens, corners[(i + 1) % COUNT_OF(corners)]),
                    greater(6 * doodle->lens.zoom, 2), color);
}

/* Both screens draw the same there, so when they are aligned it is sharp, and when they are blended it is
 * even. */
static void add_overlaps(struct doodle *doodle, const struct frame *frame)
{
    for (size_t i = 0; i < frame->screen_count; i++) {
        for (size_t j = 0; j < i; j++) {
            struct rect a = frame->screens[i].region;
            vec2 first = rect_clamp(a, rect_at(frame->screens[j].region, 0, 0));
            vec2 size = vec2_sub(rect_clamp(a, rect_at(frame->screens[j].region, 1, 1)), first);
            if (size.x <= 0 || size.y <= 0)
                continue;
            vec2 last = vec2_add(first, size);
            add_outline(doodle, (struct rect){first.x, first.y, size.x, size.y}, AMBER);
            doodle_line(doodle, lens_place(&doodle->lens, first), lens_place(&doodle->lens, last),
                        greater(2 * doodle->lens.zoom, 1), AMBER);
            doodle_line(doodle, lens_place(&doodle->lens, (vec2){first.x, last.y}),
                        lens_place(&doodle->lens, (vec2){last.x, first.y}), greater(2 * doodle->lens.zoom, 1),
                        AMBER);
        }
    }
}

static void paint_card(struct testcard *card, struct doodle *doodle, const struct frame *frame,
                       const struct screen *screen)
{
    vec2 size = doodle->lens.size;
    vec2 centre = vec2_scale(size, 0.5f);
    float unit = lesser(size.x, size.y);
    doodle_box(doodle, centre, size, GROUND);
    doodle_grid(doodle, GRID_PX, color_fade(COLOR_WHITE, 0.6f));
    add_overlaps(doodle, frame);
    add_outline(doodle, (struct rect){0, 0, frame->stage_px.x, frame->stage_px.y}, COLOR_WHITE);
    doodle_ring(doodle, centre, 0.36f * unit, greater(3 * doodle->lens.zoom, 1), COLOR_WHITE);
    for (int step = 0; step < GREY_STEPS; step++) {
        float share = (float)step / (GREY_STEPS - 1);
        doodle_box(doodle, (vec2){centre.x + (share - 0.5f) * 0.5f * unit, centre.y + 0.13f * unit},
                   (vec2){0.025f * unit + 0.5f, 0.04f * unit}, color_shade(COLOR_WHITE, share));
    }
    doodle_box(doodle, (vec2){centre.x, centre.y - 0.06f * unit}, (vec2){0.275f * unit, 0.08f * unit},
               COLOR_BLACK);

    char label[MAX_SCREEN_NAME + 8] = "stage";
    if (screen)
        snprintf(label, sizeof label, "%td %s", screen - frame->screens + 1, screen->name);
    float length = (float)strlen(label);
    int font_px = (int)clamp(unit * lesser(0.1f, 0.85f / length), 4, 128);
    if (card->font_px != font_px) {
        font_free(&card->font);
        font_load(&card->font, card->font_px = font_px);
    }
    font_draw(&card->font, doodle,
              (vec2){centre.x - card->font.cell_px.x * length / 2,
                     centre.y - 0.06f * unit - card->font.cell_px.y / 2},
              label, COLOR_WHITE);
}

static void paint_target(struct doodle *doodle, vec2 at_px)
{
    const struct color rings[] = {{0, 0, 0, 0.85f}, COLOR_WHITE, COLOR_BLACK,
                                  COLOR_WHITE,      COLOR_BLACK, AMBER};
    static const float radii_px[] = {130, 90, 78, 48, 36, 12};
    for (size_t i = 0; i < COUNT_OF(rings); i++)
        doodle_disc(doodle, lens_place(&doodle->lens, at_px), radii_px[i] * doodle->lens.zoom, rings[i]);
}

void testcard_paint(struct testcard *card, struct doodle *doodle, const struct frame *frame,
                    const struct screen *screen)
{
    if (frame->aids.shows_test_card)
        paint_card(card, doodle, frame, screen);
    if (frame->aids.shows_target)
        paint_target(doodle, frame->aids.target_px);
}

void testcard_free(struct testcard *card)
{
    font_free(&card->font);
}
