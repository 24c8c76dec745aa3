#include "server/world/placement.h"

#include "server/assets/wording.h"

#include <stdlib.h>

/* The rows of a lattice of equal triangles are this much closer than its columns. */
static const float ROW_SHARE = 0.8660254f;

enum { LEAST_WHITE = 216, LETTERING_SIDE_PX = 760 };

const struct schema OBJECT_SCHEMA = {
    .name = "object",
    .help = "One object, placed by hand.",
    .size = sizeof(struct listed_object),
    .params = (const struct param[]){PLACED_PARAMS(struct listed_object), {0}},
};

/* What the objects are placed on. */
struct figure {
    const struct bitmap *pixels; /* NULL for all of the region */
    bool is_on_white;
};

static const struct asset *picture_of(const struct placement *placement)
{
    return placement->lettering ? placement->lettering : placement->shape;
}

static bool is_white(const uint8_t *pixel)
{
    return pixel[0] >= LEAST_WHITE && pixel[1] >= LEAST_WHITE && pixel[2] >= LEAST_WHITE && pixel[3] == 255;
}

/* A logo may touch the edge here and there. A blank picture is a shape too. */
static bool is_on_white(const struct bitmap *picture)
{
    int white = 0;
    for (int x = 0; x < picture->width; x++)
        white +=
            is_white(bitmap_pixel(picture, x, 0)) + is_white(bitmap_pixel(picture, x, picture->height - 1));
    for (int y = 0; y < picture->height; y++)
        white +=
            is_white(bitmap_pixel(picture, 0, y)) + is_white(bitmap_pixel(picture, picture->width - 1, y));
    for (size_t at = 0; at < bitmap_size(picture) && 2 * white > 3 * (picture->width + picture->height);
         at += 4)
        if (!is_white(picture->pixels + at))
            return true;
    return false;
}

static struct figure figure_of(const struct placement *placement)
{
    const struct asset *picture = picture_of(placement);
    return picture ? (struct figure){&picture->preview, is_on_white(&picture->preview)} : (struct figure){0};
}

static bool is_part_of(struct figure figure, const uint8_t *pixel)
{
    return pixel[3] >= 128 && !(figure.is_on_white && is_white(pixel));
}

static const uint8_t *pixel_at(const struct bitmap *shape, vec2 share)
{
    return bitmap_pixel(shape, (int)lesser(share.x * (float)shape->width, (float)shape->width - 1),
                        (int)lesser(share.y * (float)shape->height, (float)shape->height - 1));
}

/* Returns how many there are. `pixels` may be NULL. */
static size_t list_pixels(struct figure figure, uint32_t *pixels)
{
    const struct bitmap *shape = figure.pixels;
    size_t count = 0;
    for (uint32_t pixel = 0; pixel < bitmap_size(shape) / 4; pixel++) {
        if (pixels)
            pixels[count] = pixel;
        count += is_part_of(figure, shape->pixels + 4 * (size_t)pixel);
    }
    return count;
}

static struct rect area_of(const struct placement *placement, struct rect region)
{
    return picture_of(placement) ? rect_fit(region, image_proportions(&picture_of(placement)->image))
                                 : region;
}

float placement_spacing_px(const struct placement *placement, struct rect region)
{
    struct rect area = area_of(placement, region);
    float filled = area.width * area.height;
    struct figure figure = figure_of(placement);
    if (figure.pixels)
        filled *= (float)list_pixels(figure, NULL) / (float)(figure.pixels->width * figure.pixels->height);
    return sqrtf(filled / ROW_SHARE / (float)placement->count);
}

/* Returns how many points there are. `out` may be NULL. */
static size_t lay_lattice(const struct placement *placement, struct rect region, struct placed *out)
{
    struct figure figure = figure_of(placement);
    const struct bitmap *shape = figure.pixels;
    struct rect area = area_of(placement, region);
    /* A sparse shape would otherwise have an endless lattice searched. */
    float spacing =
        greater(placement_spacing_px(placement, region), sqrtf(area.width * area.height / MAX_SHOW_OBJECTS));
    int rows = (int)clamp(roundf(area.height / spacing / ROW_SHARE), 1,
                          shape ? MAX_SHOW_OBJECTS : (float)placement->count);
    int columns =
        (int)greater(shape ? area.width / spacing : (float)placement->count / (float)rows + 0.5f, 1);

    size_t count = 0;
    for (int row = 0; row < rows; row++) {
        bool is_offset = row % 2 == 1 && columns > 1;
        for (int column = 0; column < columns - is_offset; column++) {
            vec2 share = {((float)column + (is_offset ? 1 : 0.5f)) / (float)columns,
                          ((float)row + 0.5f) / (float)rows};
            const uint8_t *pixel = shape ? pixel_at(shape, share) : NULL;
            if (pixel && !is_part_of(figure, pixel))
                continue;
            if (out)
                out[count] = (struct placed){rect_at(area, share.x, share.y),
                                             .color = color_unpack(pixel ? load_u32(pixel) : 0)};
            count++;
        }
    }
    return count;
}

static void scatter_on_shape(const struct placement *placement, struct layer *layer, struct placed *out)
{
    struct figure figure = figure_of(placement);
    const struct bitmap *shape = figure.pixels;
    struct rect area = area_of(placement, layer->settings->region);
    uint32_t *pixels = memory_zeroed(bitmap_size(shape) / 4, sizeof *pixels);
    uint32_t opaque = (uint32_t)list_pixels(figure, pixels);
    for (size_t i = 0; i < layer->settings->object_count; i++) {
        div_t pixel = div((int)pixels[random_below(&layer->random, opaque)], shape->width);
        vec2 at = random_point(&layer->random, (struct rect){(float)pixel.rem, (float)pixel.quot, 1, 1});
        out[i].at = rect_at(area, at.x / (float)shape->width, at.y / (float)shape->height);
        out[i].color = bitmap_get(shape, pixel.rem, pixel.quot);
    }
    free(pixels);
}

bool placement_check(const struct element *child, vec2 at, struct rect region, int *line, struct error *error)
{
    if (rect_contains(region, at))
        return true;
    *line = child->line;
    return error_set(error, "<%s> reaches %g %g, outside its layer's region", child->schema->name,
                     (double)at.x, (double)at.y);
}

static const struct placed *listed_at(const struct placement *placement, size_t i)
{
    return &((const struct listed_object *)placement->listed.items[i])->placed;
}

void placement_keep_density(struct placement *placement, const struct show_layer *layer,
                            const struct show *show)
{
    const float most_times = 8;
    struct rect region = show_layer_region(layer, show);
    float share = lesser(region.width * region.height / (1920 * 1080), most_times);
    if (!schema_is_given(&layer->element, "count"))
        placement->count = (int)ceilf((float)placement->count * share);
}

bool placement_spell(struct placement *placement, struct show_layer *layer, struct show *show,
                     struct error *error)
{
    if (!*placement->text)
        return true;
    if (placement->shape)
        return error_set(error, "<%s> takes a shape or a text, but not both", layer->element.schema->name);
    struct rect region = show_layer_region(layer, show);
    struct rect box = rect_fit((struct rect){0, 0, LETTERING_SIDE_PX, LETTERING_SIDE_PX},
                               (vec2){region.width, region.height});
    struct wording wording = {
        placement->text,        placement->font,     .size_px = 2 + (int)(lesser(box.width, box.height) / 2),
        2 + (int)box.width,     2 + (int)box.height, .align = ALIGN_CENTER,
        color_pack(COLOR_WHITE)};
    bool ok = wording_order(&wording, &show->assets, &placement->lettering, error);
    /* Words that show nothing are no reason to refuse an operator's edit. */
    if (placement->lettering && placement_spacing_px(placement, region) == 0)
        placement->lettering = NULL;
    layer->made_from = hash_u64(layer->made_from, placement->lettering ? placement->lettering->image.id : 0);
    return ok;
}

bool placement_has_colors(const struct placement *placement)
{
    bool has_colors = placement->shape != NULL;
    for (size_t i = 0; i < placement->listed.count; i++)
        has_colors |= listed_at(placement, i)->color.a > 0;
    return has_colors;
}

/* Searching a shape takes milliseconds, and every edit reads the whole show again. */
static size_t count_objects(const struct placement *placement, struct show_layer *layer,
                            const struct show *show)
{
    struct rect region = show_layer_region(layer, show);
    const uint64_t causes[] = {picture_of(placement) ? picture_of(placement)->image.id : 0, placement->place,
                               (uint64_t)placement->count};
    layer->count_origin = hash_bytes(hash_bytes(0, causes, sizeof causes), &region, sizeof region);
    size_t known = show_recall_count(show, layer->count_origin);
    if (known > 0 || placement_spacing_px(placement, region) == 0)
        return known;
    return placement->place == PLACE_LATTICE ? lay_lattice(placement, region, NULL)
                                             : (size_t)placement->count;
}

bool placement_finish(const struct placement *placement, struct show_layer *layer, const struct show *show,
                      int *line, struct error *error)
{
    struct rect region = show_layer_region(layer, show);
    size_t count = placement->listed.count;
    for (size_t i = 0; i < count; i++)
        if (!placement_check(placement->listed.items[i], listed_at(placement, i)->at, region, line, error))
            return false;
    if (count == 0)
        count = count_objects(placement, layer, show);
    if (count == 0)
        return error_set(error, "<%s>: none of its objects falls on an opaque pixel of its shape",
                         layer->element.schema->name);
    return show_layer_finish(layer, show, (double)count, error);
}

struct placed *placement_make(const struct placement *placement, struct layer *layer)
{
    size_t count = layer->settings->object_count;
    struct placed *placed = memory_zeroed(count, sizeof *placed);
    if (placement->listed.count > 0) {
        for (size_t i = 0; i < count; i++)
            placed[i] = *listed_at(placement, i);
    } else if (placement->place == PLACE_LATTICE) {
        lay_lattice(placement, layer->settings->region, placed);
    } else if (picture_of(placement)) {
        scatter_on_shape(placement, layer, placed);
    } else {
        for (size_t i = 0; i < count; i++)
            placed[i].at = random_point(&layer->random, layer->settings->region);
    }
    return placed;
}

struct batch placement_make_objects(const struct placement *placement, struct layer *layer,
                                    struct objects *objects, float size_px,
                                    struct placed (*own_look)(struct layer *layer, vec2 at))
{
    size_t count = layer->settings->object_count;
    struct placed *placed = placement_make(placement, layer);
    vec2 *homes = memory_zeroed(count, sizeof *homes);
    for (size_t i = 0; i < count; i++)
        homes[i] = placed[i].at;
    *objects = objects_make(&layer->arena, homes, count);
    free(homes);

    float *scale = arena_array(&layer->arena, count, sizeof *scale);
    uint32_t *color = arena_array(&layer->arena, count, sizeof *color);
    for (size_t i = 0; i < count; i++) {
        struct placed given = placed[objects->index[i]];
        struct placed own = own_look(layer, given.at);
        /* A picture is drawn in even dots. */
        given = placed_or(given, picture_of(placement) ? size_px : own.size_px, own.color);
        scale[i] = given.size_px / size_px;
        color[i] = color_pack(given.color);
    }
    free(placed);

    struct batch batch = layer_adopt_objects(layer, objects);
    batch.scale = scale;
    batch.color = color;
    return batch;
}
