/* Craig Reynolds's separation, alignment and cohesion, for creatures that swim: each only turns and changes
 * its pace, and never slips sideways. */
#include "proto/base/maths.h"
#include "server/world/costume.h"
#include "server/world/marks.h"
#include "server/world/school.h"

#include <string.h>

enum { MAX_FLOCK = 200000 };

/* A visitor who is slower than this is standing, and is trusted after this long. */
static const float STANDING_PX_S = 45, TRUST_S = 2;
static const float TURNS_PER_S = 0.4f;

struct flock_settings {
    struct show_layer layer;
    struct costume_settings costume;
    int count;
    float size_px, speed_px_s;
    float separation, alignment, cohesion;
    float range_px, fear, curiosity;
};

struct swimmer {
    float speed_px_s, fright;
    float bend;   /* -1 to 1 */
    float stroke; /* of its tail, in turns */
};

struct flock {
    struct member *members;
    struct swimmer *swimmers;
    float trust[MAX_NODES]; /* in the visitor of each slot, 0..1 */
    struct school school;
    struct marks marks;
    float *angle, *frame;
    const struct image *sheet;
    int kinds, strokes;
};

#define S struct flock_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#f0421f #ff9a26 #ff5a24 #ff7a2a", "normal",
                 "The markings of our own fish, or a tint for a sprite."),
    PARAM_INTEGER(S, count, "count", "90", 1, MAX_FLOCK, "",
                  "How many there are. Without it, that follows the region and their size.", REBUILDS),
    PARAM_NUMBER(S, size_px, "size", "100", 1, 2000, "px", "Their length. They see twice as far.", REBUILDS),
    COSTUME_PARAMS(S, REBUILDS),
    PARAM_NUMBER(S, speed_px_s, "speed", "95", 0, 5000, "px/s", "Their pace when they are calm."),
    PARAM_NUMBER(S, separation, "separation", "1", 0, 10, "", "How much they keep off each other."),
    PARAM_NUMBER(S, alignment, "alignment", "1", 0, 10, "",
                 "How much they swim the way that their neighbours do."),
    PARAM_NUMBER(S, cohesion, "cohesion", "1", 0, 10, "", "How much they keep together."),
    PARAM_NUMBER(S, range_px, "range", "210", 1, MAX_STAGE_SIDE_PX, "px",
                 "They dart from a visitor who is this near, and come to a still one from twice as far."),
    PARAM_NUMBER(S, fear, "fear", "1", 0, 10, "", "How much a visitor who moves frightens them."),
    PARAM_NUMBER(S, curiosity, "curiosity", "1", 0, 10, "",
                 "How much one who stands still draws them. With 0 they never trust anybody."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct flock_settings *s = (struct flock_settings *)element;
    struct rect region = show_layer_region(&s->layer, show);
    const float water_for_each = 2.3f; /* in squares of their length */
    if (!schema_is_given(element, "count"))
        s->count =
            (int)clamp(region.width * region.height / (water_for_each * s->size_px * s->size_px), 3, 3000);
    if (!s->costume.sprite) {
        s->costume.frames = 1;
        schema_assume(element, "spread", "0.35");
    }
    return costume_finish(&s->costume, &s->layer, show, error) &&
           show_layer_finish(&s->layer, show, s->count, error);
}

static void create(struct layer *layer)
{
    const struct flock_settings *s = layer_settings(layer);
    size_t count = s->layer.object_count;
    struct flock *flock = layer->state = layer_array(layer, 1, struct flock);
    struct sprite_sheet sheet = {s->costume.files, s->costume.frames, greater(s->size_px, 16),
                                 s->layer.palette};
    *flock = (struct flock){layer_array(layer, count, struct member),
                            layer_array(layer, count, struct swimmer),
                            .school = school_make(&layer->arena, s->layer.region, count),
                            marks_make(layer, count),
                            layer_array(layer, count, float),
                            layer_array(layer, count, float),
                            layer_picture(layer, sprite_sheet_recipe(&sheet)),
                            sprite_sheet_kinds(&sheet),
                            sprite_sheet_columns(&sheet)};
    layer->objects = marks_points(&flock->marks);
    for (size_t i = 0; i < count; i++) {
        /* The first are drawn lowest, so they are the small ones, deep in the water. */
        float height = ((float)i + 0.5f) / (float)count;
        flock->members[i].at = random_point(&layer->random, s->layer.region);
        flock->members[i].heading = maths_direction((double)random_between(&layer->random, 0, 1));
        flock->swimmers[i] = (struct swimmer){s->speed_px_s, .stroke = random_between(&layer->random, 0, 1)};
        marks_move(&flock->marks, i, flock->members[i].at);
        flock->marks.scale[i] = costume_scale(&s->costume, height);
        flock->marks.color[i] =
            color_pack(s->costume.sprite ? palette_at(&s->layer.palette, random_between(&layer->random, 0, 1))
                                         : color_mix((struct color){0.42f, 0.6f, 0.68f, 1}, COLOR_WHITE,
                                                     smoothstep(0, 0.7f, height)));
    }
}

static void dress(struct layer *layer)
{
    const struct flock_settings *s = layer_settings(layer);
    const struct flock *flock = layer->state;
    struct style style = {.brush = BRUSH_IMAGE,
                          .frames_across = (uint32_t)flock->strokes,
                          .frames_down = (uint32_t)(flock->kinds * SWIM_BENDS)};
    vec2 cell = {(float)flock->sheet->width / (float)style.frames_across,
                 (float)flock->sheet->height / (float)style.frames_down};
    style.size_px = asset_limit_size((vec2){s->size_px, s->size_px * cell.y / cell.x});
    struct batch batch = marks_batch(&flock->marks, style);
    batch.image = flock->sheet;
    batch.points.angle = flock->angle;
    batch.points.frame = flock->frame;
    layer->range_px = 2 * s->range_px;
    layer_draw(layer, batch);
}

static void weigh_visitors(struct flock *flock, const struct flock_settings *s,
                           const struct visitors *visitors)
{
    float trust[MAX_NODES] = {0};
    for (const struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++) {
        bool is_still = s->curiosity > 0 && vec2_length(v->velocity_px_s) < STANDING_PX_S;
        trust[v->slot] =
            approach(flock->trust[v->slot], is_still, TICK_S / (is_still ? TRUST_S : TRUST_S / 8));
    }
    memcpy(flock->trust, trust, sizeof trust);
}

static vec2 follow_company(const struct flock_settings *s, struct company company, float sight_px)
{
    if (company.count == 0)
        return (vec2){0, 0};
    vec2 wish = vec2_scale(vec2_limit(company.away, 4), 6.5f * s->separation);
    wish = vec2_add_scaled(wish, company.heading, 2.6f * s->alignment / company.count);
    return vec2_add_scaled(wish, company.towards, 1.2f * s->cohesion / company.count / sight_px);
}

static vec2 avoid_walls(struct rect region, const struct member *member, float reach_px)
{
    float margin = lesser(reach_px, lesser(region.width, region.height) / 3);
    vec2 ahead = vec2_add_scaled(member->at, member->heading, margin / 2);
    return vec2_scale(vec2_sub(rect_clamp(rect_inset(region, margin), ahead), ahead), 7 / margin);
}

/* Away from those who move, and round those who stand, at arm's length. Raises *fright. */
static vec2 heed_visitors(const struct flock *flock, const struct flock_settings *s,
                          const struct member *member, const struct grid *grid, float *fright)
{
    struct neighbours near;
    vec2 fleeing = {0, 0};
    vec2 gathering = {0, 0};
    grid_near_point(grid, member->at, &near);
    for (size_t i = 0; i < near.count; i++) {
        vec2 way = vec2_sub(member->at, near.items[i]->position_px);
        vec2 away = vec2_unit(way);
        float share = vec2_length(way) / s->range_px;
        float trust = flock->trust[near.items[i]->slot];
        float alarm = s->fear * (1 - trust) * smoothstep(1, 0.45f, share);
        *fright = greater(*fright, lesser(alarm, 1));
        fleeing = vec2_add_scaled(fleeing, away, 12 * alarm);
        vec2 round = vec2_add_scaled(vec2_scale(vec2_perpendicular(away), 0.45f), away,
                                     clamp(3 * (0.42f - share), -1, 1.5f));
        gathering = vec2_add_scaled(gathering, round, trust * smoothstep(2, 1.4f, share));
    }
    return vec2_add_scaled(fleeing, vec2_limit(gathering, 1.5f), 2.2f * s->curiosity);
}

static void swim(struct member *member, struct swimmer *swimmer, const struct flock_settings *s, vec2 wish,
                 float pace)
{
    float aside = vec2_cross(member->heading, wish);
    float behind = -vec2_dot(member->heading, wish);
    /* What lies straight behind is reached by turning all the same. */
    float urge = clamp(0.3f * (aside + copysignf(greater(behind, 0), aside)), -1, 1);
    swimmer->bend = lerp(swimmer->bend, urge, 0.12f + 0.2f * swimmer->fright);
    float turn = TAU * TURNS_PER_S * TICK_S * swimmer->bend * (1 + 2.5f * swimmer->fright);
    member->heading = vec2_unit(vec2_add_scaled(member->heading, vec2_perpendicular(member->heading), turn));

    /* One that is hemmed in ahead hangs back. */
    float wanted_px_s =
        s->speed_px_s * (pace * clamp(1 - 0.13f * behind, 0.35f, 1.25f) + 3.4f * swimmer->fright);
    swimmer->speed_px_s = lerp(swimmer->speed_px_s, wanted_px_s, 0.05f + 0.12f * swimmer->fright);
    member->at = rect_clamp(s->layer.region,
                            vec2_add_scaled(member->at, member->heading, swimmer->speed_px_s * TICK_S));
    swimmer->stroke += lesser(0.5f + 0.95f * swimmer->speed_px_s / s->size_px, 6) * TICK_S;
    swimmer->stroke -= floorf(swimmer->stroke);
}

static void show(const struct flock *flock, size_t i)
{
    const struct swimmer *swimmer = &flock->swimmers[i];
    float bend = roundf(clamp((1.4f * swimmer->bend + 1) / 2, 0, 1) * (SWIM_BENDS - 1));
    float row = (float)(i % (size_t)flock->kinds * SWIM_BENDS) + bend;
    marks_move(&flock->marks, i, flock->members[i].at);
    flock->angle[i] = maths_turns(flock->members[i].heading);
    flock->frame[i] = (float)flock->strokes * row +
                      lesser(floorf(swimmer->stroke * (float)flock->strokes), (float)flock->strokes - 1);
}

static void step(struct layer *layer, const struct step *step)
{
    const struct flock_settings *s = layer_settings(layer);
    struct flock *flock = layer->state;
    struct senses senses = {2 * s->size_px, 0.9f * s->size_px};
    weigh_visitors(flock, s, step->visitors);
    school_sort(&flock->school, flock->members, senses);
    for (size_t i = 0; i < flock->school.count; i++) {
        struct member *member = &flock->members[i];
        struct swimmer *swimmer = &flock->swimmers[i];
        /* Each has moods of its own, or a school would set like a crystal. */
        double luck = (double)hash_to_unit(hash_u64(0, i));
        vec2 mood = maths_direction(step_time_s(step) * (0.07 + 0.12 * luck) + 100 * luck);
        swimmer->fright = approach(swimmer->fright, 0, TICK_S);
        vec2 wish = follow_company(s, school_company(&flock->school, i, member->at), senses.sight_px);
        wish = vec2_add(wish, avoid_walls(s->layer.region, member, s->size_px + 0.6f * swimmer->speed_px_s));
        wish = vec2_add(wish, heed_visitors(flock, s, member, step->grid, &swimmer->fright));
        swim(member, swimmer, s, vec2_add_scaled(wish, vec2_perpendicular(member->heading), 0.45f * mood.x),
             1 + 0.2f * mood.y);
        show(flock, i);
    }
}

static const struct layout MEMBER_LAYOUT =
    LAYOUT(struct member, FIELD(struct member, at), FIELD(struct member, heading));
#define S struct swimmer
static const struct layout SWIMMER_LAYOUT =
    LAYOUT(S, FIELD(S, speed_px_s), FIELD(S, fright), FIELD(S, bend), FIELD(S, stroke));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct flock *flock = layer->state;
    archive_records(archive, &MEMBER_LAYOUT, flock->members, flock->school.count);
    archive_records(archive, &SWIMMER_LAYOUT, flock->swimmers, flock->school.count);
    archive_array(archive, flock->trust, MAX_NODES);
}

static uint64_t hash_state(const struct layer *layer, uint64_t hash)
{
    const struct flock *flock = layer->state;
    return hash_bytes(hash, flock->members, flock->school.count * sizeof *flock->members);
}

const struct layer_type LAYER_FLOCK = {
    .schema = {.name = "flock",
               .help = "Fish that school, dart from a visitor who moves, and gather to one who is still.",
               .size = sizeof(struct flock_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = hash_state,
};
