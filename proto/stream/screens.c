#include "proto/stream/screens.h"

#include "proto/limits.h"
#include "proto/stream/envelope.h"

static const float FAR_PX = 1e6f;

static void write_points(const vec2 *points, size_t count, struct buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        buffer_f32(out, points[i].x);
        buffer_f32(out, points[i].y);
    }
}

static void read_points(vec2 *points, size_t count, struct reader *in)
{
    for (size_t i = 0; i < count; i++) {
        points[i].x = reader_f32_in(in, -FAR_PX, FAR_PX);
        points[i].y = reader_f32_in(in, -FAR_PX, FAR_PX);
    }
}

static void write_screen(const struct screen *screen, bool with_pixels, struct buffer *out)
{
    buffer_name(out, screen->name);
    const float numbers[] = {screen->region.x,       screen->region.y,        screen->region.width,
                             screen->region.height,  screen->blend_px.left,   screen->blend_px.top,
                             screen->blend_px.right, screen->blend_px.bottom, screen->gamma};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        buffer_f32(out, numbers[i]);
    buffer_u8(out, (uint8_t)screen->quarter_turns);
    buffer_u8(out, screen->is_mirrored);
    write_points(screen->corners, COUNT_OF(screen->corners), out);
    buffer_u8(out, (uint8_t)screen->cover_count);
    for (size_t i = 0; i < screen->cover_count; i++) {
        buffer_u8(out, (uint8_t)screen->covers[i].count);
        write_points(screen->covers[i].points, screen->covers[i].count, out);
    }

    buffer_u32(out, 0);
    size_t mark = out->size;
    if (screen->mask && with_pixels)
        image_write(screen->mask, out);
    else if (screen->mask)
        buffer_u64(out, screen->mask->id);
    envelope_end(out, mark);
}

/* It is an id, or a whole image for the stock. */
static const struct image *read_mask(struct arena *arena, struct stock *stock, struct reader *in)
{
    uint32_t length = reader_u32(in);
    const uint8_t *bytes = reader_bytes(in, length);
    if (length == 0 || !bytes)
        return NULL;
    struct reader body = reader_over(bytes, length);
    struct image *mask = arena_array(arena, 1, sizeof *mask);
    mask->id = length == sizeof mask->id ? reader_u64(&body) : stock_take_image(stock, &body);
    in->failed |= body.failed;
    return mask;
}

static const char *read_name(struct arena *arena, struct reader *in)
{
    char name[UINT8_MAX + 1];
    reader_name(in, name, sizeof name);
    return arena_text(arena, name);
}

static void read_screen(struct screen *screen, struct arena *arena, struct stock *stock, struct reader *in)
{
    screen->name = read_name(arena, in);
    float *numbers[] = {&screen->region.x,       &screen->region.y,       &screen->region.width,
                        &screen->region.height,  &screen->blend_px.left,  &screen->blend_px.top,
                        &screen->blend_px.right, &screen->blend_px.bottom};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = reader_f32_in(in, i == 2 || i == 3 ? 1 : 0, MAX_STAGE_SIDE_PX);
    screen->gamma = reader_f32_in(in, 0.1f, 10);
    screen->quarter_turns = reader_u8(in) % 4U;
    screen->is_mirrored = reader_u8(in);
    read_points(screen->corners, COUNT_OF(screen->corners), in);
    size_t cover_count = reader_u8(in);
    in->failed |= cover_count > MAX_COVERS;
    for (; screen->cover_count < cover_count && !in->failed; screen->cover_count++) {
        size_t count = reader_u8(in);
        vec2 *points = arena_array(arena, count, sizeof *points);
        read_points(points, count, in);
        screen->covers[screen->cover_count] = (struct polygon){points, count};
    }
    screen->mask = read_mask(arena, stock, in);
}

void screens_write(const struct frame *frame, bool with_pixels, struct buffer *out)
{
    buffer_u8(out, frame->aids.shows_test_card);
    buffer_u8(out, frame->aids.shows_target);
    write_points(&frame->aids.target_px, 1, out);
    buffer_u8(out, (uint8_t)frame->screen_count);
    for (size_t i = 0; i < frame->screen_count; i++)
        write_screen(&frame->screens[i], with_pixels, out);
    size_t mark = envelope_begin(out, STREAM_DISPLAY);
    for (size_t i = 0; i < frame->screen_count; i++)
        buffer_name(out, frame->screens[i].display ? frame->screens[i].display : "");
    envelope_end(out, mark);
}

void screens_read(struct frame *frame, struct arena *arena, struct stock *stock, struct reader *in)
{
    frame->aids.shows_test_card = reader_u8(in);
    frame->aids.shows_target = reader_u8(in);
    read_points(&frame->aids.target_px, 1, in);
    size_t count = reader_u8(in);
    in->failed |= count > MAX_SCREENS;
    struct screen *screens = arena_array(arena, count, sizeof *screens);
    for (size_t i = 0; i < count; i++)
        read_screen(&screens[i], arena, stock, in);
    for (struct envelope trailer; envelope_read(in, &trailer);)
        for (size_t i = 0; i < count && trailer.type == STREAM_DISPLAY; i++)
            screens[i].display = read_name(arena, &trailer.body);
    frame->screens = screens;
    frame->screen_count = in->failed ? 0 : count;
}
