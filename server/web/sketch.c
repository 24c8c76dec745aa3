/* /api/view: a sketch of the stage for the console, of a bounded size however large the scene. */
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

static struct color color_of(const struct batch *batch, const struct show *show, size_t i)
{
    const struct style *style = &batch->style;
    struct color color = palette_at(&style->ramp, style->stir_speed_px_s > 0 ? 0.4f : 0);
    if (batch->color)
        color = color_multiply(color, color_unpack(batch->color[i]));
    if (batch->points.level)
        color.a *= batch->points.level[i];
    if (!batch->image)
        return color;

    struct bitmap picture = {batch->image->width, batch->image->height, (uint8_t *)batch->image->data};
    for (size_t a = 0; a < show->assets.count; a++)
        if (&show->assets.items[a]->image == batch->image)
            picture = show->assets.items[a]->preview;
    vec2 share = {0.5f, 0.3f};
    if (style->brush == BRUSH_PIECE)
        share = (vec2){(batch->home_x[i] - style->picture.x) / style->picture.width,
                       (batch->home_y[i] - style->picture.y) / style->picture.height};
    return color_multiply(color, bitmap_get(&picture, (int)(share.x * (float)picture.width),
                                            (int)(share.y * (float)picture.height)));
}

static void write_point(struct buffer *out, const struct batch *batch, const struct show *show, size_t i,
                        float size_px)
{
    uint32_t color = color_pack(color_of(batch, show, i));
    const float numbers[] = {batch->points.x[i],   batch->points.y[i],         size_px,
                             (float)(color >> 24), (float)(color >> 16 & 255), (float)(color >> 8 & 255),
                             (float)(color & 255)};
    for (size_t n = 0; n < COUNT_OF(numbers); n++)
        write_number(out, numbers[n]);
}

/* Every `stride`th sprite is sent, and made larger for it; of lines and outlines, every `stride`th whole one.
 */
static void write_batch(struct buffer *out, const struct batch *batch, const struct show *show, size_t stride)
{
    static const char *const shapes[SHAPE_COUNT] = {"sprites", "sprites", "strips", "fills"};
    static const char *const brushes[BRUSH_COUNT] = {"disc", "glow", "square", "disc", "square"};
    const struct style *style = &batch->style;
    size_t run = style->shape >= SHAPE_STRIPS ? style->run : 1;
    size_t step = style->shape == SHAPE_PANELS ? 3 : run;
    buffer_printf(out, "{\"shape\":\"%s\",\"brush\":\"%s\",\"add\":%s,\"run\":%zu,\"points\":[",
                  shapes[style->shape], brushes[style->brush], style->blend == BLEND_ADD ? "true" : "false",
                  run);
    size_t start = out->size;
    for (size_t first = 0; first + step <= batch->points.count && run <= MAX_SKETCH_POINTS;
         first += step * stride) {
        for (size_t i = first; i < first + run; i++) {
            float size_px = style->size_px.x * (batch->scale ? batch->scale[i] : 1) *
                            (style->shape == SHAPE_SPRITES ? sqrtf((float)stride) : 1);
            if (style->shape == SHAPE_PANELS)
                size_px = 2 * fabsf(batch->points.x[i + 1] - batch->points.x[i]);
            write_point(out, batch, show, i, size_px);
        }
    }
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
    for (size_t i = 0; i < sheet->batch_count; i++) {
        buffer_printf(out, "%s", i ? "," : "");
        write_batch(out, &sheet->batches[i], engine_show(engine),
                    1 + sheet->batches[i].points.count / (allowance + 1));
    }
    buffer_printf(out, "]}\n");
}
