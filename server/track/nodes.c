#include "server/track/nodes.h"

/* A tracker slower than the tick moves in steps, so the velocity is averaged over several. */
static const float VELOCITY_SHARE_PER_TICK = 0.15f;

void nodes_init(struct nodes *nodes, int max)
{
    *nodes = (struct nodes){.max = max};
    TAILQ_INIT(&nodes->line);
}

static void occupy(struct nodes *nodes, struct node *node, struct sighting *sighting)
{
    *node = (struct node){
        .visitor = (int64_t)++nodes->entered,
        .sighting = sighting,
        .raw_px = sighting->position_px,
        .position_px = sighting->position_px,
        .is_new = true,
    };
    sighting->node = node;
    nodes->visible++;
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
    for (struct node *node = nodes->slots; nodes->visible < nodes->max && nodes->waiting > 0; node++) {
        struct sighting *next = TAILQ_FIRST(&nodes->line);
        if (!node->visitor) {
            leave_line(nodes, next);
            occupy(nodes, node, next);
        }
    }
}

void nodes_show(struct nodes *nodes, struct sighting *sighting)
{
    TAILQ_INSERT_TAIL(&nodes->line, sighting, queue);
    sighting->is_waiting = true;
    nodes->waiting++;
    admit_waiting(nodes);
    nodes->overflow += sighting->is_waiting;
}

void nodes_hide(struct nodes *nodes, struct sighting *sighting)
{
    if (sighting->is_waiting) {
        leave_line(nodes, sighting);
        return;
    }
    struct node *node = sighting->node;
    sighting->node = NULL;
    *node = (struct node){0};
    nodes->visible--;
    nodes->left++;
}

void nodes_tick(struct nodes *nodes)
{
    admit_waiting(nodes);
    for (struct node *node = nodes->slots; node < nodes->slots + nodes->max; node++) {
        if (!node->visitor)
            continue;
        node->raw_px = node->sighting->position_px;
        node->previous_px = node->is_new ? node->raw_px : node->position_px;
        vec2 step = vec2_scale(vec2_sub(node->raw_px, node->previous_px), TICKS_PER_SECOND);
        node->velocity_px_s = vec2_lerp(node->velocity_px_s, step, VELOCITY_SHARE_PER_TICK);
        if (vec2_length(node->velocity_px_s) < 1e-3f)
            node->velocity_px_s = (vec2){0, 0};
        node->position_px = node->raw_px;
        node->is_new = false;
    }
}
