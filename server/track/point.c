#include "server/track/point.h"

#include "proto/base/random.h"

#include <assert.h>
#include <stdlib.h>

static struct point **bucket_of(struct point_table *table, int64_t id)
{
    return &table->buckets[hash_u64(0, (uint64_t)id) % MAX_IDS_PER_SENDER];
}

void point_table_init(struct point_table *table)
{
    TAILQ_INIT(&table->spare);
}

struct point *point_table_find(struct point_table *table, int64_t id)
{
    struct point *point = *bucket_of(table, id);
    while (point && point->sighting.id != id)
        point = point->next_in_bucket;
    return point;
}

void point_table_remove(struct point_table *table, struct point *point)
{
    assert(point->is_used && !point->is_shown);
    struct point **link = bucket_of(table, point->sighting.id);
    while (*link != point)
        link = &(*link)->next_in_bucket;
    *link = point->next_in_bucket;
    TAILQ_REMOVE(&table->spare, point, spare_link);
    free(point->sighting.body);
    *point = (struct point){0};
    TAILQ_INSERT_HEAD(&table->spare, point, spare_link);
}

static struct point *add(struct point_table *table, int64_t id)
{
    struct point *point = TAILQ_FIRST(&table->spare);
    if ((!point || point->is_used) && table->touched < MAX_IDS_PER_SENDER) {
        point = &table->points[table->touched++];
        TAILQ_INSERT_HEAD(&table->spare, point, spare_link);
    }
    assert(point);
    if (point->is_used)
        point_table_remove(table, point);
    point->is_used = true;
    point->sighting.id = id;
    point->heard.first_tick = -1;
    point->next_in_bucket = *bucket_of(table, id);
    *bucket_of(table, id) = point;
    return point;
}

struct point *point_table_get(struct point_table *table, int64_t id)
{
    struct point *point = point_table_find(table, id);
    if (!point)
        point = add(table, id);
    if (!point->is_shown) {
        TAILQ_REMOVE(&table->spare, point, spare_link);
        TAILQ_INSERT_TAIL(&table->spare, point, spare_link);
    }
    return point;
}

void point_table_set_shown(struct point_table *table, struct point *point, bool is_shown)
{
    assert(point->is_shown != is_shown);
    point->is_shown = is_shown;
    if (is_shown) {
        TAILQ_REMOVE(&table->spare, point, spare_link);
        table->shown++;
    } else {
        TAILQ_INSERT_TAIL(&table->spare, point, spare_link);
        table->shown--;
    }
}

void point_table_restore(struct point_table *table, struct point *point)
{
    TAILQ_INSERT_TAIL(&table->spare, point, spare_link);
    if (point->is_used) {
        point->next_in_bucket = *bucket_of(table, point->sighting.id);
        *bucket_of(table, point->sighting.id) = point;
    }
}
