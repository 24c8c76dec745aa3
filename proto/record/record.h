/* A recording's files. docs/recordings.md gives the format, which every later release must read.
 *
 * A segment is a signature and then blocks, each a checksummed zstd frame of whole records. A record has the
 * frame stream's envelope, and a body that begins with a tick. */
#pragma once

#include "proto/stream/envelope.h"

#include <dirent.h>

enum { RECORD_VERSION = 2, SIGNATURE_BYTES = 20 };

#define SEGMENT_SUFFIX ".scoot"

enum record_type {
    RECORD_HEAD = 0x48454144,      /* "HEAD" */
    RECORD_TIME = 0x54494d45,      /* "TIME" */
    RECORD_FILE = 0x46494c45,      /* "FILE", in version 1 */
    RECORD_ASSETS = 0x41534554,    /* "ASET" */
    RECORD_SHOW = 0x53484f57,      /* "SHOW" */
    RECORD_STAGE = 0x53544147,     /* "STAG" */
    RECORD_RAW_STATE = 0x534e4150, /* "SNAP", in version 1 */
    RECORD_SNAPSHOT = 0x53544154,  /* "STAT" */
    RECORD_PACKET = 0x5041434b,    /* "PACK" */
    RECORD_CONTROL = 0x4354524c,   /* "CTRL" */
    RECORD_FAULT = 0x4641494c,     /* "FAIL" */
    RECORD_HANG_UP = 0x48414e47,   /* "HANG" */
    RECORD_STOP = 0x53544f50,      /* "STOP" */
    RECORD_CLOCK = 0x434c434b,     /* "CLCK" */
    RECORD_HASH = 0x48415348,      /* "HASH" */
};

struct record {
    enum record_type type;
    int64_t tick;
    struct reader body; /* after the tick */
};

/* A frame that zstd skips, so that its own tools can unpack a segment. */
void segment_write_signature(struct buffer *out);
/* Returns the version, or 0 if this is no segment. */
uint32_t segment_read_signature(const uint8_t *data, size_t size);

/* The segments in a folder, the oldest first, as scandir() gives them. Returns -1 if it cannot be read. */
int segment_list(const char *folder, struct dirent ***entries);
unsigned long segment_number(const struct dirent *entry);
void segment_list_free(struct dirent **entries, int count);

/* Reads one segment, with no more than a block of it in memory. A zeroed reader is at the end of none. */
struct segment_reader {
    uint32_t version;    /* 0 if its signature is damaged */
    const uint8_t *data; /* mapped */
    size_t size, offset;
    size_t bad_offset; /* where the last trouble began */
    struct buffer block;
    struct reader records;
};

enum segment_news {
    SEGMENT_RECORD,
    SEGMENT_DAMAGE, /* some bytes were passed over; reading may go on */
    SEGMENT_TORN,   /* it stops in the middle of its last block */
    SEGMENT_END,
};

/* Leaves any segment that it was in. */
bool segment_open(struct segment_reader *reader, const char *path, struct error *error);
/* The record is valid until the next call. */
enum segment_news segment_next(struct segment_reader *reader, struct record *record);
void segment_reader_free(struct segment_reader *reader);
