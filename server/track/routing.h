/* Which of a show's sources applies to a packet. */
#pragma once

#include "server/show/show.h"
#include "server/track/arrival.h"

bool routing_applies(const struct show_source *source, const struct arrival *arrival);
/* The one that says most about the sender, else the show's default. NULL if the sender is not let in. */
const struct show_source *routing_source_for(const struct show *show, enum dialect_kind dialect,
                                             const struct arrival *arrival);
/* Fills `list` with those whose maps apply, the ones that name the host first, and ends it with NULL. */
void routing_list_mapped(const struct show *show, const struct arrival *arrival,
                         const struct show_source **list);
