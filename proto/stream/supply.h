/* Sends a show's assets ahead of need: first the list of them, then each in parts, between the frames. */
#pragma once

#include "proto/stream/chunk.h"
#include "proto/stream/stock.h"

/* The assets of a frame and its repertoire, the soonest needed first. A zeroed one is empty. */
struct needs {
    const struct image *items[MAX_NEEDED_ASSETS];
    size_t count, shown; /* the first so many are those of the frame itself */
    uint64_t stamp;      /* of what it was gathered from */
};

/* The images must stay as they are until the next call. */
void needs_follow(struct needs *needs, const struct frame *frame);

/* How much of each one receiver has. A zeroed one has nothing. */
struct supply {
    struct delivery {
        uint64_t id, bytes;
    } items[MAX_NEEDED_ASSETS];
    size_t count;
    uint64_t stamp; /* of the list that it was last sent, whose order it then has */
};

/* The receiver's own word, before it is sent anything. */
void supply_note_held(struct supply *supply, uint64_t id);
/* Sends the list of those that its abilities take in this way, if that is new to it. */
void supply_send_list(struct supply *supply, const struct needs *needs, unsigned abilities, struct sink sink);
/* After that: whether it lacks any of the frame's own. */
bool supply_lacks_shown(const struct supply *supply, const struct needs *needs);
/* Sends up to so many bytes of what it lacks of the first `count`. Returns how many that was. */
size_t supply_send_parts(struct supply *supply, const struct needs *needs, size_t count, size_t allowance,
                         struct sink sink);
