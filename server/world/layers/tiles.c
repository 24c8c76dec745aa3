/* Pieces of a picture on springs. Visitors part them; they turn, catch the light, and settle back. */
#include "proto/base/maths.h"
#include "server/world/art/strata.h"
#include "server/world/layer.h"
#include "server/world/scoot.h"

#include <stdlib.h>

struct tiles_settings {
    struct show_layer layer;
    const struct asset *image;
    int columns, rows;
    float gap;
    struct scoot_settings scoot;
    float spring_per_s2, damping_per_s, max_speed_px_s;
    float turn, glint, shrink;
};

struct tiles {
    struct objects objects;
    struct batch batch;
};

static const struct param PARAMS[] = {
    LAYER_PARAMS(struct tiles_settings, "#0a1140 #123c7a #0f8a9d #7fd6c2 #fbeec1 #f7b25b #e8553f #7a1748",
                 "normal", "The colours of the generated picture."),
    PARAM_IMAGE(struct tiles_settings, image, "image",
                "The picture, cropped to fill the region. Without one, one is generated.", REBUILDS, OR_FILM),
    PARAM_INTEGER(struct tiles_settings, columns, "columns", "0", 0, MAX_SCENE_OBJECTS, "",
                  "Tiles across. 0 makes them square, and 20 px if rows is 0 too.", REBUILDS),
    PARAM_INTEGER(struct tiles_settings, rows, "rows", "0", 0, MAX_SCENE_OBJECTS, "",
                  "Tiles down. 0 as for columns.", REBUILDS),
    PARAM_NUMBER(struct tiles_settings, gap, "gap", "0", 0, 0.9, "",
                 "The share of each cell left open at rest."),
    SCOOT_PARAMS(struct tiles_settings, "push", "420", "160"),
    PARAM_NUMBER(struct tiles_settings, spring_per_s2, "spring", "6", 0, 3600, "1/s²",
                 "How hard a tile is pulled home.", .why_max = SPRING_LIMIT),
    PARAM_NUMBER(struct tiles_settings, damping_per_s, "damping", "3", 0, 1000, "1/s",
                 "The rate at which speed decays."),
    PARAM_NUMBER(struct tiles_settings, max_speed_px_s, "max-speed", "900", 1, 100000, "px/s",
                 "No tile moves faster."),
    PARAM_NUMBER(struct tiles_settings, turn, "turn", "0.3", 0, 10, "turns",
                 "How far a disturbed tile may turn."),
    PARAM_NUMBER(struct tiles_settings, glint, "glint", "0.7", 0, 1, "",
                 "How brightly a turning tile catches the light."),
    PARAM_NUMBER(struct tiles_settings, shrink, "shrink", "0.5", 0, 1, "",
                 "The share of its size that a disturbed tile loses."),
    {0},
};

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct tiles_settings *s = (struct tiles_settings *)element;
    struct rect region = show_layer_region(&s->layer, show);
    float side_px = greater(20, sqrtf(region.width * region.height / 50000));
    if (s->columns || s->rows)
        side_px = s->columns ? region.width / (float)s->columns : region.height / (float)s->rows;
    if (!s->columns)
        s->columns = (int)clamp(roundf(region.width / side_px), 1, MAX_SCENE_OBJECTS);
    if (!s->rows)
        s->rows = (int)clamp(roundf(region.height / side_px), 1, MAX_SCENE_OBJECTS);
    return show_layer_finish(&s->layer, show, (double)s->columns * s->rows, error);
}

static vec2 cell_px(const struct tiles_settings *s)
{
    return (vec2){s->layer.region.width / (float)s->columns, s->layer.region.height / (float)s->rows};
}

static void create(struct layer *layer)
{
    const struct tiles_settings *s = layer_settings(layer);
    struct rect region = s->layer.region;
    struct tiles *tiles = layer->state = arena_array(&layer->arena, 1, sizeof *tiles);

    vec2 *homes = memory_zeroed(s->layer.object_count, sizeof *homes);
    vec2 *home = homes;
    for (int row = 0; row < s->rows; row++)
        for (int column = 0; column < s->columns; column++)
            *home++ = (vec2){region.x + ((float)column + 0.5f) * cell_px(s).x,
                             region.y + ((float)row + 0.5f) * cell_px(s).y};
    tiles->objects = objects_make(&layer->arena, homes, s->layer.object_count);
    free(homes);

    vec2 size = {region.width, region.height};
    tiles->batch = layer_adopt_objects(layer, &tiles->objects);
    if (!s->image)
        tiles->batch.image = layer_picture(
            layer, (struct recipe){strata_paint, size, s->layer.palette, random_next(&layer->random)});
}

static struct rect picture_of(const struct tiles_settings *s)
{
    if (!s->image || s->image->image.encoding == IMAGE_FILM)
        return s->layer.region;
    struct rect cover = rect_cover(s->layer.region, image_proportions(&s->image->image));
    return rect_around(rect_centre(s->layer.region), asset_limit_size((vec2){cover.width, cover.height}));
}

static void dress(struct layer *layer)
{
    const struct tiles_settings *s = layer_settings(layer);
    struct tiles *tiles = layer->state;
    layer->range_px = s->scoot.range_px;
    if (s->image)
        tiles->batch.image = &s->image->image;
    tiles->batch.style = (struct style){
        .brush = BRUSH_PIECE,
        .size_px = vec2_scale(cell_px(s), 1 - s->gap),
        .picture = picture_of(s),
        .stir_distance_px = 0.45f * s->scoot.range_px,
        .swell = -s->shrink,
        .turn = s->turn,
        .glint = s->glint,
        .fit = s->image && s->image->image.encoding == IMAGE_FILM ? FIT_COVER : FIT_STRETCH,
    };
    layer_draw(layer, tiles->batch);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct tiles_settings *s = layer_settings(layer);
    struct tiles *tiles = layer->state;
    struct physics physics = {
        .strength = scoot_strength(&s->scoot),
        .spring_per_s2 = s->spring_per_s2,
        .kept_per_tick = kept_per_tick(s->damping_per_s),
        .max_speed_px_s = s->max_speed_px_s,
        .walls = layer->stage,
    };
    step->kernels->step_springs(&tiles->objects, step->grid, &physics);
    layer_clear_bodies(
        step, &tiles->objects,
        (struct yielding){physics.walls, true, s->spring_per_s2 > 0 ? BODY_SLACK_PX : INFINITY});
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct tiles *tiles = layer->state;
    objects_archive(&tiles->objects, archive);
}

const struct layer_type LAYER_TILES = {
    .schema = {.name = "tiles",
               .help =
                   "Pieces of a picture on springs. Visitors part them; they turn, glint and settle back.",
               .size = sizeof(struct tiles_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
