/* The drafts from before the latest edits, so that any of them can be taken back. */
#pragma once

#include "server/engine/engine.h"

enum { MAX_UNDO_STEPS = 50 };

/* A zeroed one is empty. */
struct undo {
    struct show *drafts[MAX_UNDO_STEPS]; /* the oldest first */
    size_t count;
    uint64_t gesture; /* a hash of what the last edit set; 0 if it did more than set */
    int64_t edited_us;
    struct packet packet;
};

/* `before` is the draft that this packet has just changed. All the moves of one fader are one step. */
void undo_note_edit(struct undo *undo, const struct show *before, const struct arrival *edit, int64_t now_us);
/* The draft to go back to, which is then the caller's; or NULL. */
struct show *undo_take(struct undo *undo);
/* Leaves it empty. */
void undo_free(struct undo *undo);
