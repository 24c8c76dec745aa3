/* People's paths, as read from any log. Add the samples in any order, then finish. A zeroed one is empty. */
#pragma once

#include "proto/base/memory.h"
#include "tools/logs/names.h"

#include <math.h>

/* The person of a sample that has no id. Finishing finds out who it is. */
#define SOMEBODY UINT32_MAX

struct person {
    uint32_t first, count; /* the person's stretch of `order` */
};

struct extent {
    double min, max;
};

static inline void extent_widen(struct extent *extent, double value, bool is_first)
{
    if (is_first || value < extent->min)
        extent->min = value;
    if (is_first || value > extent->max)
        extent->max = value;
}

struct paths {
    /* An array for each field, in the order of the file and in its own units. */
    double *time_s, *x, *y;
    uint32_t *person;
    size_t count, capacity;
    struct extent extent_s, extent_x, extent_y;

    struct names names;
    size_t person_count;

    /* Set by paths_finish(). */
    struct person *people;
    size_t id_count;   /* how many people the log itself names. The others follow them, found by matching */
    uint32_t *by_time; /* the samples by time, then in the order of the file */
    uint32_t *order;   /* the samples by person, then by time */
    double interval_s; /* the usual time from one of a person's samples to the next; 0 if there is none */
    double repeated_share; /* of the samples, those at the same time as the person's sample before */
};

/* Finds or adds the person with this id, who must then be given a sample. */
uint32_t paths_person(struct paths *paths, const char *id, size_t length);
void paths_add(struct paths *paths, uint32_t person, double time_s, double x, double y);
void paths_finish(struct paths *paths);
void paths_free(struct paths *paths);

/* For paths_finish(): gives each sample of SOMEBODY to the nearest person of the rounds before. */
void paths_identify(struct paths *paths);

/* The limit is beyond any real log, and safe to subtract and square. */
static inline bool paths_can_hold(double value)
{
    return fabs(value) < 1e30;
}

static inline const char *paths_name(const struct paths *paths, size_t person)
{
    return names_at(&paths->names, person);
}

/* The time of the sample that is `rank` places from the earliest. */
static inline double paths_time_at(const struct paths *paths, size_t rank)
{
    return paths->time_s[paths->by_time[rank]];
}

/* Somebody unseen for longer than this has left and come back. */
static inline double paths_max_gap_s(double interval_s)
{
    return fmax(2, 3 * interval_s);
}
