/* A sound that loops for as long as its scene is on. */
#include "server/world/layer.h"

struct sound_settings {
    struct show_layer layer;
    const struct asset *file;
    float volume, pan;
};

#define S struct sound_settings
static const struct param PARAMS[] = {
    LAYER_NAME_PARAM(S),
    PARAM_SOUND(S, file, "file", "The sound."),
    PARAM_NUMBER(S, volume, "volume", "1", 0, 4, "", "Multiplies its level."),
    PARAM_NUMBER(S, pan, "pan", "0", -1, 1, "", "Where it is, from the left to the right."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    return show_layer_finish((struct show_layer *)element, show, 0, error);
}

static void dress(struct layer *layer)
{
    const struct sound_settings *s = layer_settings(layer);
    layer->loop = (struct cue){s->file->image.id, .gain = s->volume, s->pan, CUE_LOOP};
}

const struct layer_type LAYER_SOUND = {
    .schema = {.name = "sound",
               .help = "A sound that loops under its scene, and fades with it.",
               .size = sizeof(struct sound_settings),
               .params = PARAMS,
               .finish = finish},
    .dress = dress,
    LAYER_WITHOUT_STATE,
};
