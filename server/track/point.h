/* A point is one id of one sender. It is remembered while it is hidden, so that a frozen value stays hidden.
 */
#pragma once

#include "proto/base/body.h"
#include "server/track/hearing.h"
#include "server/track/smoothing.h"

#include <stddef.h>
#include <sys/queue.h>

/* What the node table knows of a point. */
struct sighting {
    const struct sender *sender;
    int64_t id;
    struct glide glide;
    struct node *node; /* NULL while it is hidden or waiting */
    bool is_waiting;
    struct body *body; /* optional: its own, in the tracker's units */
    bool has_new_body;
    TAILQ_ENTRY(sighting) queue;
};

struct point {
    struct sighting sighting;
    struct hearing heard;
    bool is_used;
    bool is_shown; /* it has a node, or waits for one */

    /* For health alone: the port that it was first heard from, and how often that came back after another. */
    struct claim {
        uint16_t port;
        bool is_interrupted;
        int returns;
        int64_t tick;
    } claim;

    struct point *next_in_bucket;
    TAILQ_ENTRY(point) spare_link;
};

/* One sender's points, by id. They never move. When it is full, the hidden point heard longest ago makes
 * room. */
struct point_table {
    struct point points[MAX_IDS_PER_SENDER];
    size_t touched; /* no point at or past this index has ever been used */
    size_t shown;
    struct point *buckets[MAX_IDS_PER_SENDER];
    TAILQ_HEAD(, point) spare; /* every touched point that is not shown, the unused first */
};

/* The table must be zeroed. */
void point_table_init(struct point_table *table);
struct point *point_table_find(struct point_table *table, int64_t id);
/* Finds the point, or adds it hidden. There must be room: fewer shown than the table holds. */
struct point *point_table_get(struct point_table *table, int64_t id);
void point_table_set_shown(struct point_table *table, struct point *point, bool is_shown);
/* Links in a point whose fields have been restored, as the last of the spare. */
void point_table_restore(struct point_table *table, struct point *point);
/* Forgets a hidden point. */
void point_table_remove(struct point_table *table, struct point *point);

#define FOR_EACH_POINT(point, table)                                \
    for (__typeof__ (&(table)->points[0])(point) = (table)->points; \
         (point) < (table)->points + (table)->touched; (point)++)
