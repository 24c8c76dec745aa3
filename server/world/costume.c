#include "server/world/costume.h"

#include "proto/base/maths.h"

/* A tumbling sprite rolls once in this distance, and drifts round by itself as well. */
static const float ROLL_PX = 700, DRIFT_TURNS_PER_S = 0.06f;

bool costume_finish(struct costume_settings *settings, struct show_layer *layer, struct show *show,
                    struct error *error)
{
    const struct asset *sprite = settings->sprite;
    if (!sprite)
        return true;
    settings->files = assets_unfold(&show->assets, sprite, &show->arena);
    if (settings->files.count == 0)
        return error_set(error, "<%s>: %s", layer->element.schema->name, sprite->caveat.text);
    if (settings->files.count > MAX_SPRITE_FILES)
        return error_set(error, "<%s>: %s is %zu pictures, past the limit of %d sprites",
                         layer->element.schema->name, sprite->name, settings->files.count, MAX_SPRITE_FILES);
    schema_assume(&layer->element, "palette", "#fff");
    schema_assume(&layer->element, "blend", "normal");
    layer->made_from = hash_u64(layer->made_from, settings->files.count > 1 ? sprite->image.id : 1);
    return true;
}

float costume_scale(const struct costume_settings *settings, float luck)
{
    return 1 + greater(settings->spread, 0) * (2 * luck - 1);
}

struct costume costume_make(const struct costume_settings *settings, struct layer *layer)
{
    if (!settings->sprite)
        return (struct costume){0};
    size_t count = layer->settings->object_count;
    struct costume costume = {NULL, layer_array(layer, count, float), layer_array(layer, count, float),
                              layer->random.state};
    if (settings->files.count > 1)
        costume.sheet = layer_picture(
            layer, sprite_sheet_recipe(&(struct sprite_sheet){settings->files, settings->frames}));
    return costume;
}

void costume_dress(const struct costume *costume, const struct costume_settings *settings,
                   struct batch *batch)
{
    if (!settings->sprite)
        return;
    struct style *style = &batch->style;
    batch_use_sprite(batch, settings->files.items[0]);
    batch->image = costume->sheet ? costume->sheet : batch->image;
    style->frames_across = (uint32_t)settings->frames;
    style->frames_down = (uint32_t)settings->files.count;
    vec2 whole = image_proportions(batch->image);
    style->size_px.y =
        style->size_px.x * (whole.y / (float)style->frames_down) / (whole.x / (float)style->frames_across);
    style->size_px = asset_limit_size(style->size_px);
    if (style->frames_across * style->frames_down > 1)
        batch->points.frame = costume->frame;
    /* A streak turns it to its heading. */
    style->streak_s = settings->facing == FACING_HEADING ? style->streak_s : 0;
    if (settings->facing != FACING_UPRIGHT && style->streak_s == 0)
        batch->points.angle = costume->angle;
}

void costume_step(const struct costume *costume, const struct costume_settings *settings,
                  const struct objects *objects, bool heads_from_home, double time_s)
{
    for (size_t i = 0; settings->sprite && i < objects->count; i++) {
        uint64_t own = hash_u64(costume->seed, objects->index[i]);
        float luck = hash_to_unit(own);
        uint64_t frames = (uint64_t)settings->frames;
        uint64_t frame =
            (uint64_t)(time_s * (double)settings->frames_per_s + (double)luck * (double)frames) % frames;
        costume->frame[i] = (float)(objects->index[i] % settings->files.count * frames + frame);

        vec2 way = heads_from_home
                       ? (vec2){objects->x[i] - objects->home_x[i], objects->y[i] - objects->home_y[i]}
                       : (vec2){objects->vx[i], objects->vy[i]};
        if (settings->facing == FACING_HEADING) {
            costume->angle[i] = maths_turns(way) * smoothstep(0, 4, vec2_length(way));
        } else if (settings->facing == FACING_TUMBLE) {
            double drift = heads_from_home ? 0 : time_s * (double)DRIFT_TURNS_PER_S;
            double turns = (double)luck + (double)(2 * hash_to_unit(own << 24) - 1) *
                                              (drift + (double)((objects->x[i] + objects->y[i]) / ROLL_PX));
            costume->angle[i] = (float)(turns - floor(turns));
        }
    }
}
