/* One tracker as it is heard: its reports go to rounds.h, anonymous.h or straight to presence.h. */
#pragma once

#include "server/track/arrival.h"
#include "server/track/sender_state.h"

/* The source and the nodes must outlive it. */
struct sender *sender_create(const struct dialect *dialect, const struct show_source *source,
                             struct address address, struct nodes *nodes, vec2 stage_px);
/* Hides its points. */
void sender_destroy(struct sender *sender);

/* Changes to another source, and places its points anew. */
void sender_follow(struct sender *sender, const struct show_source *source, vec2 stage_px, int64_t tick);

/* Lets go of its visitors, who wait a moment for it or for its successor to report them again.
 * One whose line stands is still there, and keeps them until that ends. */
void sender_yield(struct sender *sender, int64_t tick);

/* Acts on the reports of one packet, all of them or none. */
bool sender_hear(struct sender *sender, const struct arrival *arrival, const struct report *reports,
                 size_t count, struct moment now, struct fault *fault);
/* Hides what has been silent for too long. */
void sender_tick(struct sender *sender, struct moment now);

/* How many of its points are hidden, for each cause. An excluded one counts if heard since the tick. */
struct hidden {
    size_t frozen, excluded;
    size_t halved;  /* it has only an x, or only a y */
    size_t unended; /* its first round has not ended */
};

struct hidden sender_count_hidden(const struct sender *sender, int64_t since_tick);
