/* People's paths, as read from any log. Add the samples in any order, then finish. A zeroed one is empty. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/memory.h"

struct person {
    size_t name;           /* where the id's text starts in `names` */
    uint32_t first, count; /* the person's stretch of `order` */
};

struct extent {
    double min, max;
};

struct paths {
    /* An array for each field, in the order of the file and in its own units. */
    double *time_s, *x, *y;
    uint32_t *person;
    size_t count, capacity;
    struct extent extent_s, extent_x, extent_y;

    struct person *people;
    size_t person_count, person_capacity;
    struct buffer names;
    uint32_t *buckets; /* person + 1, by the hash of the name */
    size_t bucket_count;

    /* Set by paths_finish(). */
    uint32_t *order;   /* the samples by person, then by time */
    double interval_s; /* the usual time from one of a person's samples to the next; 0 if there is none */
};

/* Finds or adds the person with this id. */
uint32_t paths_person(struct paths *paths, const char *id, size_t length);
void paths_add(struct paths *paths, uint32_t person, double time_s, double x, double y);
void paths_finish(struct paths *paths);
void paths_free(struct paths *paths);

static inline const char *paths_name(const struct paths *paths, size_t person)
{
    return (const char *)paths->names.data + paths->people[person].name;
}
