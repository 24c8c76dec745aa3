#include "render/player/composer.h"

#include "proto/base/text.h"
#include "proto/stream/look.h"

enum { MAX_MARGIN_PX = 512 };

bool composer_find_screen(const struct composer *composer, const struct frame *frame,
                          const struct screen **screen, struct error *error)
{
    struct suggestion suggestion = {.wrong = composer->screen_name};
    *screen = NULL;
    for (size_t i = 0; i < frame->screen_count && composer->screen_name; i++) {
        if (strcmp(frame->screens[i].name, composer->screen_name) == 0)
            *screen = &frame->screens[i];
        suggestion_offer(&suggestion, frame->screens[i].name);
    }
    return *screen || !composer->screen_name ||
           error_set(error, "the show has no screen \"%s\"%s", composer->screen_name,
                     suggestion_text(&suggestion, "", "").text);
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

struct size composer_natural_size(const struct composer *composer, const struct frame *frame)
{
    const struct screen *screen;
    struct error error;
    composer_find_screen(composer, frame, &screen, &error);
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

static struct mounting mount(const struct frame *frame, const struct screen *screen, struct size window)
{
    static const vec2 unit[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    struct mounting plain = mounting_plain(letterbox(turned_size(frame, screen), window));
    bool is_pinned = false;
    for (size_t i = 0; screen && i < COUNT_OF(unit); i++)
        is_pinned |= vec2_distance(screen->corners[i], unit[i]) > 0;
    if (!screen || !(is_pinned || screen->quarter_turns || screen->is_mirrored))
        return plain;

    /* Pins are set against the projector's whole frame, and leave no room for a letterbox. */
    bool is_on_its_side = screen->quarter_turns % 2;
    struct mounting mounting = {is_pinned ? (SDL_Rect){0, 0, window.width, window.height} : plain.place, true,
                                is_on_its_side ? plain.height : plain.width,
                                is_on_its_side ? plain.width : plain.height};
    struct correspondence there[4];

    for (size_t i = 0; i < COUNT_OF(unit); i++) {
        vec2 corner =
            screen->corners[((screen->is_mirrored ? i ^ 1 : i) + screen->quarter_turns) % COUNT_OF(unit)];
        there[i] = (struct correspondence){
            {(double)unit[i].x * mounting.width, (double)unit[i].y * mounting.height},
            {(double)corner.x * mounting.place.w, (double)corner.y * mounting.place.h}};
    }
    struct error error;
    if (!homography_fit(&mounting.to_place, there, 4, &error))
        return plain;
    mounting.from_place = homography_inverse(&mounting.to_place);
    return mounting;
}

/* `sheet` is NULL for an image that cannot be a film. */
static struct texture_chain *image_now(struct composer *composer, const struct decoder *decoder,
                                       const struct held_sheet *sheet, uint64_t id)
{
    struct texture_chain *image = textures_get(&composer->textures, id);
    if (image || !sheet)
        return image;
    uint32_t age = sheet->sheet.film_ticks;
    return films_get(&composer->films, &decoder->stock, id, decoder->frame.tick - age, age);
}

/* When an image has been replaced, the one that was `last` in its place stands in until the new one is ready.
 */
static struct texture_chain *image_for(struct composer *composer, const struct decoder *decoder,
                                       const struct held_sheet *sheet, uint64_t id, uint64_t *last)
{
    struct texture_chain *image = image_now(composer, decoder, sheet, id);
    if (image)
        *last = id;
    return image ? image : image_now(composer, decoder, sheet, *last);
}

static struct batch fitted(struct batch batch, vec2 proportions)
{
    struct style *style = &batch.style;
    if (style->brush == BRUSH_IMAGE && style->fit == FIT_COVER) {
        style->size_px.x = lesser(style->size_px.y * proportions.x / proportions.y, SANE_LIMIT);
    } else if (style->brush == BRUSH_IMAGE) {
        style->size_px.y =
            lesser(style->size_px.x * proportions.y / proportions.x *
                       greater((float)style->frames_across, 1) / greater((float)style->frames_down, 1),
                   SANE_LIMIT);
    } else if (style->picture.width > 0 && style->picture.height > 0) {
        style->picture = fit_picture(style->fit, style->picture, proportions);
        style->size_px = (vec2){lesser(style->size_px.x, style->picture.width),
                                lesser(style->size_px.y, style->picture.height)};
    }
    return batch;
}

static void paint_shader(struct composer *composer, struct backend *backend, const struct decoder *decoder,
                         const struct held_sheet *sheet, size_t index, struct drawing drawing)
{
    const struct stocked *asset = stock_find(&decoder->stock, sheet->held[index].image_id);
    struct shader_drawing shader = {drawing, asset ? &asset->image : NULL, .tick = decoder->frame.tick};
    size_t images = smaller(smaller(drawing.batch->style.run, SHADER_MAX_IMAGES), index);
    for (size_t i = 0, place = index - images; i < images; i++, place++)
        if (sheet->held[place].image_id)
            shader.images[i] =
                image_for(composer, decoder, sheet, sheet->held[place].image_id, &composer->image_ids[place]);
    if (drawing.motion->count == 0)
        shader.drawing.motion = &decoder->nodes;
    backend->run_shader(backend, &shader);
}

static void paint_sheet(struct composer *composer, struct backend *backend, const struct decoder *decoder,
                        const struct held_sheet *sheet, struct drawing drawing)
{
    for (size_t i = 0; i < sheet->sheet.batch_count; i++) {
        const struct style *style = &sheet->batches[i].style;
        drawing.batch = &sheet->batches[i];
        drawing.motion = &sheet->held[i].motion;
        drawing.identity = sheet->serial * SHEET_MAX_BATCHES + i;
        uint64_t id = sheet->held[i].image_id;
        bool has_image = id && (style->brush == BRUSH_IMAGE || style->brush == BRUSH_PIECE);
        drawing.image = has_image ? image_for(composer, decoder, sheet, id, &composer->image_ids[i]) : NULL;
        if (!batch_can_be_drawn(drawing.batch, drawing.motion) || (has_image && !drawing.image))
            continue;
        struct batch batch;
        if (has_image && style->fit != FIT_STRETCH) {
            batch = fitted(sheet->batches[i], drawing.image->proportions);
            drawing.batch = &batch;
        }
        if (!shape_is_shader(style->shape))
            backend->draw(backend, &drawing);
        else if (backend->run_shader)
            paint_shader(composer, backend, decoder, sheet, i, drawing);
    }
}

static bool has_shape(const struct held_sheet *sheet, enum shape shape)
{
    for (size_t i = 0; i < sheet->sheet.batch_count; i++)
        if (sheet->batches[i].style.shape == shape)
            return true;
    return false;
}

/* How far on the stage its colours may come from. */
static float reach_of(const struct held_sheet *sheet)
{
    float reach_px = 0;
    for (size_t i = 0; i < sheet->sheet.batch_count; i++)
        reach_px += sheet->batches[i].style.relief.bend_px != 0 ? MAX_BEND_PX : 0;
    return reach_px;
}

/* Water takes from a little beyond this screen, and a filter or a transition from anywhere on the stage. So
 * the sheet then reaches that far, on the picture's own pixels. */
static struct rect area_of_sheet(const struct backend *backend, const struct decoder *decoder, size_t index,
                                 const struct lens *lens)
{
    const struct frame *frame = &decoder->frame;
    bool is_in_transition = frame->sheet_count > 1 && has_shape(decoder->shown[1], SHAPE_TRANSITION);
    bool takes_all =
        backend->run_shader && (is_in_transition || has_shape(decoder->shown[index], SHAPE_FILTER));
    float reach = takes_all ? HUGE_VALF : lesser(reach_of(decoder->shown[index]) * lens->zoom, MAX_MARGIN_PX);
    vec2 least = lens_place(lens, (vec2){0, 0});
    vec2 most = vec2_sub(lens_place(lens, frame->stage_px), lens->size);
    least = (vec2){roundf(clamp(least.x, -reach, 0)), roundf(clamp(least.y, -reach, 0))};
    most = vec2_add(lens->size, (vec2){roundf(clamp(most.x, 0, reach)), roundf(clamp(most.y, 0, reach))});
    return (struct rect){least.x, least.y, most.x - least.x, most.y - least.y};
}

static void dim(struct doodle *doodle, float opacity)
{
    doodle_box(doodle, vec2_scale(doodle->lens.size, 0.5f), doodle->lens.size,
               color_fade(COLOR_BLACK, opacity));
}

static void paint_screen(struct composer *composer, struct doodle *doodle, const struct decoder *decoder,
                         const struct screen *screen, struct instant instant)
{
    struct backend *backend = doodle->backend;
    const struct frame *frame = &decoder->frame;
    struct texture_chain *mask =
        screen && screen->mask ? image_for(composer, decoder, NULL, screen->mask->id, &composer->mask_id)
                               : NULL;
    /* Light must not fall where a mask is about to keep it off. */
    if (screen && screen->mask && !mask)
        return;
    float brightness = frame->brightness * instant.brightness;
    for (size_t i = 0; i < frame->sheet_count && brightness > 0; i++) {
        /* What another scene had is no stand-in. */
        if (frame->sheet_count > 1 || composer->owner != decoder->shown[i]->sheet.owner)
            memset(composer->image_ids, 0, sizeof composer->image_ids);
        composer->owner = decoder->shown[i]->sheet.owner;
        struct rect area = area_of_sheet(backend, decoder, i, &doodle->lens);
        struct lens lens = {
            {area.width, area.height},
            doodle->lens.zoom,
            vec2_add_scaled(doodle->lens.origin, (vec2){area.x, area.y}, 1 / doodle->lens.zoom)};
        backend->open_sheet(backend, decoder->shown[i]->sheet.background, frame->opacity[i], area);
        paint_sheet(composer, backend, decoder, decoder->shown[i],
                    (struct drawing){.lens = lens, .lag = instant.lag, .revision = decoder->frames});
        backend->close_sheet(backend);
    }
    if (brightness > 0 && brightness < 1)
        dim(doodle, 1 - brightness);
    if (instant.brightness > 0)
        testcard_paint(&composer->testcard, doodle, frame, screen);
    doodle_flush(doodle);
    if (screen)
        backend->shade(backend, &doodle->lens, screen, mask);
}

void composer_paint(struct composer *composer, struct backend *backend, struct size window,
                    const struct decoder *decoder, struct instant instant, const struct readings *readings)
{
    const struct frame *frame = &decoder->frame;
    const struct screen *screen = NULL;
    struct error error;
    bool has_picture = decoder->frames > 0 && composer_find_screen(composer, frame, &screen, &error);
    composer->mounting = decoder->frames > 0 ? mount(frame, screen, window)
                                             : mounting_plain((SDL_Rect){0, 0, window.width, window.height});
    composer->region = region_of(frame, screen);
    struct doodle doodle = {backend, lens_on(&composer->mounting, composer->region)};

    backend->begin(backend, composer->mounting);
    /* Without a frame nothing is known of what will be needed, so all is kept. */
    if (has_picture) {
        textures_follow(&composer->textures, &decoder->stock, vec2_scale(frame->stage_px, doodle.lens.zoom));
        films_follow(&composer->films, &decoder->stock);
        paint_screen(composer, &doodle, decoder, screen, instant);
    }
    if (readings)
        overlay_paint(&composer->overlay, &doodle, decoder, instant.lag, readings);
    doodle_flush(&doodle);
    backend->end(backend);
}

bool composer_locate(const struct composer *composer, const struct frame *frame, vec2 in_window, vec2 *share)
{
    const struct mounting *mounting = &composer->mounting;
    struct point2 at = {(double)in_window.x - mounting->place.x, (double)in_window.y - mounting->place.y};
    if (composer->region.width == 0 || frame->stage_px.x == 0 ||
        (mounting->is_warped && !homography_apply(&mounting->from_place, at, &at)))
        return false;
    vec2 in_picture = {(float)(at.x / mounting->width), (float)(at.y / mounting->height)};
    vec2 on_stage = rect_at(composer->region, in_picture.x, in_picture.y);
    *share = (vec2){on_stage.x / frame->stage_px.x, on_stage.y / frame->stage_px.y};
    return rect_contains((struct rect){0, 0, 1, 1}, in_picture);
}

void composer_free(struct composer *composer)
{
    textures_free(&composer->textures);
    films_free(&composer->films);
    testcard_free(&composer->testcard);
    overlay_free(&composer->overlay);
}
