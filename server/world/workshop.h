/* Where the layers that a show still lacks are built, and where those that it replaces are left to be freed.
 * Both are slow. A workshop shares nothing that changes with the world, so any one thread may use it. */
#pragma once

#include "server/world/layer.h"

struct workshop {
    struct show *show;     /* it holds this */
    struct layer **layers; /* the orders in turn, then what has been retired. One that is taken leaves NULL */
    size_t count, capacity;
    size_t ordered, built, taken;
    struct pictures pictures;
};

struct workshop *workshop_create(const struct show *show);
void workshop_destroy(struct workshop *workshop);

/* The settings are those of one of its show's layers. */
void workshop_order(struct workshop *workshop, const struct show_layer *settings);
/* Returns false if all were built already. */
bool workshop_build_next(struct workshop *workshop);
/* Hands out the next of the orders, building it if nobody has yet. */
struct layer *workshop_take(struct workshop *workshop);
/* Takes over a layer that is no longer needed, or NULL. Without a workshop, it is freed at once. */
void workshop_retire(struct workshop *workshop, struct layer *layer);
