/* Threads of light between visitors who stand close. They quiver while they are long, and brighten as the two
 * draw near. */
#include "proto/base/maths.h"
#include "server/world/marks.h"

#include <string.h>

enum { MAX_LINKS = 512, LINK_POINTS = 20, STRANDS = 2, POINTS = STRANDS * LINK_POINTS };

_Static_assert(MAX_NODES == UINT8_MAX + 1, "any byte is a slot");

struct links_settings {
    struct show_layer layer;
    float within_px, width_px, quiver_px;
};

/* A link keeps its place in the stream for as long as it shows, so that it moves smoothly. */
struct link {
    int64_t numbers[2]; /* of its visitors; 0 while it is free */
    uint8_t slots[2];
    vec2 from, to;
    float strength;
};

struct links {
    struct link items[MAX_LINKS];
    struct marks threads, knots;
    bool is_linked[MAX_NODES][MAX_NODES];
};

#define S struct links_settings
static const struct param PARAMS[] = {
    LAYER_PARAMS(S, "#ffc27a #ff8fb1 #9f9cff #7fe3ff", "add", "Each link takes a colour from it."),
    PARAM_NUMBER(S, within_px, "within", "420", 1, MAX_STAGE_SIDE_PX, "px",
                 "Visitors who are closer than this are linked."),
    PARAM_NUMBER(S, width_px, "width", "3", 0.5, 200, "px", "The width of a thread."),
    PARAM_NUMBER(S, quiver_px, "quiver", "14", 0, 500, "px",
                 "How far a thread swings aside. 0 makes it straight."),
    {0},
};
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    return show_layer_finish((struct show_layer *)element, show, 2 * MAX_LINKS, error);
}

static void create(struct layer *layer)
{
    struct links *links = layer->state = layer_array(layer, 1, struct links);
    links->threads = marks_make(layer, (size_t)MAX_LINKS * POINTS);
    links->knots = marks_make(layer, 2 * (size_t)MAX_LINKS);
    layer->objects = marks_points(&links->knots);
    for (size_t i = 0; i < MAX_LINKS; i++) {
        uint32_t color =
            color_pack(palette_at(&layer->settings->palette, random_between(&layer->random, 0, 1)));
        for (size_t point = i * POINTS; point < (i + 1) * POINTS; point++) {
            links->threads.color[point] = links->knots.color[2 * i + point % 2] = color;
            links->threads.level[point] = links->knots.level[2 * i + point % 2] = 0;
        }
    }
}

static void dress(struct layer *layer)
{
    static const struct {
        float widths, opacity;
    } coats[] = {{8, 0.3f}, {1, 1}};
    const struct links_settings *s = layer_settings(layer);
    const struct links *links = layer->state;
    layer->range_px = s->within_px;
    for (size_t i = 0; i < COUNT_OF(coats); i++)
        layer_draw(layer,
                   marks_batch(&links->threads,
                               (struct style){SHAPE_STRIPS, coats[i].widths > 1 ? BRUSH_GLOW : BRUSH_SQUARE,
                                              .run = LINK_POINTS, .size_px = {coats[i].widths * s->width_px},
                                              .jump_px = 60, .ramp = faint(coats[i].opacity)}));
    for (size_t i = 0; i < 2; i++) {
        struct batch knots = marks_glow(&links->knots, (i ? 11.0f : 44.0f) * s->width_px, i ? 1 : 0.22f);
        knots.style.jump_px = 60;
        layer_draw(layer, knots);
    }
}

/* A link whose visitor has left fades where it was. */
static void follow(struct link *link, const struct visitor *const by_slot[MAX_NODES], float within_px)
{
    const struct visitor *one = by_slot[link->slots[0]];
    const struct visitor *other = by_slot[link->slots[1]];
    float wanted = 0;
    if (one && other && one->number == link->numbers[0] && other->number == link->numbers[1]) {
        link->from = one->position_px;
        link->to = other->position_px;
        wanted = sqrtf(clamp(2 * (1 - vec2_distance(link->from, link->to) / within_px), 0, 1));
    }
    link->strength = approach(link->strength, wanted, 3 * TICK_S);
    if (link->strength == 0)
        link->numbers[0] = 0;
}

static void link_newcomers(struct links *links, const struct step *step)
{
    memset(links->is_linked, 0, sizeof links->is_linked);
    for (const struct link *link = links->items; link < links->items + MAX_LINKS; link++)
        links->is_linked[link->slots[0]][link->slots[1]] |= link->numbers[0] != 0;
    struct link *free = links->items;
    for (const struct visitor *one = step->visitors->items;
         one < step->visitors->items + step->visitors->count; one++) {
        struct neighbours near;
        grid_near_point(step->grid, one->position_px, &near);
        for (size_t i = 0; i < near.count; i++) {
            const struct visitor *other = near.items[i];
            while (free < links->items + MAX_LINKS && free->numbers[0])
                free++;
            if (other->slot > one->slot && !links->is_linked[one->slot][other->slot] &&
                free < links->items + MAX_LINKS)
                *free =
                    (struct link){{one->number, other->number}, {(uint8_t)one->slot, (uint8_t)other->slot}};
        }
    }
}

/* Two strands, each a standing wave with a smaller one running along it. In a throng each link is fainter and
 * single, by the `burdens` of its ends, or together they would be a white blot. */
static void draw_link(const struct links *links, const struct links_settings *s, size_t index,
                      const float burdens[2], double time_s)
{
    const struct link *link = &links->items[index];
    float level = link->strength * lesser(5 / (burdens[0] + burdens[1]), 1);
    vec2 way = vec2_sub(link->to, link->from);
    vec2 aside = vec2_scale(vec2_perpendicular(way), 1.5f * s->quiver_px / s->within_px);
    double phase = 0.618 * (double)index + 0.55 * time_s;
    for (size_t i = 0; i < POINTS; i++) {
        float along = (float)(i % LINK_POINTS) / (LINK_POINTS - 1);
        float belly = 4 * along * (1 - along);
        double turns =
            i < LINK_POINTS ? phase + 1.1 * (double)along : 0.4 - 1.3 * phase + 1.6 * (double)along;
        marks_move(
            &links->threads, index * POINTS + i,
            vec2_add_scaled(vec2_add_scaled(link->from, way, along), aside, belly * maths_sine(turns)));
        links->threads.level[index * POINTS + i] =
            level * (i < LINK_POINTS ? 1 : 0.5f * smoothstep(9, 6, burdens[0] + burdens[1])) *
            (1 - 0.3f * belly);
    }
    for (size_t end = 0; end < 2; end++) {
        marks_move(&links->knots, 2 * index + end, end ? link->to : link->from);
        links->knots.level[2 * index + end] = link->strength / burdens[end];
    }
}

static void step(struct layer *layer, const struct step *step)
{
    const struct links_settings *s = layer_settings(layer);
    struct links *links = layer->state;
    const struct visitor *by_slot[MAX_NODES] = {0};
    for (size_t i = 0; i < step->visitors->count; i++)
        by_slot[step->visitors->items[i].slot] = &step->visitors->items[i];
    link_newcomers(links, step);
    float burdens[MAX_NODES] = {0};
    bool was_linked[MAX_LINKS];
    for (struct link *link = links->items; link < links->items + MAX_LINKS; link++) {
        was_linked[link - links->items] = link->numbers[0] != 0;
        if (link->numbers[0])
            follow(link, by_slot, s->within_px);
        burdens[link->slots[0]] += link->strength;
        burdens[link->slots[1]] += link->strength;
    }
    for (size_t i = 0; i < MAX_LINKS; i++) {
        const uint8_t *slots = links->items[i].slots;
        if (was_linked[i])
            draw_link(links, s, i, (float[]){greater(burdens[slots[0]], 1), greater(burdens[slots[1]], 1)},
                      step_time_s(step));
    }
}

#define S struct link
static const struct layout LINK_LAYOUT = LAYOUT(S, FIELD_AS(AS_INT64, S, numbers), FIELD(S, slots),
                                                FIELD(S, from), FIELD(S, to), FIELD(S, strength));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    struct links *links = layer->state;
    archive_records(archive, &LINK_LAYOUT, links->items, MAX_LINKS);
    marks_archive(&links->knots, archive);
    /* Only the threads of links that stand are drawn again. */
    if (archive_is_loading(archive))
        memset(links->threads.level, 0, links->threads.count * sizeof(float));
}

const struct layer_type LAYER_LINKS = {
    .schema = {.name = "links",
               .help = "Threads of light between visitors who stand close, up to 512 at once.",
               .size = sizeof(struct links_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    .archive = archive_state,
    .archive_version = 1,
    .hash = layer_hash_objects,
};
