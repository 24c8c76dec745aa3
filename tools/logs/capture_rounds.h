/* A tracker's reports, gathered round by round into samples.
 *
 * server/track/hearing.h adds up what is said of each id, and this finds where each round ends. Where a
 * capture has times, a round is a burst of packets. Where it has none, rounds are counted: one ends when the
 * tracker says so, sends a bundle of people, or places somebody a second time. */
#pragma once

#include "server/track/dialect.h"
#include "tools/logs/paths.h"

/* Set the first two fields and zero the rest. */
struct capture_rounds {
    struct paths *paths;
    double rounds_per_s; /* 0 if the packets have times */
    size_t held, frozen; /* samples that were added for those standing still, and left out for those lost */

    size_t number;  /* of the round in hand */
    double start_s; /* of the same */
    bool is_open, has_somebody;
    int64_t tracker_number;
    struct names senders, ids;
    uint32_t sender;
    struct buffer id;
    struct heard *heard; /* for each id */
    size_t heard_capacity;
    uint32_t *members; /* the ids in the round */
    size_t member_count, member_capacity;
};

/* Takes the reports of one packet. `is_list` says that it gives every slot, whether or not anybody is in it.
 */
void capture_rounds_add(struct capture_rounds *rounds, const struct reports *reports, double time_s,
                        bool is_list);
/* Ends the last round, and frees the memory. The counts remain. */
void capture_rounds_finish(struct capture_rounds *rounds);
