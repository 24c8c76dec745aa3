/* Keeps a fader from taking all of the daemon's time on a show so large that an edit is slow to read. After
 * such an edit, packets that only set parameters wait a little, and of those that set the same ones only the
 * latest stays. */
#pragma once

#include "server/engine/engine.h"

enum { MAX_DAMPED_PACKETS = 32 };

/* Set the first three fields, and zero the rest. */
struct damper {
    const struct engine *engine;
    input_handler *on_input;
    void *context;

    int64_t quiet_until_us;
    struct damped {
        uint64_t key;
        struct input input;
        struct buffer bytes;
    } waiting[MAX_DAMPED_PACKETS];
    size_t count;
    struct packet packet;
};

void damper_note_edit(struct damper *damper, int64_t began_us, int64_t ended_us);
/* Passes an input on, now or later. Any other control goes after those that are waiting. */
void damper_take(struct damper *damper, struct input *input, int64_t now_us);
/* Call after every tick. */
void damper_poll(struct damper *damper, int64_t now_us);
void damper_flush(struct damper *damper);
/* What is waiting is dropped. */
void damper_free(struct damper *damper);
