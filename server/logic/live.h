/* Live values: parameters that are set for the moment, or fade, without touching the show's text. They are
 * laid over the fields of the show on stage, so whatever reads a parameter finds the value in force. */
#pragma once

#include "proto/base/snapshot.h"
#include "proto/wire/packet.h"
#include "server/show/path.h"

enum { MAX_LIVE_VALUES = 1024 };

/* Set the first three fields, and zero the rest. */
struct live {
    /* Told when the value in force has changed in a child of the show. */
    void (*on_change)(void *context, const struct element *root, bool is_released);
    void *context;

    struct show *show; /* that they are laid over, if any */
    struct live_value *items[MAX_LIVE_VALUES];
    size_t count;
    uint64_t changes;
};

/* One change, checked and not yet made. Its strings are its own. */
struct live_order {
    char *address; /* of the parameter, without /live */
    char *text;    /* NULL to release it */
    int64_t fade_ticks;
    bool is_the_shows; /* its own rules gave it, so nobody need be told */
};

/* Reads `/scoot/live/ADDRESS value [seconds]`. Free the order whether or not this succeeds. */
bool live_read_order(struct live *live, const struct message *message, struct live_order *order,
                     struct error *error);
/* Returns false if the value does not go with the others, and so has ended at once. */
bool live_obey(struct live *live, const struct live_order *order, struct error *error);
void live_order_free(struct live_order *order);

/* Releases all those within a child of the show. */
void live_release_within(struct live *live, const struct element *root);

/* Moves the fades on by a tick. */
void live_step(struct live *live);

/* Leaves the show as it was read, and keeps the values for live_lay(). It tells nobody. */
void live_lift(struct live *live);
/* Lays them over a show. One that no longer fits there ends. It tells nobody. */
void live_lay(struct live *live, struct show *show);
/* While they are lifted: ends those that the operator has overruled in going from one draft to the next, by a
 * new value or by touching the parameter. `touched` are parts of the first. */
void live_yield(struct live *live, const struct show *before, const struct show *after,
                const struct part *touched, size_t touched_count);

/* The parameter that the i-th is laid over. Its address is valid for as long as the value is. */
struct part live_part(const struct live *live, size_t i, const char **address);

/* The address of the first that came from outside, or NULL; and how many did. */
const char *live_first_foreign(const struct live *live, size_t *count);
uint64_t live_hash(const struct live *live, uint64_t hash);

/* They must be laid. Restoring needs there to be none. */
void live_snapshot(struct live *live, struct snapshot *snapshot);
void live_free(struct live *live);
