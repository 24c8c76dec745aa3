/* Who is who: the senders that have been heard, and which of them a packet comes from.
 *
 * A new port may be a second tracker on the same host, or the first one come back. It is taken for a second,
 * which supersedes the first: that one lets go of its visitors for a moment, and whichever of the two reports
 * them next has them. So both cases come out right, and neither has to be guessed. */
#pragma once

#include "server/track/arrival.h"
#include "server/track/sender.h"

/* A zeroed one is empty. */
struct roster {
    struct sender *senders[MAX_SENDERS];
    size_t count;
};

/* What a packet tells of its sender. */
struct caller {
    const struct dialect *dialect;
    const struct show_source *source;
    const struct arrival *arrival;
    const char *name; /* empty if it gives none */
};

/* NULL if it has not been heard before. */
struct sender *roster_find(const struct roster *roster, const struct caller *caller);
/* A sender that shows nobody gives up its place, the one silent longest first. */
bool roster_make_room(struct roster *roster);
/* Takes over a new sender. There must be room. */
void roster_add(struct roster *roster, struct sender *sender, const struct caller *caller, int64_t tick);
void roster_remove(struct roster *roster, size_t index);

/* Hides what has been silent for too long, and forgets the senders that have gone. */
void roster_tick(struct roster *roster, struct moment now);
/* The connection that `line` came by has ended. */
void roster_hang_up(struct roster *roster, const struct arrival *line, int64_t tick);
