/* A body's way from its tracker's report to its visitor, on the stage and moving smoothly. */
#pragma once

#include "server/track/sender_state.h"

bool bodies_are_wanted(const struct sender *sender);
/* It takes NULL, for a report that has none. */
void bodies_take(const struct sender *sender, struct point *point, const struct body *body);
/* Takes the outlines that a packet has for its ids. Call it before their round ends. */
void bodies_hear(struct sender *sender, const struct report *reports, size_t count);
void bodies_move(struct node *node, const struct show_nodes *settings);
