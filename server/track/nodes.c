#include "server/track/nodes.h"

#include "server/track/bodies.h"

#include <string.h>

static const float VELOCITY_CUTOFF_HZ = 2.5f;
/* Too little to see, and far above the subnormal numbers. */
static const float REST_PX = 0.01f;
/* For how long a free slot knows where its visitor stood still. */
enum { REMEMBERED_TICKS = 5 * TICKS_PER_SECOND };

void nodes_init(struct nodes *nodes, const struct show_nodes *settings)
{
    *nodes = (struct nodes){.settings = settings};
    TAILQ_INIT(&nodes->line);
}

static struct node *end_of(struct nodes *nodes)
{
    return nodes->slots + nodes->settings->max;
}

static void take_name(struct node *node)
{
    const struct sighting *first = node->sightings[0];
    memcpy(node->source, first->sender->label, sizeof node->source);
    node->id = first->id;
    node->predict_s = first->sender->source->predict_s;
}

static void attach(struct node *node, struct sighting *sighting)
{
    node->sightings[node->sighting_count++] = sighting;
    sighting->node = node;
    take_name(node);
}

static void detach(struct sighting *sighting)
{
    struct node *node = sighting->node;
    size_t kept = 0;
    for (size_t i = 0; i < node->sighting_count; i++)
        if (node->sightings[i] != sighting)
            node->sightings[kept++] = node->sightings[i];
    node->sighting_count = kept;
    sighting->node = NULL;
    if (kept > 0)
        take_name(node);
}

static void vacate(struct nodes *nodes, struct node *node)
{
    *node = (struct node){
        .rest_px = node->rest_px, .still_ticks = node->still_ticks, .coast_ticks = REMEMBERED_TICKS};
    nodes->visible--;
    nodes->left++;
}

/* A tracker loses a fan now and then, and finds it again under a new id. */
static const struct node *stillest_at(struct nodes *nodes, vec2 at)
{
    static const struct node NOBODY;
    const struct node *stillest = &NOBODY;
    for (const struct node *node = nodes->slots; node < end_of(nodes); node++)
        if (node->still_ticks > stillest->still_ticks && vec2_distance(node->rest_px, at) <= FIXTURE_PX)
            stillest = node;
    return stillest;
}

static void occupy(struct nodes *nodes, struct sighting *sighting)
{
    struct node *node = nodes->slots;
    while (node->visitor)
        node++;
    vec2 at = sighting->glide.to;
    sighting->glide.from = at;
    const struct node *before = stillest_at(nodes, at);
    *node = (struct node){.visitor = (int64_t)++nodes->entered,
                          .raw_px = at,
                          .filter.value = at,
                          .position_px = at,
                          .is_new = true,
                          .rest_px = before->rest_px,
                          .still_ticks = before->still_ticks};
    attach(node, sighting);
    nodes->visible++;
}

/* One sender knows its own people apart, however close they stand. */
static bool is_seen_by(const struct node *node, const struct sender *sender)
{
    for (size_t i = 0; i < node->sighting_count; i++)
        if (node->sightings[i]->sender == sender)
            return true;
    return false;
}

/* How near a sighting must be to be this node's visitor. */
static float reach_of(const struct nodes *nodes, const struct node *node, const struct sighting *sighting)
{
    if (node->sighting_count > 0)
        return node->sighting_count < MAX_MERGED && !is_seen_by(node, sighting->sender)
                   ? nodes->settings->merge_px
                   : 0;
    /* A tracker that finds somebody again may well give them a new id. */
    bool is_same_id = node->id == sighting->id && strcmp(node->source, sighting->sender->label) == 0;
    return greater(sender_reach_px(sighting->sender) / (is_same_id ? 1.0f : 4.0f), nodes->settings->merge_px);
}

static bool join_known_visitor(struct nodes *nodes, struct sighting *sighting)
{
    struct node *nearest = NULL;
    float least = INFINITY;
    for (struct node *node = nodes->slots; node < end_of(nodes); node++) {
        if (!node->visitor || (node->sighting_count > 0 && nodes->settings->merge_px == 0))
            continue;
        float distance = vec2_distance(node->raw_px, sighting->glide.to);
        if (distance < least && distance < reach_of(nodes, node, sighting)) {
            nearest = node;
            least = distance;
        }
    }
    if (nearest)
        attach(nearest, sighting);
    return nearest != NULL;
}

static void leave_line(struct nodes *nodes, struct sighting *sighting)
{
    TAILQ_REMOVE(&nodes->line, sighting, queue);
    sighting->is_waiting = false;
    nodes->waiting--;
}

/* Not done as each slot is freed: when a whole crowd goes at once, those in line are about to go too. */
static void admit_waiting(struct nodes *nodes)
{
    while (nodes->visible < nodes->settings->max && nodes->waiting > 0) {
        struct sighting *next = TAILQ_FIRST(&nodes->line);
        leave_line(nodes, next);
        if (!join_known_visitor(nodes, next))
            occupy(nodes, next);
    }
}

void nodes_show(struct nodes *nodes, struct sighting *sighting)
{
    if (join_known_visitor(nodes, sighting))
        return;
    TAILQ_INSERT_TAIL(&nodes->line, sighting, queue);
    sighting->is_waiting = true;
    nodes->waiting++;
    admit_waiting(nodes);
    nodes->overflow += sighting->is_waiting;
}

void nodes_hide(struct nodes *nodes, struct sighting *sighting, float coast_s)
{
    if (sighting->is_waiting) {
        leave_line(nodes, sighting);
        return;
    }
    struct node *node = sighting->node;
    detach(sighting);
    node->coast_ticks = seconds_to_ticks(coast_s);
    if (node->sighting_count == 0 && coast_s <= 0)
        vacate(nodes, node);
}

void nodes_follow(struct nodes *nodes, const struct show_nodes *settings)
{
    struct sighting *evicted[MAX_NODES * MAX_MERGED];
    size_t count = 0;
    nodes->settings = settings;
    for (struct node *node = nodes->slots; node < nodes->slots + MAX_NODES; node++) {
        if (node < end_of(nodes) && node->sighting_count > 0)
            take_name(node);
        if (node < end_of(nodes) || !node->visitor)
            continue;
        for (size_t i = 0; i < node->sighting_count; i++) {
            evicted[count++] = node->sightings[i];
            node->sightings[i]->node = NULL;
        }
        vacate(nodes, node);
    }
    for (size_t i = 0; i < count; i++)
        nodes_show(nodes, evicted[i]);
}

/* They part at twice the distance at which they merge, so that somebody on the verge does not flicker. */
static void part(struct nodes *nodes, struct node *node)
{
    for (size_t i = node->sighting_count; i-- > 1;) {
        struct sighting *sighting = node->sightings[i];
        if (vec2_distance(sighting->glide.to, node->sightings[0]->glide.to) > 2 * nodes->settings->merge_px) {
            detach(sighting);
            nodes_show(nodes, sighting);
        }
    }
}

/* The younger visitor turns out to have been the elder all along. */
static void merge_if_one(struct nodes *nodes, struct node *elder, struct node *younger)
{
    if (elder->sighting_count == 0 || younger->sighting_count == 0 ||
        elder->sighting_count + younger->sighting_count > MAX_MERGED ||
        vec2_distance(elder->sightings[0]->glide.to, younger->sightings[0]->glide.to) >=
            nodes->settings->merge_px)
        return;
    for (size_t i = 0; i < younger->sighting_count; i++)
        if (is_seen_by(elder, younger->sightings[i]->sender))
            return;
    for (size_t i = 0; i < younger->sighting_count; i++)
        attach(elder, younger->sightings[i]);
    vacate(nodes, younger);
}

/* Sets its raw position, and returns where it should be in this tick. */
static vec2 target_of(struct node *node, int64_t now_us)
{
    if (node->sighting_count == 0) {
        node->raw_px = vec2_add_scaled(node->raw_px, node->velocity_px_s, TICK_S);
        return node->raw_px;
    }
    vec2 target = {0, 0};
    vec2 raw = {0, 0};
    for (size_t i = 0; i < node->sighting_count; i++) {
        const struct sighting *sighting = node->sightings[i];
        target = vec2_add(target, glide_at(&sighting->glide, now_us, sender_overrun_s(sighting->sender)));
        raw = vec2_add(raw, sighting->glide.to);
    }
    node->raw_px = vec2_scale(raw, 1 / (float)node->sighting_count);
    return node->is_new ? node->raw_px : vec2_scale(target, 1 / (float)node->sighting_count);
}

static void move(struct node *node, const struct show_nodes *settings, int64_t now_us)
{
    vec2 target = target_of(node, now_us);
    if (settings->smoothing_hz == 0)
        target = node->raw_px;
    vec2 before = node->is_new ? target : node->filter.value;
    if (settings->smoothing_hz == 0 || vec2_distance(before, target) < REST_PX)
        node->filter = (struct one_euro){.value = target};
    else
        one_euro_step(&node->filter, target, TICK_S, settings->smoothing_hz, settings->beta_per_px);

    vec2 velocity = vec2_scale(vec2_sub(node->filter.value, before), TICKS_PER_SECOND);
    if (node->sighting_count > 0)
        node->velocity_px_s =
            vec2_lerp(node->velocity_px_s, velocity, low_pass_share(VELOCITY_CUTOFF_HZ, TICK_S));
    if (vec2_length(node->velocity_px_s) < REST_PX)
        node->velocity_px_s = (vec2){0, 0};
    node->previous_px = node->is_new ? target : node->position_px;
    node->position_px = vec2_add_scaled(node->filter.value, node->velocity_px_s, node->predict_s);
    node->is_new = false;
}

static void watch_stillness(struct node *node)
{
    bool has_moved = vec2_distance(node->filter.value, node->rest_px) > FIXTURE_PX;
    node->still_ticks = has_moved ? 0 : node->still_ticks + 1;
    /* The mean place since it last moved, so that jitter to either side counts alike. */
    node->rest_px = vec2_lerp(node->rest_px, node->filter.value, 1 / (float)(node->still_ticks + 1));
}

void nodes_tick(struct nodes *nodes, int64_t now_us)
{
    for (struct node *node = nodes->slots; node < end_of(nodes); node++) {
        if (node->visitor && node->sighting_count == 0 && node->coast_ticks-- <= 0)
            vacate(nodes, node);
        if (!node->visitor && node->coast_ticks > 0 && --node->coast_ticks == 0)
            node->still_ticks = 0;
        part(nodes, node);
        for (struct node *other = nodes->slots; other < node && nodes->settings->merge_px > 0; other++)
            merge_if_one(nodes, other->visitor < node->visitor ? other : node,
                         other->visitor < node->visitor ? node : other);
    }
    admit_waiting(nodes);
    for (struct node *node = nodes->slots; node < end_of(nodes); node++) {
        if (node->visitor) {
            move(node, nodes->settings, now_us);
            bodies_move(node, nodes->settings);
            watch_stillness(node);
        }
    }
}
