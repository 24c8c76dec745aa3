#include "server/track/bodies.h"

#include "proto/wire/sensor.h"
#include "server/track/presence.h"
#include "server/track/rounds.h"

#include <string.h>

/* It takes about this share of the time between two samples to follow one, and no less than this long. */
static const float LAG_SHARE = 0.7f, LEAST_LAG_S = 0.025f;
static const float REST_PX = 0.01f;

bool bodies_are_wanted(const struct sender *sender)
{
    bool is_for_bodies =
        sender->dialect->kind == DIALECT_POSE || strncmp(sender->name, SENSOR_NAME, strlen(SENSOR_NAME)) == 0;
    return sender->source->bodies == BODIES_YES || (sender->source->bodies == BODIES_AUTO && is_for_bodies);
}

void bodies_take(const struct sender *sender, struct point *point, const struct body *body)
{
    struct sighting *sighting = &point->sighting;
    if (!body || !bodies_are_wanted(sender) || (!sighting->body && !body_exists(body)))
        return;
    if (!sighting->body)
        sighting->body = memory_zeroed(1, sizeof *body);
    *sighting->body = *body;
    sighting->has_new_body = true;
}

/* TUIO may give a hull as well as the contour, and the contour has more corners. It may give nothing else. */
void bodies_hear(struct sender *sender, const struct report *reports, size_t count)
{
    for (const struct report *report = reports; report < reports + count && bodies_are_wanted(sender);
         report++) {
        if (report->kind != REPORT_BODY || sender->source->match_px > 0 || rounds_is_late(sender, report))
            continue;
        bool is_in_rounds = sender->dialect->speaks_for_all;
        struct point *point = is_in_rounds && sender->table.shown < MAX_IDS_PER_SENDER
                                  ? point_table_get(&sender->table, report->id)
                                  : point_table_find(&sender->table, report->id);
        const struct report *before = report > reports ? report - 1 : NULL;
        if (!point || (before && before->kind == REPORT_BODY && before->id == report->id &&
                       before->body->outline_count > report->body->outline_count))
            continue;
        bodies_take(sender, point, report->body);
        if (!is_in_rounds || point->heard.staged_in || report->body->outline_count == 0)
            continue;
        vec2 centre = polygon_centre(body_outline(report->body));
        hearing_gather(&point->heard,
                       &(struct report){REPORT_STAGED, .x = (double)centre.x, .y = (double)centre.y});
    }
}

static struct sighting *bodied_sighting(const struct node *node)
{
    for (size_t i = 0; i < node->sighting_count; i++)
        if (node->sightings[i]->body && body_exists(node->sightings[i]->body) &&
            bodies_are_wanted(node->sightings[i]->sender))
            return node->sightings[i];
    return NULL;
}

/* A new outline has other corners. Each starts from the nearest place on the old one, had that moved as a
 * whole. */
static void recut(struct body *body, const struct body *target)
{
    struct body old = *body;
    vec2 shift = vec2_sub(polygon_centre(body_outline(&old)), polygon_centre(body_outline(target)));
    for (size_t i = JOINT_COUNT; i < JOINT_COUNT + target->outline_count; i++)
        body->points[i] = old.outline_count
                              ? polygon_nearest(body_outline(&old), vec2_add(target->points[i], shift))
                              : target->points[i];
    body->outline_count = target->outline_count;
}

static void follow(struct body *body, const struct body *target, float share)
{
    for (size_t i = 0; i < BODY_POINTS; i++) {
        vec2 before = body_has_point(body, i) ? body->points[i] : target->points[i];
        body->points[i] = vec2_distance(before, target->points[i]) < REST_PX
                              ? target->points[i]
                              : vec2_lerp(before, target->points[i], share);
        body->velocities[i] = vec2_scale(vec2_sub(body->points[i], before), TICKS_PER_SECOND);
    }
    body->joints_seen = target->joints_seen;
}

static void coast(struct body *body, vec2 velocity_px_s)
{
    for (size_t i = 0; i < BODY_POINTS; i++) {
        body->points[i] = vec2_add_scaled(body->points[i], velocity_px_s, TICK_S);
        body->velocities[i] = velocity_px_s;
    }
}

void bodies_move(struct node *node, const struct show_nodes *settings)
{
    struct sighting *sighting = bodied_sighting(node);
    if (node->sighting_count > 0 && !sighting)
        node->body.joints_seen = node->body.outline_count = 0;
    if (!sighting && body_exists(&node->body))
        coast(&node->body, node->velocity_px_s);
    if (!sighting)
        return;
    struct body target = {sighting->body->joints_seen, sighting->body->outline_count};
    for (size_t i = 0; i < BODY_POINTS; i++) {
        vec2 at = sighting->body->points[i];
        if (body_has_point(&target, i))
            target.points[i] = vec2_add_scaled(
                presence_to_stage(sighting->sender, (struct point2){(double)at.x, (double)at.y}),
                node->velocity_px_s, node->predict_s);
    }
    if (sighting->has_new_body || target.outline_count != node->body.outline_count)
        recut(&node->body, &target);
    sighting->has_new_body = false;
    float lag_s = greater(LAG_SHARE * sighting->glide.interval_s, LEAST_LAG_S);
    follow(&node->body, &target, settings->smoothing_hz == 0 ? 1 : TICK_S / (TICK_S + lag_s));
}
