/* Where frames come from: a daemon, directly or by way of the disk, or a saved stream. Each feeds a playback,
 * which must outlive it. */
#pragma once

#include "proto/base/address.h"
#include "proto/stream/reply.h"
#include "render/player/playback.h"

#include <signal.h>

enum source_state { SOURCE_OPEN, SOURCE_ENDED, SOURCE_FAILED };

struct source {
    struct playback *playback;
    struct error state_text; /* for the overlay; after SOURCE_FAILED, the cause */

    /* Takes in what has arrived, waiting until `until_us` at most for there to be something. */
    enum source_state (*pump)(struct source *source, int64_t until_us);
    /* The playback could not decode what it was given. */
    enum source_state (*reject)(struct source *source, const struct error *cause);
    /* Optional: sends a message back, if there is anybody to send it to. */
    void (*reply)(struct source *source, const struct reply *reply);
    void (*destroy)(struct source *source);
};

/* Connects, and goes on connecting whenever the daemon is lost. It never ends or fails. */
struct source *source_connect(struct playback *playback, const struct endpoint *server, unsigned abilities);

/* Connects likewise, for a reader that needs every frame and may be slower than the daemon: what it has yet
 * to take waits on the disk, beside the file named. Once *must_end is set, it ends after those. */
struct source *source_spool(struct playback *playback, const struct endpoint *server, const char *beside,
                            const volatile sig_atomic_t *must_end, struct error *error);

/* "-" is the standard input. */
struct source *source_open_file(struct playback *playback, const char *path, struct error *error);
