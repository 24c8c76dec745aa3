/* What a packet's control messages ask for: the scene, triggers, the blackout, the aids for setting up, live
 * values, and through show/edit.h every parameter. It is all kept aside until the whole packet is known to be
 * good.
 */
#pragma once

#include "server/logic/live.h"
#include "server/show/edit.h"

/* Set the first five fields to how things are, with the draft in `edit`, and zero the rest. */
struct orders {
    struct live *live;
    bool is_blacked_out;
    struct aids aids;
    struct edit edit;
    int cued_scene; /* as the director has it */

    const char *scene;    /* if one was asked for. A scene that only the draft has is held once it is built */
    struct show *changed; /* the new draft, if there was an edit */
    struct buffer triggers; /* their names, each with its NUL */
    struct live_order *live_orders;
    size_t live_count, live_capacity;
};

bool control_claims(const struct message *message);
/* Whether it is an edit that a later one to the same address would leave no trace of. */
bool control_only_sets(const struct message *message);
/* Changes nothing but the orders. Free them whether or not this succeeds. */
bool control_read(struct orders *orders, const struct packet *packet, struct error *error);
void orders_free(struct orders *orders);
