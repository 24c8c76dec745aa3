/* /api/view: a sketch of the stage for the console, of a bounded size however large the scene. */
#include "proto/stream/spot.h"
#include "server/web/status.h"

enum { MAX_SKETCH_POINTS = 6000 };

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
    if (batch->style.shape == SHAPE_FIELD)
        return field_spot(&batch->style, batch->points.count, i, batch->points.value[i]);
    struct pose pose = points_pose(&batch->points, i);
    pose.velocity_px_s.x = batch->home_x ? 0 : 0.4f * batch->style.stir_speed_px_s;
    return spot_of(batch, i, pose);
}

/* One pixel of the image stands for all that a sprite shows of it. */
static struct color brush_color(const struct batch *batch, const struct show *show, const struct spot *spot)
{
    if (!batch->image)
        return COLOR_WHITE;
    struct bitmap picture = {batch->image->width, batch->image->height, (uint8_t *)batch->image->data};
    for (size_t a = 0; a < show->assets.count; a++)
        if (&show->assets.items[a]->image == batch->image)
            picture = show->assets.items[a]->preview;
    struct rect whole = batch->style.picture;
    vec2 home = vec2_sub(spot->at, spot->from_home_px);
    vec2 share = batch->style.brush == BRUSH_PIECE
                     ? (vec2){(home.x - whole.x) / whole.width, (home.y - whole.y) / whole.height}
                     : rect_at(spot_frame(&batch->style, spot), 0.5f, 0.3f);
    return bitmap_get(&picture, (int)(share.x * (float)picture.width),
                      (int)(share.y * (float)picture.height));
}

/* A point that stands for several is made larger. */
static float size_of(const struct batch *batch, size_t i, const struct spot *spot, size_t stride)
{
    const struct style *style = &batch->style;
    if (style->shape == SHAPE_PANELS)
        return 2 * vec2_distance(spot_at(batch, i + 1).at, spot->at);
    if (style->shape == SHAPE_FIELD)
        return style->picture.width / (float)(style->run - 1) * sqrtf((float)stride);
    return style->size_px.x *
           (style->shape == SHAPE_SPRITES ? spot_growth(style, spot) * sqrtf((float)stride) : spot->scale);
}

static void write_point(struct buffer *out, const struct batch *batch, const struct show *show, size_t i,
                        size_t stride)
{
    struct spot spot = spot_at(batch, i);
    uint32_t color = color_pack(color_multiply(spot.color, brush_color(batch, show, &spot)));
    const float numbers[] = {spot.at.x,
                             spot.at.y,
                             size_of(batch, i, &spot, stride),
                             (float)(color >> 24),
                             (float)(color >> 16 & 255),
                             (float)(color >> 8 & 255),
                             (float)(color & 255)};
    for (size_t n = 0; n < COUNT_OF(numbers); n++)
        write_number(out, numbers[n]);
}

/* Every `stride`th sprite is sent; of lines and outlines, every `stride`th whole one.
 */
static void write_batch(struct buffer *out, const struct batch *batch, const struct show *show, size_t stride)
{
    static const char *const shapes[SHAPE_COUNT] = {"sprites", "sprites", "strips", "fills", "sprites"};
    static const char *const brushes[BRUSH_COUNT] = {"disc", "glow", "square", "disc", "square"};
    const struct style *style = &batch->style;
    size_t run = style->shape == SHAPE_STRIPS || style->shape == SHAPE_FILLS ? style->run : 1;
    size_t step = style->shape == SHAPE_PANELS ? 3 : run;
    buffer_printf(out, "{\"shape\":\"%s\",\"brush\":\"%s\",\"add\":%s,\"run\":%zu,\"points\":[",
                  shapes[style->shape], brushes[style->brush], style->blend == BLEND_ADD ? "true" : "false",
                  run);
    size_t start = out->size;
    for (size_t first = 0; first + step <= batch->points.count && run <= MAX_SKETCH_POINTS;
         first += step * stride)
        for (size_t i = first; i < first + run; i++)
            write_point(out, batch, show, i, stride);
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
        total += sheet->batches[i].points.count;
        large_batches += sheet->batches[i].points.count > MAX_SKETCH_POINTS / sheet->batch_count;
    }
    size_t allowance =
        total <= MAX_SKETCH_POINTS || large_batches == 0 ? total + 1 : MAX_SKETCH_POINTS / large_batches;

    buffer_printf(out, "{\"background\":\"#%06x\",\"brightness\":%.2f,\"batches\":[",
                  color_pack(sheet->background) >> 8, (double)frame.brightness);
    for (size_t i = 0, written = 0; i < sheet->batch_count; i++) {
        if (shape_is_shader(sheet->batches[i].style.shape))
            continue;
        buffer_printf(out, "%s", written++ ? "," : "");
        write_batch(out, &sheet->batches[i], engine_show(engine),
                    1 + sheet->batches[i].points.count / (allowance + 1));
    }
    buffer_printf(out, "]}\n");
}
