/* A soft light on each visitor, which fades in and out. */
#include "server/world/marks.h"

struct halos_settings {
    struct show_layer layer;
    const struct asset *sprite;
    float size_px, core, fade_s;
};

struct halos {
    struct marks marks;
    int64_t *owners; /* the visitor whom each follows, or last followed */
};

#define S struct halos_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#ff9d5c70 #ff6f9170 #ffd08a70", "add", "Each visitor takes a colour from it."),
    SPRITE_PARAM(S),
    PARAM_NUMBER(S, size_px, "size", "220", 1, 8192, "px", "The size of a halo."),
    PARAM_NUMBER(S, core, "core", "0.16", 0, 1, "", "The size of its bright centre, as a share."),
    PARAM_NUMBER(S, fade_s, "fade", "0.5", 0.02, 60, "s", "How long it takes to come and go."),
    {0},
};
#undef S

/* There are spare halos, so that a newcomer does not snatch one that is still fading. */
static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    if (((struct halos_settings *)element)->sprite)
        schema_assume(element, "palette", "#fff");
    int visitors = show->nodes.max > show->idle.ghosts ? show->nodes.max : show->idle.ghosts;
    return show_layer_finish((struct show_layer *)element, show, 2 * visitors, error);
}

static void create(struct layer *layer)
{
    struct halos *halos = layer->state = arena_array(&layer->arena, 1, sizeof *halos);
    halos->marks = marks_make(layer, layer->settings->object_count);
    halos->owners = layer_array(layer, halos->marks.count, *halos->owners);
    layer->objects = marks_points(&halos->marks);
    for (size_t i = 0; i < halos->marks.count; i++) {
        halos->marks.level[i] = 0;
        halos->marks.color[i] =
            color_pack(palette_at(&layer->settings->palette, random_between(&layer->random, 0, 1)));
    }
}

static void dress(struct layer *layer)
{
    const struct halos_settings *s = layer_settings(layer);
    const struct halos *halos = layer->state;
    struct batch batch =
        marks_batch(&halos->marks,
                    (struct style){.brush = BRUSH_GLOW, .size_px = {s->size_px, s->size_px}, .jump_px = 60});
    batch_use_sprite(&batch, s->sprite);
    layer_draw(layer, batch);
    if (s->sprite || s->core == 0)
        return;
    batch.style.size_px = vec2_scale(batch.style.size_px, s->core);
    batch.color = NULL;
    batch.style.ramp = tint(color_fade(color_mix(s->layer.palette.colors[0], COLOR_WHITE, 0.7f), 0.9f));
    layer_draw(layer, batch);
}

/* The visitor's own, or else the faintest that nobody has claimed in this tick. */
static size_t halo_for(const struct halos *halos, const bool *is_claimed, int64_t visitor)
{
    size_t faintest = SIZE_MAX;
    for (size_t i = 0; i < halos->marks.count; i++) {
        if (halos->owners[i] == visitor)
            return i;
        if (!is_claimed[i] && (faintest == SIZE_MAX || halos->marks.level[i] < halos->marks.level[faintest]))
            faintest = i;
    }
    return faintest;
}

static void step(struct layer *layer, const struct step *step)
{
    const struct halos_settings *s = layer_settings(layer);
    struct halos *halos = layer->state;
    bool is_claimed[2 * MAX_NODES] = {0};
    for (size_t v = 0; v < step->visitors->count; v++) {
        const struct visitor *visitor = &step->visitors->items[v];
        size_t i = rect_contains(s->layer.region, visitor->position_px)
                       ? halo_for(halos, is_claimed, visitor->number)
                       : SIZE_MAX;
        if (i == SIZE_MAX)
            continue;
        is_claimed[i] = true;
        halos->owners[i] = visitor->number;
        marks_move(&halos->marks, i, visitor->position_px);
    }
    for (size_t i = 0; i < halos->marks.count; i++)
        halos->marks.level[i] = approach(halos->marks.level[i], is_claimed[i], TICK_S / s->fade_s);
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    const struct halos *halos = layer->state;
    marks_archive(&halos->marks, archive);
    archive_array(archive, halos->owners, halos->marks.count);
}

const struct layer_type LAYER_HALOS = {
    .schema = {.name = "halos",
               .help = "A soft light on each visitor.",
               .size = sizeof(struct halos_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
