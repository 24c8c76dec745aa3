/* The frame stream is a series of messages in both directions, each a type, a length and a body. A reader
 * skips types that it does not know. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/base/error.h"

enum { STREAM_VERSION = 1, ENVELOPE_BYTES = 8, STREAM_MAX_BODY_BYTES = 1 << 30 };

enum stream_type {
    STREAM_HELLO = 0x53434f54, /* "SCOT" */
    STREAM_IMAGE = 0x494d4147, /* "IMAG" */
    STREAM_SHEET = 0x53484554, /* "SHET" */
    STREAM_FRAME = 0x4652414d, /* "FRAM" */

    STREAM_SCREENS = 0x5343524e,       /* "SCRN" */
    STREAM_REFUSAL = 0x46554c4c,       /* "FULL" */
    STREAM_SAME = 0x53414d45,          /* "SAME" */
    STREAM_SCREENS_BY_ID = 0x53435249, /* "SCRI" */
    STREAM_NEED = 0x4e454544,          /* "NEED" */
    STREAM_PART = 0x50415254,          /* "PART" */
    STREAM_SHADER = 0x53484452,        /* "SHDR" */
    STREAM_PEEK = 0x5045454b,          /* "PEEK" */
    STREAM_AUDIBLE = 0x4c4f5544,       /* "LOUD" */

    /* From a renderer. */
    STREAM_REPORT = 0x494e464f,  /* "INFO" */
    STREAM_SEEN = 0x5345454e,    /* "SEEN" */
    STREAM_POINTER = 0x504e5452, /* "PNTR" */
    STREAM_GOODBYE = 0x51554954, /* "QUIT" */
    STREAM_ABLE = 0x41424c45,    /* "ABLE" */
    STREAM_HAVE = 0x48415645,    /* "HAVE" */
    STREAM_REMARK = 0x53415953,  /* "SAYS" */
    STREAM_SHOT = 0x53484f54,    /* "SHOT" */

    /* Trailers: envelopes after the last field of another message. */
    STREAM_DISPLAY = 0x44495350,  /* "DISP" */
    STREAM_PACE = 0x50414345,     /* "PACE" */
    STREAM_BATCH = 0x42544348,    /* "BTCH" */
    STREAM_MOVE = 0x4d4f5645,     /* "MOVE" */
    STREAM_LOOK = 0x4c4f4f4b,     /* "LOOK" */
    STREAM_EVENT = 0x45564e54,    /* "EVNT" */
    STREAM_MOVE_KEY = 0x4d4f564b, /* "MOVK" */
    STREAM_SWAP = 0x53574150,     /* "SWAP" */
    STREAM_SOUND = 0x534f4e44,    /* "SOND" */
};

/* Which of a batch's optional columns it has. */
enum { HAS_LEVEL = 1, HAS_HOME = 2, HAS_SCALE = 4, HAS_COLOR = 8 };

struct envelope {
    uint32_t type, length;
    struct reader body;
};

/* Takes one whole message from `in`. If it has not all arrived, returns false and leaves `in` alone; the type
 * and length are still set as soon as they are known, and are 0 before. */
bool envelope_read(struct reader *in, struct envelope *envelope);

/* Judges a message by its type and length, so that a wrong stream is refused before its body is waited for.
 */
bool envelope_check(const struct envelope *envelope, bool is_first, struct error *error);

/* Returns the mark that envelope_end() needs once the body has been written. */
size_t envelope_begin(struct buffer *out, uint32_t type);
void envelope_end(struct buffer *out, size_t mark);
