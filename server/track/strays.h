/* The latest messages that were in no dialect, kept so that a <map> can be tried on them before it is
 * offered. They are statistics: nothing but advice depends on them. */
#pragma once

#include "proto/wire/packet.h"

enum { MAX_STRAYS = 24, MAX_STRAY_ADDRESS = 80, MAX_STRAY_VALUES = 128 };

/* A zeroed one is empty. */
struct strays {
    struct stray {
        int64_t tick;
        size_t place; /* in its packet */
        char address[MAX_STRAY_ADDRESS + 1];
        size_t count;                    /* of its arguments, which may be more than are kept */
        double values[MAX_STRAY_VALUES]; /* NaN for what is no number */
    } ring[MAX_STRAYS];
    size_t kept;
};

void strays_keep(struct strays *strays, const struct packet *packet, int64_t tick);

/* Whether, in the recent ones whose address matches, the argument at `index` says how many pairs follow it.
 */
bool strays_count_pairs(const struct strays *strays, const char *pattern, size_t index);
bool strays_vary_in_length(const struct strays *strays, const char *pattern);
/* Whether that map takes all the recent ones that match, and makes of them a few people who move as people
 * do. */
bool strays_fit(const struct strays *strays, const char *pattern, const char *args, size_t skip);
