/* The artist's own shader, and our two filters. They are only looks: all that the engine does is to tell them
 * where the visitors are. */
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)SHADER_MAX_IMAGES < (int)LAYER_MAX_BATCHES, "each image needs a batch");

extern const struct embedded_file FILTERS[];

struct shader_settings {
    struct show_layer layer;
    struct shading shading;
};

/* By slot, so that each moves smoothly in the stream. */
struct audience {
    float x[MAX_NODES], y[MAX_NODES], level[MAX_NODES];
    float elders[MAX_NODES]; /* how many have been there for longer */
};

#define S struct shader_settings
#define INPUT(index, ...) PARAM_NUMBER(S, shading.values[index].number, __VA_ARGS__)
static const struct param SHADER_PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_TEXT(S, shading.path, "file", PARAM_REQUIRED, "ISF, or a Shadertoy's `mainImage`.", FIXED,
               .max = LONG_TEXT_BYTES),
    {0},
};
static const struct param BLOOM_PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    INPUT(0, "strength", "0.5", 0, 10, "", "How much light spills from what is bright."),
    INPUT(1, "reach", "0.6", 0, 1, "", "How far it spills."),
    INPUT(2, "threshold", "0.35", 0, 10, "", "What is darker than this does not spill."),
    INPUT(3, "exposure", "1", 0, 100, "", "Multiplies all the light first."),
    {0},
};
static const struct param TRAILS_PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    INPUT(0, "seconds", "1.5", 0.02, 60, "s", "How long a trail takes to fade away."),
    INPUT(1, "strength", "0.8", 0, 1, "", "How bright it starts, as a share of what left it."),
    {0},
};
static const struct child CHILDREN[] = {SHADING_INPUTS(S, shading), {0}};
#undef INPUT
#undef S

static bool finish_shader(struct element *element, struct show *show, int *line, struct error *error)
{
    struct shader_settings *s = (struct shader_settings *)element;
    return show_layer_finish(&s->layer, show, 0, error) &&
           shading_open(&s->shading, element, sizeof(struct layer_type), show, line, error);
}

static bool finish_filter(struct element *element, struct show *show, int *line, struct error *error)
{
    struct shader_settings *s = (struct shader_settings *)element;
    const struct embedded_file *file = FILTERS;
    while (strncmp(file->name, element->schema->name, strlen(element->schema->name)) != 0)
        file++;
    shading_open_built_in(&s->shading, file, show);
    return show_layer_finish(&s->layer, show, 0, error);
}

static void create(struct layer *layer)
{
    layer->state = layer_array(layer, 1, struct audience);
}

static void dress(struct layer *layer)
{
    const struct shader_settings *s = layer_settings(layer);
    const struct audience *audience = layer->state;
    struct style style = {s->shading.is_filter ? SHAPE_FILTER : SHAPE_GENERATOR, .picture = s->layer.region,
                          .owner = (uint32_t)hash_bytes(0, s->layer.name, strlen(s->layer.name))};
    struct points visitors = {MAX_NODES, audience->x, audience->y, audience->level,
                              .frame = audience->elders};
    struct batch batches[LAYER_MAX_BATCHES];
    size_t count = shading_draw(&s->shading, style, visitors, batches);
    for (size_t i = 0; i < count; i++)
        layer_draw(layer, batches[i]);
}

/* Ghosts' numbers count downwards. */
static void step(struct layer *layer, const struct step *step)
{
    struct audience *audience = layer->state;
    const struct visitor *first = step->visitors->items;
    const struct visitor *end = first + step->visitors->count;
    memset(audience->level, 0, sizeof audience->level);
    for (const struct visitor *v = first; v < end; v++) {
        audience->x[v->slot] = v->position_px.x;
        audience->y[v->slot] = v->position_px.y;
        audience->level[v->slot] = 1;
        audience->elders[v->slot] = 0;
        for (const struct visitor *other = first; other < end; other++)
            audience->elders[v->slot] += llabs(other->number) < llabs(v->number) ? 1 : 0;
    }
}

/* Each step says anew where everybody is. */
#define SHADER_LAYER(...)                                       \
    {                                                           \
        {__VA_ARGS__}, create, dress, step, LAYER_WITHOUT_STATE \
    }

const struct layer_type LAYER_SHADER = SHADER_LAYER(
    "shader",
    "A shader of your own, drawn on the GPU. One that has an `inputImage` filters all that lies behind it.",
    sizeof(struct shader_settings), SHADER_PARAMS, CHILDREN, finish_shader);
const struct layer_type LAYER_BLOOM = SHADER_LAYER(
    "bloom",
    "A glow round all that is bright behind it, and a gentle roll-off where light piles up. It needs a GPU.",
    sizeof(struct shader_settings), BLOOM_PARAMS, NULL, finish_filter);
const struct layer_type LAYER_TRAILS =
    SHADER_LAYER("trails", "Whatever is bright behind it leaves a fading trail. It needs a GPU.",
                 sizeof(struct shader_settings), TRAILS_PARAMS, NULL, finish_filter);
