/* What is known of one tracker. The parts of a sender share it, and the node table reads it. */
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
    struct point2 least, greatest;        /* of its samples */
    float share_off_stage;                /* of the latest of them */
    int64_t contested_id, contested_tick; /* the latest id that two programs both sent, and when; else 0 */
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
    bool is_mapped;        /* it came to its source by a <map> */
    bool is_on_line;       /* its connection stands, and so its silence means that nothing has changed */
    bool is_superseded;    /* another port of its host has begun to speak since it last did */
    int64_t pause_ticks;   /* between the last two ticks in which it spoke */
    int hops;              /* how many ports in a row, its own the last, have sent only one packet */
    int late_run;          /* how many rounds in a row have been late, each less so than the last */
    int64_t late_number;   /* that of the last of them */
    vec2 stage_px;
    struct sender_counts counts;
    struct channel channels[MAX_CHANNELS];

    struct point_table table;
};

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
