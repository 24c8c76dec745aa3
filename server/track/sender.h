/* One tracker as it is heard: its points, and the rules by which they show and hide. */
#pragma once

#include "server/track/dialect.h"
#include "server/track/nodes.h"

enum { MAX_SENDER_NAME = 96 };

/* When an input arrived: before which tick, and at what time on the engine's clock. */
struct moment {
    int64_t tick;
    int64_t time_us;
};

struct channel {
    bool has_roll, has_ended;
    int64_t number;      /* of the round in hand; 0 if it has none */
    int64_t last_number; /* of the latest round accepted */
    int64_t last_tick;
};

/* What the status says of a sender. Nothing else depends on it. */
struct sender_counts {
    uint64_t packets, ignored, late_frames;
    uint64_t rejected_by_kind[FAULT_KIND_COUNT];
    uint64_t packets_a_second_ago, rate_hz;
    uint64_t samples;
    struct point2 least, greatest; /* of its samples */
    float share_off_stage;         /* of the latest of them */
};

struct sender {
    const struct dialect *dialect;
    const struct show_source *source;
    struct nodes *nodes;

    /* Plain data, from here to the table. */
    struct address address;      /* of its latest packet */
    char name[MAX_SENDER_NAME];  /* what it calls itself, if anything */
    char label[MAX_LABEL_BYTES]; /* what we call it */
    int inlet;
    int64_t heard_tick;
    int64_t last_given_id; /* to a point that came without one */
    vec2 stage_px;
    struct sender_counts counts;
    struct channel channels[MAX_CHANNELS];

    struct point_table table;
};

/* The source and the nodes must outlive it. */
struct sender *sender_create(const struct dialect *dialect, const struct show_source *source,
                             struct address address, struct nodes *nodes, vec2 stage_px);
/* Hides its points. */
void sender_destroy(struct sender *sender);

/* Changes to another source, and places its points anew. */
void sender_follow(struct sender *sender, const struct show_source *source, vec2 stage_px, int64_t tick);

/* Acts on the reports of one packet, all of them or none. */
bool sender_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now,
                 struct fault *fault);
/* Hides what has been silent for too long. */
void sender_tick(struct sender *sender, struct moment now);

/* How many of its points are hidden, for each cause. An excluded one counts if heard since the tick. */
struct hidden {
    size_t frozen, excluded;
    size_t halved;  /* it has only an x, or only a y */
    size_t unended; /* its first round has not ended */
};

struct hidden sender_count_hidden(const struct sender *sender, int64_t since_tick);

/* How far one person may move from one sample to the next. */
static inline float sender_reach_px(const struct sender *sender)
{
    return sender->source->jump_px == VALUE_OFF || sender->dialect->kind == DIALECT_POINTER
               ? INFINITY
               : sender->source->jump_px;
}

/* How long a point walks on when its samples stop. In TUIO that means that it is standing still. */
static inline float sender_overrun_s(const struct sender *sender)
{
    return sender->dialect->speaks_for_all ? 0 : sender->source->coast_s;
}

/* For rounds.c and anonymous.c, which are parts of a sender. */
vec2 sender_to_stage(const struct sender *sender, struct point2 sample);
void sender_take_sample(struct sender *sender, struct point *point, struct point2 sample, struct moment now);
/* Shows a point that is said to be there, unless a rule keeps it hidden. */
void sender_vouch_for(struct sender *sender, struct point *point, int64_t tick);
void sender_forget(struct sender *sender, struct point *point);

void rounds_hear(struct sender *sender, const struct report *report);
void rounds_end(struct sender *sender, struct moment now);
void anonymous_hear(struct sender *sender, const struct report *reports, size_t count, struct moment now);

static inline bool is_anonymous(const struct sender *sender, const struct report *report)
{
    return report->kind == REPORT_SOMEBODY ||
           (report->kind == REPORT_POSITION && sender->source->match_px > 0);
}
