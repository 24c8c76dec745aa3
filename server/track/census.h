/* What the tracker shows of itself, for the status and for health. These are copies, and what they point to
 * is valid until the next input or tick. */
#pragma once

#include "proto/wire/fault.h"
#include "server/show/show.h"

enum { MAX_LABEL_BYTES = 128 };
/* What stays within so many pixels for so many minutes is no company. */
enum { FIXTURE_PX = 16, FIXTURE_MINUTES = 10 };

/* The latest time that something happened, and from whom. `tick` is -1 if it never has. */
struct occasion {
    int64_t tick;
    struct address from;
    struct error detail;
};

struct census {
    uint64_t packets, ignored, rejected;
    const uint64_t *rejected_by_kind;
    const struct occasion *last_accepted, *last_ignored, *last_rejected;
    const struct show_source *last_source; /* of the last packet accepted */
    const int64_t *source_heard_tick;      /* by the source's number; 0 if it never was */
    uint64_t entered, left, overflow;
    int visible, waiting;
    size_t sender_count, sender_bytes; /* how many there are, and the memory that each takes */
};

struct sender_view {
    const char *label, *calls_itself, *dialect;
    const struct show_source *source;
    struct address address;
    bool has_own_inlet;
    bool is_tracker;    /* and not a mouse, or something that was never understood */
    bool is_on_line;    /* and so has no need to speak */
    bool is_superseded; /* by another port of its host, which is most likely the same tracker */
    float timeout_s;    /* of its dialect */
    int64_t heard_tick;

    uint64_t packets, ignored, late_rounds, rate_hz, samples;
    const uint64_t *rejected_by_kind;
    struct point2 least, greatest; /* of its samples */
    float share_off_stage;
    int64_t contested_id, contested_tick; /* the latest id that two programs both sent, and when; else 0 */

    /* Its points: those that show, and those that are hidden for each cause. */
    size_t shown, frozen, excluded, halved, unended;
};

/* What there is to a node beyond its visitor. */
struct node_view {
    const char *source;
    int64_t id;
    vec2 raw_px;
    bool has_sample;      /* false while it coasts */
    struct point2 sample; /* in its tracker's units */
    const char *dialect;  /* of that tracker */
    struct address address;
    int64_t heard_tick;
    int64_t still_ticks;
    bool is_pointer; /* a mouse, or a finger on the console */
    bool is_fixture; /* and a tracker's, so that it can be excluded */
};
