#include "server/world/art/sprite_sheet.h"

#include "proto/base/maths.h"
#include "proto/base/random.h"
#include "proto/image/decode.h"
#include "server/world/art/fish.h"

enum { MAX_SHEET_SIDE_PX = 4096, MAX_CELL_PX = 1024, GUTTER_PX = 4 };

/* As shares of a swimmer's length: how far its tail beats, and how far that lies aside in the hardest turn.
 */
static const float BEAT = 0.075f, BEND = 0.17f;

int sprite_sheet_kinds(const struct sprite_sheet *sheet)
{
    return sheet->files.count ? (int)sheet->files.count : FISH_KINDS;
}

int sprite_sheet_columns(const struct sprite_sheet *sheet)
{
    return sheet->swimmer_px > 0 && sheet->frames == 1 ? SWIM_STROKES : sheet->frames;
}

static vec2 frame_proportions(const struct sprite_sheet *sheet, int kind)
{
    vec2 whole =
        sheet->files.count ? image_proportions(&sheet->files.items[kind]->image) : (vec2){1, FISH_WIDTH};
    return (vec2){whole.x / (float)sheet->frames, whole.y};
}

/* No more than twice as wide as it is drawn, so that filtering misses no pixel. */
static struct bitmap source_of(const struct sprite_sheet *sheet, int kind, int cell_px)
{
    if (sheet->files.count == 0)
        return fish_paint(kind, &sheet->palette, 2 * cell_px);
    const struct asset *file = sheet->files.items[kind];
    struct image image = file->image;
    struct bitmap pixels;
    if (!image_decode_file(&image, &pixels, &(struct error){""}))
        pixels = bitmap_resized(&file->preview, file->preview.width, file->preview.height);
    while (pixels.width > 2 * cell_px * sheet->frames)
        bitmap_reduce(&pixels, pixels.width - 1);
    return pixels;
}

struct pose {
    float beat, stroke, bend;
};

/* How far the spine lies aside, at a share of the way from the nose to the tail. A wave runs down it. */
static float spine_at(struct pose pose, float along)
{
    float behind = (along - 0.3f) / 0.7f;
    return pose.beat * (0.12f + 0.88f * along * along) * maths_sine((double)(0.9f * along - pose.stroke)) +
           pose.bend * behind * behind;
}

static void paint_cell(struct bitmap *sheet, struct rect cell, const struct bitmap *source, struct rect frame,
                       struct pose pose)
{
    for (int x = 0; x < (int)cell.width; x++) {
        float across = ((float)x + 0.5f) / cell.width;
        float spine = spine_at(pose, 1 - across);
        float slope = (spine - spine_at(pose, 1.01f - across)) / 0.01f;
        float cosine = 1 / sqrtf(1 + slope * slope);
        for (int y = 0; y < (int)cell.height; y++) {
            float aside = (((float)y + 0.5f - cell.height / 2) / cell.width - spine) * cosine;
            vec2 at = {(across + aside * slope * cosine) * frame.width,
                       aside * frame.width + frame.height / 2};
            if (at.x >= 0 && at.x <= frame.width && at.y > -1 && at.y < frame.height + 1)
                bitmap_sample(source, (vec2){frame.x + at.x, at.y},
                              bitmap_pixel(sheet, (int)cell.x + x, (int)cell.y + y));
        }
    }
}

static struct bitmap paint(const struct recipe *recipe)
{
    const struct sprite_sheet *sheet = recipe->subject;
    bool swims = sheet->swimmer_px > 0;
    int bends = swims ? SWIM_BENDS : 1;
    int columns = sprite_sheet_columns(sheet);
    int rows = sprite_sheet_kinds(sheet) * bends;
    float widest_px = 0;
    float tallest = 0;
    for (int kind = 0; kind < sprite_sheet_kinds(sheet); kind++) {
        vec2 size = frame_proportions(sheet, kind);
        widest_px = greater(widest_px, swims ? 1.6f * sheet->swimmer_px : size.x);
        tallest = greater(tallest, size.y / size.x + (swims ? 2 * BEND : 0));
    }
    float row_px = floorf(MAX_IMAGE_SIDE_PX / (float)rows);
    float width = floorf(clamp(lesser(widest_px, (row_px - GUTTER_PX) / tallest), 1,
                               lesser(MAX_CELL_PX, MAX_SHEET_SIDE_PX / (float)columns)));
    /* Even, or its middle would lie within a pixel, and blur the sprite. */
    float height = 2 * floorf(lesser(width * tallest + GUTTER_PX, row_px) / 2);

    struct bitmap picture = bitmap_make(columns * (int)width, rows * (int)height);
    struct bitmap source = {0};
    for (int row = 0; row < rows; row++) {
        if (row % bends == 0) {
            bitmap_free(&source);
            source = source_of(sheet, row / bends, (int)width);
        }
        float frame_px = (float)source.width / (float)sheet->frames;
        for (int column = 0; column < columns; column++)
            paint_cell(
                &picture, (struct rect){(float)column * width, (float)row * height, width, height}, &source,
                (struct rect){(float)(column % sheet->frames) * frame_px, 0, frame_px, (float)source.height},
                (struct pose){swims && sheet->frames == 1 ? BEAT : 0, (float)column / (float)columns,
                              swims ? BEND * (2 * (float)(row % bends) / (SWIM_BENDS - 1) - 1) : 0});
    }
    bitmap_free(&source);
    return picture;
}

struct recipe sprite_sheet_recipe(const struct sprite_sheet *sheet)
{
    uint64_t seed = (uint64_t)sheet->frames;
    for (size_t i = 0; i < sheet->files.count; i++)
        seed = hash_u64(seed, sheet->files.items[i]->image.id);
    return (struct recipe){paint, {sheet->swimmer_px, 0}, sheet->palette, seed, sheet};
}
