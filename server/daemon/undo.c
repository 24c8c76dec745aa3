#include "server/daemon/undo.h"

#include "proto/base/random.h"
#include "server/engine/control.h"

#include <string.h>

/* A longer pause ends a gesture. */
enum { GESTURE_GAP_US = 700000 };

static uint64_t gesture_of(struct packet *packet, const struct arrival *edit)
{
    uint64_t hash = hash_bytes(0, &edit->from.host, sizeof edit->from.host);
    packet_decode(packet, edit->format, edit->data, edit->size, &(struct fault){0});
    for (const struct message *message = packet->messages; message < packet->messages + packet->count;
         message++) {
        if (!control_only_sets(message))
            return 0;
        hash = hash_bytes(hash, message->address, strlen(message->address));
    }
    return hash;
}

void undo_note_edit(struct undo *undo, const struct show *before, const struct arrival *edit, int64_t now_us)
{
    uint64_t gesture = gesture_of(&undo->packet, edit);
    bool goes_on = gesture && gesture == undo->gesture && now_us - undo->edited_us < GESTURE_GAP_US;
    undo->gesture = gesture;
    undo->edited_us = now_us;
    if (goes_on)
        return;
    if (undo->count == MAX_UNDO_STEPS) {
        show_release(undo->drafts[0]);
        memmove(undo->drafts, undo->drafts + 1, --undo->count * sizeof(struct show *));
    }
    undo->drafts[undo->count++] = show_hold(before);
}

struct show *undo_take(struct undo *undo)
{
    undo->gesture = 0;
    return undo->count > 0 ? undo->drafts[--undo->count] : NULL;
}

void undo_free(struct undo *undo)
{
    while (undo->count > 0)
        show_release(undo_take(undo));
    packet_free(&undo->packet);
}
