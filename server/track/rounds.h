/* A round is what a tracker calls a frame: all that it says of one moment. Where the protocol has them,
 * positions and rolls are gathered, and count when the round ends. */
#pragma once

#include "server/track/sender_state.h"

void rounds_hear(struct sender *sender, const struct report *report);
/* Acts on the rounds whose end has been heard. */
void rounds_end(struct sender *sender, struct moment now);
/* Whether a report of the packet that is being heard belongs to a round which a newer one has overtaken. */
bool rounds_is_late(const struct sender *sender, const struct report *report);
