/* /api/view: a sketch of the stage for the console, of a bounded size however large the scene. */
#include "proto/stream/spot.h"
#include "server/web/status.h"

#include <inttypes.h>

enum { MAX_SKETCH_POINTS = 6000, MAX_FIELD_CELLS = 9000, MAX_DRAWN_SPRITES = 600, THUMBNAIL_PIXELS = 300000 };

/* printf() would take several times as long. */
static void write_number(struct buffer *out, float value)
{
    char digits[12];
    size_t at = sizeof digits;
    digits[--at] = ',';
    int32_t whole = (int32_t)clamp(value + 0.5f, -1e6f, 1e6f);
    for (int32_t rest = abs(whole); at == sizeof digits - 1 || rest > 0; rest /= 10)
        digits[--at] = (char)('0' + rest % 10);
    if (whole < 0)
        digits[--at] = '-';
    buffer_bytes(out, digits + at, sizeof digits - at);
}

/* The engine's points have no velocity, so those that speed stirs are shown at a middling one. */
static struct spot spot_at(const struct batch *batch, size_t i)
{
    struct pose pose = points_pose(&batch->points, i);
    pose.velocity_px_s.x = batch->home_x ? 0 : 0.4f * batch->style.stir_speed_px_s;
    return spot_of(batch, i, pose);
}

/* A film has none. */
static struct bitmap pixels_of(const struct image *image)
{
    return image->encoding == IMAGE_RGBA
               ? (struct bitmap){image->width, image->height, (uint8_t *)image->data}
               : asset_of(image)->preview;
}

/* The console fetches the image of a few sprites, or of a picture that is all in one piece. */
static bool is_drawn_with_image(const struct batch *batch)
{
    return batch->image && batch->style.shape == SHAPE_SPRITES &&
           batch->points.count <= (batch->style.brush == BRUSH_PIECE ? 1 : MAX_DRAWN_SPRITES);
}

/* Otherwise one pixel stands for all that a sprite shows of it. */
static struct color brush_color(const struct batch *batch, const struct bitmap *picture,
                                const struct spot *spot)
{
    if (!batch->image || is_drawn_with_image(batch))
        return COLOR_WHITE;
    if (!picture->pixels)
        return (struct color){0.35f, 0.38f, 0.45f, 1};
    struct rect whole = batch->style.picture;
    vec2 home = vec2_sub(spot->at, spot->from_home_px);
    vec2 share = batch->style.brush == BRUSH_PIECE
                     ? (vec2){(home.x - whole.x) / whole.width, (home.y - whole.y) / whole.height}
                     : rect_at(spot_frame(&batch->style, spot), 0.5f, batch->points.frame ? 0.5f : 0.3f);
    return bitmap_get(picture, (int)(share.x * (float)picture->width),
                      (int)(share.y * (float)picture->height));
}

/* A point that stands for several is made larger. */
static float size_of(const struct batch *batch, size_t i, const struct spot *spot, size_t stride)
{
    const struct style *style = &batch->style;
    if (style->shape == SHAPE_PANELS)
        return 2 * vec2_distance(spot_at(batch, i + 1).at, spot->at);
    return style->size_px.x *
           (style->shape == SHAPE_SPRITES ? spot_growth(style, spot) * sqrtf((float)stride) : spot->scale);
}

static void write_point(struct buffer *out, const struct batch *batch, const struct bitmap *picture, size_t i,
                        size_t stride)
{
    struct spot spot = spot_at(batch, i);
    uint32_t color = color_pack(color_multiply(spot.color, brush_color(batch, picture, &spot)));
    const float numbers[] = {spot.at.x,
                             spot.at.y,
                             size_of(batch, i, &spot, stride),
                             (float)(color >> 24),
                             (float)(color >> 16 & 255),
                             (float)(color >> 8 & 255),
                             (float)(color & 255),
                             360 * spot.angle,
                             spot.frame};
    for (size_t n = 0; n < COUNT_OF(numbers) - (is_drawn_with_image(batch) ? 0 : 2); n++)
        write_number(out, numbers[n]);
}

static void write_rect(struct buffer *out, struct rect rect)
{
    buffer_printf(out, "\"picture\":[%.1f,%.1f,%.1f,%.1f],", (double)rect.x, (double)rect.y,
                  (double)rect.width, (double)rect.height);
}

static void write_image(struct buffer *out, const struct batch *batch)
{
    const struct style *style = &batch->style;
    buffer_printf(out, "\"image\":\"%" PRIx64 "\",\"film\":%s,\"aspect\":%.4f,\"frames\":[%u,%u],",
                  batch->image->id, batch->image->encoding == IMAGE_FILM ? "true" : "false",
                  (double)(style->size_px.y / greater(style->size_px.x, 0.01f)),
                  style->frames_across + !style->frames_across, style->frames_down + !style->frames_down);
    if (style->brush == BRUSH_PIECE)
        write_rect(out, style->picture);
}

/* Its colours, as red, green, blue and alpha in hexadecimal. */
static void write_field(struct buffer *out, const struct batch *batch)
{
    const struct style *style = &batch->style;
    size_t width = style->run;
    size_t step = (size_t)ceilf(sqrtf((float)batch->points.count / MAX_FIELD_CELLS));
    buffer_printf(out, "{\"shape\":\"field\",\"add\":%s,\"run\":%zu,",
                  style->blend == BLEND_ADD ? "true" : "false", (width - 2) / step + 1);
    write_rect(out, style->picture);
    buffer_printf(out, "\"colors\":\"");
    for (size_t row = 0; row + width < batch->points.count; row += step * width) {
        for (const float *value = batch->points.value + row; value < batch->points.value + row + width - 1;
             value += step) {
            struct ground ground =
                ground_at(&style->relief, *value, (vec2){value[1] - *value, value[width] - *value});
            uint32_t color = color_pack(color_shade(palette_at(&style->ramp, ground.share), ground.shade));
            for (int shift = 28; shift >= 0; shift -= 4)
                buffer_u8(out, (uint8_t) "0123456789abcdef"[color >> shift & 15]);
        }
    }
    buffer_printf(out, "\"}");
}

static bool is_seen(const struct batch *batch, size_t first, size_t count)
{
    return !batch->points.level || batch->points.level[first] > 0 ||
           batch->points.level[first + count / 2] > 0 || batch->points.level[first + count - 1] > 0 ||
           batch->is_loose;
}

/* Of lines and outlines, only those that show count. */
static size_t count_points(const struct batch *batch)
{
    size_t run = batch->style.run;
    if (batch->style.shape != SHAPE_STRIPS && batch->style.shape != SHAPE_FILLS)
        return batch->style.shape == SHAPE_FIELD ? 0 : batch->points.count;
    size_t count = 0;
    for (size_t first = 0; run > 0 && first + run <= batch->points.count; first += run)
        count += is_seen(batch, first, run) ? run : 0;
    return count;
}

/* Every `stride`th sprite is sent; of lines and outlines, every `stride`th whole one.
 */
static void write_batch(struct buffer *out, const struct batch *batch, size_t stride)
{
    static const char *const shapes[SHAPE_COUNT] = {"sprites", "sprites", "strips", "fills"};
    static const char *const brushes[BRUSH_COUNT] = {"disc", "glow", "square", "disc", "square"};
    const struct style *style = &batch->style;
    size_t run = style->shape == SHAPE_STRIPS || style->shape == SHAPE_FILLS ? style->run : 1;
    size_t step = style->shape == SHAPE_PANELS ? 3 : run;
    buffer_printf(out, "{\"shape\":\"%s\",\"brush\":\"%s\",\"add\":%s,\"run\":%zu,", shapes[style->shape],
                  brushes[style->brush], style->blend == BLEND_ADD ? "true" : "false", run);
    struct bitmap picture = batch->image ? pixels_of(batch->image) : (struct bitmap){0};
    if (is_drawn_with_image(batch))
        write_image(out, batch);
    buffer_printf(out, "\"points\":[");
    size_t start = out->size;
    for (size_t first = 0; first + step <= batch->points.count && run > 0 && run <= MAX_SKETCH_POINTS;
         first += step * stride)
        for (size_t i = first; i < first + run && (run == 1 || is_seen(batch, first, run)); i++)
            write_point(out, batch, &picture, i, stride);
    out->size -= out->size > start;
    buffer_printf(out, "]}");
}

void sketch_write(const struct engine *engine, struct buffer *out)
{
    struct frame frame = engine_frame(engine);
    const struct sheet *sheet = frame.sheets[frame.sheet_count - 1];
    size_t total = 0;
    size_t large_batches = 0;
    for (size_t i = 0; i < sheet->batch_count; i++) {
        total += count_points(&sheet->batches[i]);
        large_batches += count_points(&sheet->batches[i]) > MAX_SKETCH_POINTS / sheet->batch_count;
    }
    size_t allowance =
        total <= MAX_SKETCH_POINTS || large_batches == 0 ? total + 1 : MAX_SKETCH_POINTS / large_batches;

    buffer_printf(out, "{\"background\":\"#%06x\",\"brightness\":%.2f,\"batches\":[",
                  color_pack(sheet->background) >> 8, (double)frame.brightness);
    for (size_t i = 0, written = 0; i < sheet->batch_count; i++) {
        if (shape_is_shader(sheet->batches[i].style.shape))
            continue;
        buffer_printf(out, "%s", written++ ? "," : "");
        if (sheet->batches[i].style.shape == SHAPE_FIELD)
            write_field(out, &sheet->batches[i]);
        else
            write_batch(out, &sheet->batches[i], 1 + count_points(&sheet->batches[i]) / (allowance + 1));
    }
    buffer_printf(out, "]}\n");
}

/* Picking pixels and sending them raw is quick enough for the tick's own thread. */
bool sketch_write_image(const struct engine *engine, uint64_t id, struct buffer *out)
{
    struct frame frame = engine_frame(engine);
    const struct sheet *sheet = frame.sheets[frame.sheet_count - 1];
    struct bitmap picture = {0};
    for (size_t i = 0; i < sheet->batch_count; i++)
        if (sheet->batches[i].image && sheet->batches[i].image->id == id &&
            is_drawn_with_image(&sheet->batches[i]))
            picture = pixels_of(sheet->batches[i].image);
    if (!picture.pixels)
        return false;
    int step = 1 + (int)sqrtf((float)picture.width * (float)picture.height / THUMBNAIL_PIXELS);
    buffer_u32(out, (uint32_t)((picture.width + step - 1) / step));
    for (int y = 0; y < picture.height; y += step)
        for (int x = 0; x < picture.width; x += step)
            buffer_bytes(out, bitmap_pixel(&picture, x, y), 4);
    return true;
}
