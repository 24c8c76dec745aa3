/* What a renderer says back to the daemon. */
#pragma once

#include "proto/stream/ability.h"
#include "proto/stream/display_name.h"
#include "proto/stream/envelope.h"
#include "proto/stream/frame.h"

enum { MAX_REPLY_BYTES = 512, MAX_DISPLAY_NAME = 128, MAX_IDS_IN_REPLY = 63 };
enum { MAX_REMARKS = 4, MAX_REMARK_BYTES = 480, MAX_SHOT_PIECE_BYTES = 480 };

/* A sentence about what it cannot draw. */
struct remark {
    bool is_fault; /* and not merely worth knowing */
    char text[MAX_REMARK_BYTES];
};

/* How a remark begins by which a renderer lets another have the sound. */
#define REMARK_NO_SOUND_DEVICE "There is no sound, because no sound device can be opened: "

struct renderer_report {
    int width, height;
    float frames_per_s;
    double shown_tick;
    char screen[MAX_SCREEN_NAME], display[MAX_DISPLAY_NAME];
    /* Of the display that it is on, each if known; and the one that it should be on instead, if any. */
    char connector[DISPLAY_NAME_BYTES], place[DISPLAY_NAME_BYTES], wanted[DISPLAY_NAME_BYTES];
    bool is_fullscreen;
    float due_per_s; /* the frames a second that it should reach; 0 if it keeps no pace */
    char backend[16];
};

struct reply {
    enum stream_type type;
    union {
        uint64_t frames_seen;          /* STREAM_SEEN */
        struct renderer_report report; /* STREAM_REPORT */
        struct {                       /* STREAM_POINTER */
            bool is_in;
            vec2 at; /* 0..1 */
        } pointer;
        unsigned abilities; /* STREAM_ABLE */
        struct {            /* STREAM_HAVE */
            uint64_t ids[MAX_IDS_IN_REPLY];
            size_t count;
        } assets;
        struct { /* STREAM_REMARK: an empty one clears its place */
            size_t place;
            struct remark remark;
        } says;
        struct { /* STREAM_SHOT: a piece of a JPEG file, which points into the message */
            uint32_t offset, total;
            struct reader bytes;
        } shot;
    };
};

/* Appends it, in its envelope. */
void reply_write(const struct reply *reply, struct buffer *out);
/* Returns false if the message is not a reply that this release knows, or is malformed. */
bool reply_read(struct reply *reply, struct envelope message);
