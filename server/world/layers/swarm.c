/* Free glowing particles on a drifting current.
 *
 * Each block of neighbours lives for a while, fades, and is born again where it began. That draws the swarm
 * out into wisps, keeps it from piling up anywhere, and keeps the blocks compact for the proximity grid. */
#include "server/world/costume.h"
#include "server/world/placement.h"
#include "server/world/scoot.h"

enum walls { WALLS_BOUNCE, WALLS_WRAP };

struct swarm_settings {
    struct show_layer layer;
    struct placement placement;
    struct costume_settings costume;
    float size_px, streak_s, hot_px_s;
    struct scoot_settings scoot;
    float drag_per_s, max_speed_px_s, spring_per_s2;
    float current_px_s, life_s;
    vec2 drift_px_s;
    enum walls walls;
};

struct swarm {
    struct objects objects;
    struct batch batch;
    struct costume costume;
    float *level;
    float *eddy_x, *eddy_y;
    uint64_t seed;
};

#define S struct swarm_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#6a35f0c0 #2a62ff90 #18b0f078 #8cf0d070 #ffb050a0 #ff4a50d0", "add",
                 "Colour by speed, from still to hot."),
    PLACEMENT_PARAMS(S, "random", "32000", MAX_SCENE_OBJECTS),
    LETTERING_PARAMS(S),
    COSTUME_PARAMS(S, OR_FILM),
    FACING_PARAMS(S, "heading"),
    PARAM_NUMBER(S, size_px, "size", "5", 0.5, 2000, "px", "The size of a typical particle.", REBUILDS),
    PARAM_NUMBER(S, streak_s, "streak", "0.42", 0, 2, "s",
                 "How much of its path a particle is drawn out over."),
    PARAM_NUMBER(S, hot_px_s, "hot", "240", 1, 100000, "px/s",
                 "The speed that takes the palette's last colour."),
    SCOOT_PARAMS(S, "push", "190", "105"),
    PARAM_NUMBER(S, drag_per_s, "drag", "2.2", 0, 1000, "1/s",
                 "The rate at which a particle falls in with the current."),
    PARAM_NUMBER(S, max_speed_px_s, "max-speed", "520", 1, 100000, "px/s", "No particle moves faster."),
    PARAM_NUMBER(S, current_px_s, "current", "105", 0, 10000, "px/s",
                 "The speed of the slowly changing eddies."),
    PARAM_PAIR(S, drift_px_s, "drift", "0 0", -10000, 10000, "px/s",
               "A steady wind, best with walls that wrap."),
    PARAM_CHOICE(S, walls, "walls", "bounce", "bounce|wrap", "What happens at the edge of the region."),
    PARAM_NUMBER(S, life_s, "life", "8", 0, 3600, "s",
                 "How long until a particle fades and starts again. 0 for never."),
    PARAM_NUMBER(S, spring_per_s2, "spring", "0", 0, 3600, "1/s²",
                 "How hard a particle is pulled back to where it started.", .why_max = SPRING_LIMIT),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct swarm_settings *s = (struct swarm_settings *)element;
    if (!costume_finish(&s->costume, &s->layer, show, error) ||
        !placement_spell(&s->placement, &s->layer, show, error))
        return false;
    if (*s->placement.text && !s->costume.sprite)
        schema_assume(element, "palette", "#7fb4ffc0 #8cf0d0c0 #ffd080d0 #ff6a50e0");
    if (placement_has_colors(&s->placement))
        schema_assume(element, "palette", "#fff");
    /* Artwork is neither drawn out nor faded. */
    if (s->costume.sprite) {
        schema_assume(element, "streak", "0");
        schema_assume(element, "life", "0");
    }
    /* A logo should hold together until somebody scatters it. */
    if (s->placement.shape || *s->placement.text) {
        schema_assume(element, "spring", "2.5");
        schema_assume(element, "current", "6");
        schema_assume(element, "life", "0");
    }
    placement_keep_density(&s->placement, &s->layer, show);
    return placement_finish(&s->placement, &s->layer, show, line, error);
}

/* Mostly dust, with a few sparks. */
static struct placed own_look(struct layer *layer, vec2 at)
{
    const struct swarm_settings *s = layer_settings(layer);
    float luck = random_between(&layer->random, 0, 1);
    float spark = smoothstep(0.96f, 1, luck);
    bool is_dust = !s->costume.sprite && s->costume.spread == VALUE_AUTO;
    return (struct placed){
        at, s->size_px * (is_dust ? 0.7f + 0.5f * luck + 1.1f * spark : costume_scale(&s->costume, luck)),
        color_fade(COLOR_WHITE, s->costume.sprite ? 1 : 0.45f + 0.55f * luck)};
}

static void create(struct layer *layer)
{
    const struct swarm_settings *s = layer_settings(layer);
    struct swarm *swarm = layer->state = arena_array(&layer->arena, 1, sizeof *swarm);
    swarm->seed = random_next(&layer->random);
    swarm->batch = placement_make_objects(&s->placement, layer, &swarm->objects, s->size_px, own_look);
    swarm->costume = costume_make(&s->costume, layer);
    swarm->batch.home_x = swarm->batch.home_y = NULL;
    size_t padded = swarm->objects.block_count * BLOCK_SIZE;
    swarm->batch.points.level = swarm->level = layer_array(layer, padded, float);
    swarm->eddy_x = layer_array(layer, padded, float);
    swarm->eddy_y = layer_array(layer, padded, float);
}

static void dress(struct layer *layer)
{
    const struct swarm_settings *s = layer_settings(layer);
    struct swarm *swarm = layer->state;
    layer->range_px = s->scoot.range_px;
    swarm->batch.style = (struct style){
        .brush = BRUSH_GLOW,
        .size_px = {s->size_px, s->size_px},
        .jump_px = s->max_speed_px_s * TICK_S + 1,
        .stir_speed_px_s = s->hot_px_s,
        .ramp = s->layer.palette,
        .streak_s = s->streak_s,
    };
    struct batch batch = swarm->batch;
    costume_dress(&swarm->costume, &s->costume, &batch);
    layer_draw(layer, batch);
}

static struct current current_now(const struct swarm_settings *s, double time_s)
{
    /* Eddies across the region's shorter and longer side (per unit of its length), and a period for each. */
    static const struct {
        float short_side, long_side, period_s, share;
    } modes[CURRENT_EDDIES] = {{1, 1.2f, 67, 0.9f}, {2, 1.7f, 41, 0.8f}, {3, 4, 29, 0.55f}};

    struct current current = {.drift_px_s = s->drift_px_s, .wraps = s->walls == WALLS_WRAP};
    struct rect region = s->layer.region;
    bool is_wide = region.width >= region.height;
    float length = is_wide ? region.width / region.height : region.height / region.width;
    for (int i = 0; i < CURRENT_EDDIES; i++) {
        float along = roundf(modes[i].long_side * length);
        vec2 turns = {(is_wide ? along : modes[i].short_side) / (2 * region.width),
                      (is_wide ? modes[i].short_side : along) / (2 * region.height)};
        float speed = s->current_px_s * modes[i].share * 1.6f *
                      maths_sine(time_s / (double)modes[i].period_s + 0.13 + 0.24 * i);
        current.eddies[i] = (struct eddies){turns, vec2_scale(vec2_perpendicular(vec2_unit(turns)), speed)};
    }
    return current;
}

static void age(struct swarm *swarm, float life_s, int64_t tick)
{
    struct objects *o = &swarm->objects;
    uint64_t life = life_s > 0 ? (uint64_t)greater(life_s * TICKS_PER_SECOND, 4) : 0;
    for (size_t block = 0; block < o->block_count; block++) {
        uint64_t age = life ? ((uint64_t)tick + (hash_u64(swarm->seed, block) >> 32)) % life : 1;
        float level = life ? lesser(5 * (float)(age < life / 2 ? age : life - 1 - age) / (float)life, 1) : 1;
        size_t first = block * BLOCK_SIZE;
        if (level != swarm->level[first])
            for (size_t i = first; i < first + BLOCK_SIZE; i++)
                swarm->level[i] = level;
        if (age == 0)
            objects_send_home(o, block);
    }
}

static void step(struct layer *layer, const struct step *step)
{
    const struct swarm_settings *s = layer_settings(layer);
    struct swarm *swarm = layer->state;
    struct physics physics = {
        .strength = scoot_strength(&s->scoot),
        .spring_per_s2 = s->spring_per_s2,
        .kept_per_tick = kept_per_tick(s->drag_per_s),
        .max_speed_px_s = s->max_speed_px_s,
        .walls = s->layer.region,
    };
    struct current current = current_now(s, step_time_s(step));
    current.sampled_x = swarm->eddy_x;
    current.sampled_y = swarm->eddy_y;
    current.turn = (uint64_t)step->tick % CURRENT_SAMPLE_TICKS;
    age(swarm, s->life_s, step->tick);
    step->kernels->step_swarm(&swarm->objects, step->grid, &physics, &current);
    layer_clear_bodies(
        step, &swarm->objects,
        (struct yielding){physics.walls, true, s->spring_per_s2 > 0 ? BODY_SLACK_PX : INFINITY});
    costume_step(&swarm->costume, &s->costume, &swarm->objects, false, step_time_s(step));
}

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct swarm *swarm = layer->state;
    size_t padded = swarm->objects.block_count * BLOCK_SIZE;
    objects_archive(&swarm->objects, archive);
    archive_array(archive, swarm->level, padded);
    archive_array(archive, swarm->eddy_x, padded);
    archive_array(archive, swarm->eddy_y, padded);
}

const struct layer_type LAYER_SWARM = {
    .schema = {.name = "swarm",
               .help = "Free glowing particles on a drifting current. Visitors push or pull them, and speed "
                       "colours them.",
               .size = sizeof(struct swarm_settings),
               .params = PARAMS,
               .children = PLACEMENT_CHILDREN(struct swarm_settings, &OBJECT_SCHEMA),
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
