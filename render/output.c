#include "render/output.h"

#include "proto/base/text.h"

bool output_find_screen(const struct output *output, const struct frame *frame, const struct screen **screen,
                        struct error *error)
{
    struct suggestion suggestion = {.wrong = output->screen_name};
    *screen = NULL;
    for (size_t i = 0; i < frame->screen_count && output->screen_name; i++) {
        if (strcmp(frame->screens[i].name, output->screen_name) == 0)
            *screen = &frame->screens[i];
        suggestion_offer(&suggestion, frame->screens[i].name);
    }
    return *screen || !output->screen_name ||
           error_set(error, "the show has no screen \"%s\"%s%s", output->screen_name,
                     suggestion.nearest ? "; the nearest is " : "",
                     suggestion.nearest ? suggestion.nearest : "");
}

static struct rect region_of(const struct frame *frame, const struct screen *screen)
{
    return screen ? screen->region : (struct rect){0, 0, frame->stage_px.x, frame->stage_px.y};
}

static vec2 turned_size(const struct frame *frame, const struct screen *screen)
{
    struct rect region = region_of(frame, screen);
    return screen && screen->quarter_turns % 2 ? (vec2){region.height, region.width}
                                               : (vec2){region.width, region.height};
}

struct size output_natural_size(const struct output *output, const struct frame *frame)
{
    const struct screen *screen;
    struct error error;
    output_find_screen(output, frame, &screen, &error);
    vec2 size = turned_size(frame, screen);
    return (struct size){(int)(size.x + 0.5f), (int)(size.y + 0.5f)};
}

static SDL_Rect letterbox(vec2 proportions, struct size window)
{
    struct rect fit = rect_fit((struct rect){0, 0, (float)window.width, (float)window.height}, proportions);
    SDL_Rect place = {.w = (int)greater(fit.width + 0.5f, 1), .h = (int)greater(fit.height + 0.5f, 1)};
    place.x = (window.width - place.w) / 2;
    place.y = (window.height - place.h) / 2;
    return place;
}

static struct layout lay_out(const struct frame *frame, const struct screen *screen, struct size window)
{
    static const vec2 unit[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    struct layout plain = layout_plain(letterbox(turned_size(frame, screen), window));
    bool is_pinned = false;
    for (size_t i = 0; screen && i < COUNT_OF(unit); i++)
        is_pinned |= vec2_distance(screen->corners[i], unit[i]) > 0;
    if (!screen || !(is_pinned || screen->quarter_turns || screen->is_mirrored))
        return plain;

    /* Pins are set against the projector's whole frame, and leave no room for a letterbox. */
    bool is_on_its_side = screen->quarter_turns % 2;
    struct layout layout = {is_pinned ? (SDL_Rect){0, 0, window.width, window.height} : plain.place, true,
                            is_on_its_side ? plain.height : plain.width,
                            is_on_its_side ? plain.width : plain.height};
    struct correspondence there[4];

    for (size_t i = 0; i < COUNT_OF(unit); i++) {
        vec2 corner =
            screen->corners[((screen->is_mirrored ? i ^ 1 : i) + screen->quarter_turns) % COUNT_OF(unit)];
        there[i] =
            (struct correspondence){{(double)unit[i].x * layout.width, (double)unit[i].y * layout.height},
                                    {(double)corner.x * layout.place.w, (double)corner.y * layout.place.h}};
    }
    struct error error;
    if (!homography_fit(&layout.to_place, there, 4, &error))
        return plain;
    layout.from_place = homography_inverse(&layout.to_place);
    return layout;
}

void output_paint(struct output *output, struct canvas *canvas, struct size window,
                  const struct decoder *decoder, struct instant instant, const struct readings *readings)
{
    const struct frame *frame = &decoder->frame;
    const struct screen *screen = NULL;
    struct error error;
    bool has_picture = decoder->frames > 0 && output_find_screen(output, frame, &screen, &error);
    output->layout = decoder->frames > 0 ? lay_out(frame, screen, window)
                                         : layout_plain((SDL_Rect){0, 0, window.width, window.height});
    output->region = instant.region = region_of(frame, screen);

    canvas->begin(canvas, output->layout);
    if (has_picture) {
        struct view view = view_of(canvas, instant.region, 0);
        painter_paint(&output->painter, canvas, decoder, instant);
        if (instant.brightness > 0)
            testcard_paint(&output->testcard, &view, frame, screen);
        if (screen)
            shade_paint(&output->shade, &view, screen);
    }
    if (readings)
        overlay_paint(&output->overlay, canvas, decoder, instant, readings);
    canvas->end(canvas);
}

bool output_locate(const struct output *output, const struct frame *frame, vec2 in_window, vec2 *share)
{
    const struct layout *layout = &output->layout;
    struct point2 at = {(double)in_window.x - layout->place.x, (double)in_window.y - layout->place.y};
    if (output->region.width == 0 || frame->stage_px.x == 0 ||
        (layout->is_warped && !homography_apply(&layout->from_place, at, &at)))
        return false;
    vec2 in_picture = {(float)(at.x / layout->width), (float)(at.y / layout->height)};
    vec2 on_stage = rect_at(output->region, in_picture.x, in_picture.y);
    *share = (vec2){on_stage.x / frame->stage_px.x, on_stage.y / frame->stage_px.y};
    return rect_contains((struct rect){0, 0, 1, 1}, in_picture);
}

void output_free(struct output *output)
{
    painter_free(&output->painter);
    testcard_free(&output->testcard);
    shade_free(&output->shade);
    overlay_free(&output->overlay);
}
