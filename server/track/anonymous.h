/* Gives ids to points that come without: each is the nearest of those seen before. */
#pragma once

#include "server/track/sender_state.h"

/* Takes a packet's reports, and acts on the anonymous ones. */
void anonymous_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now);

static inline bool is_anonymous(const struct sender *sender, const struct report *report)
{
    return report->kind == REPORT_SOMEBODY ||
           (report->kind == REPORT_POSITION && sender->source->match_px > 0);
}
