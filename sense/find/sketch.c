#include "sense/find/sketch.h"

#include "proto/base/memory.h"
#include "proto/image/encode.h"

enum { PLAN_PX = 800, ZOOM = 2 };

static const struct color GRID = {0.2f, 0.22f, 0.27f, 1};

static void dot(struct bitmap *sheet, vec2 at, int radius, struct color color)
{
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            vec2 pixel = vec2_add(at, (vec2){(float)x, (float)y});
            if (x * x + y * y <= radius * radius &&
                rect_contains((struct rect){0, 0, (float)sheet->width - 1, (float)sheet->height - 1}, pixel))
                bitmap_set(sheet, (int)pixel.x, (int)pixel.y, color);
        }
    }
}

static void stroke(struct bitmap *sheet, vec2 from, vec2 to, int radius, struct color color)
{
    for (int i = 0, steps = 1 + (int)lesser(vec2_distance(from, to), 4096); i <= steps; i++)
        dot(sheet, vec2_lerp(from, to, (float)i / (float)steps), radius, color);
}

static struct color color_of(const struct somebody *person)
{
    static const uint32_t colors[] = {0xff5050ff, 0x40e060ff, 0x40a0ffff, 0xffd030ff, 0xff60e0ff, 0x30e8e8ff};
    return color_unpack(colors[(size_t)person->id % COUNT_OF(colors)]);
}

static struct bitmap sketch_picture(const struct picture *picture, const struct people *people)
{
    struct bitmap sheet = bitmap_make(ZOOM * picture->width, ZOOM * picture->height);
    for (int y = 0; y < sheet.height; y++) {
        for (int x = 0; x < sheet.width; x++) {
            int at = y / ZOOM * picture->width + x / ZOOM;
            float light = (float)(picture->planes[0][at] - 16) / 219;
            float blue = (float)(picture->planes[1][at] - 128) / 224;
            float red = (float)(picture->planes[2][at] - 128) / 224;
            bitmap_set(&sheet, x, y,
                       (struct color){light + 1.402f * red, light - 0.344f * blue - 0.714f * red,
                                      light + 1.772f * blue, 1});
        }
    }
    struct rect whole = {0, 0, (float)sheet.width, (float)sheet.height};
    for (const struct somebody *p = people->items; p < people->items + people->count; p++) {
        struct polygon outline = body_outline(&p->body);
        for (size_t i = 0; i < outline.count; i++) {
            vec2 next = outline.points[(i + 1) % outline.count];
            stroke(&sheet, rect_at(whole, outline.points[i].x, outline.points[i].y),
                   rect_at(whole, next.x, next.y), 1, color_of(p));
        }
        dot(&sheet, rect_at(whole, p->at.x, p->at.y), 4, color_of(p));
    }
    return sheet;
}

static vec2 on_plan(vec2 metres, float px_per_m)
{
    return (vec2){PLAN_PX / 2.0f - metres.y * px_per_m, PLAN_PX / 2.0f - metres.x * px_per_m};
}

/* From above, with the lidar in the middle and facing up, and a line for each metre. */
static struct bitmap sketch_scan(const struct scan *scan, const struct people *people)
{
    struct bitmap sheet = bitmap_make(PLAN_PX, PLAN_PX);
    float reach_m = 2;
    for (size_t beam = 0; beam < scan->count; beam++)
        reach_m = scan->ranges[beam] > reach_m ? lesser(ceilf(scan->ranges[beam]), 20) : reach_m;
    float scale = PLAN_PX / 2.0f / reach_m;
    dot(&sheet, on_plan((vec2){0, 0}, scale), PLAN_PX, COLOR_BLACK);
    for (int line = -(int)reach_m; line <= (int)reach_m; line++) {
        stroke(&sheet, on_plan((vec2){(float)line, -reach_m}, scale),
               on_plan((vec2){(float)line, reach_m}, scale), 0, GRID);
        stroke(&sheet, on_plan((vec2){-reach_m, (float)line}, scale),
               on_plan((vec2){reach_m, (float)line}, scale), 0, GRID);
    }
    for (const struct somebody *p = people->items; p < people->items + people->count; p++)
        dot(&sheet, on_plan(p->at, scale), 2 + (int)(0.25f * scale), color_shade(color_of(p), 0.7f));
    for (size_t beam = 0; beam < scan->count; beam++)
        if (scan->ranges[beam] > 0)
            dot(&sheet, on_plan(scan_point(scan, beam), scale), 1, COLOR_WHITE);
    stroke(&sheet, on_plan((vec2){0, 0}, scale), on_plan((vec2){0.3f, 0}, scale), 2, COLOR_WHITE);
    return sheet;
}

bool sketch_save(const struct reading *reading, const struct people *people, const char *path,
                 struct error *error)
{
    struct bitmap sheet =
        reading->scan ? sketch_scan(reading->scan, people) : sketch_picture(reading->picture, people);
    bool ok = image_save_png(&sheet, path, error);
    bitmap_free(&sheet);
    return ok;
}
