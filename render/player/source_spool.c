/* A thread of its own takes the daemon's frames as they come, so that none is skipped, and adds them to a
 * file that has no name. The reader follows at its own pace. */
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/os/process.h"
#include "render/player/source.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COLLECT_US = 50000, WAIT_US = 5000, FREED_AT_ONCE_BYTES = 16 << 20 };

struct spool {
    struct source source;
    const volatile sig_atomic_t *must_end;
    int fd;
    off_t read_bytes, freed_bytes;

    /* The thread's. */
    pthread_t thread;
    struct source *daemon;
    struct playback arrivals;

    struct reply report; /* the reader's to write, until it sets `has_report` */
    atomic_bool has_report, must_stop, has_stopped;
    atomic_int write_error;
};

static void *collect(void *context)
{
    struct spool *spool = context;
    while (!spool->must_stop && !spool->write_error) {
        spool->daemon->pump(spool->daemon, clock_now_us() + COLLECT_US);
        if (spool->has_report) {
            spool->daemon->reply(spool->daemon, &spool->report);
            spool->has_report = false;
        }
        struct reader whole = playback_drain(&spool->arrivals);
        if (!file_write_all(spool->fd, whole.at, whole.left))
            spool->write_error = errno;
    }
    spool->daemon->destroy(spool->daemon);
    playback_free(&spool->arrivals);
    spool->has_stopped = true;
    return NULL;
}

/* The reader's count of frames would only make the daemon wait for it. */
static void send_reply(struct source *source, const struct reply *reply)
{
    struct spool *spool = (struct spool *)source;
    if (reply->type != STREAM_REPORT || spool->has_report)
        return;
    spool->report = *reply;
    spool->has_report = true;
}

static enum source_state reject(struct source *source, const struct error *cause)
{
    source->state_text = *cause;
    return SOURCE_FAILED;
}

static enum source_state fail(struct source *source, int cause)
{
    error_set(&source->state_text, "cannot keep the frames that are still to be filmed: %s", strerror(cause));
    return SOURCE_FAILED;
}

static void free_what_was_read(struct spool *spool)
{
    if (spool->read_bytes - spool->freed_bytes < FREED_AT_ONCE_BYTES)
        return;
    fallocate(spool->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, spool->read_bytes);
    spool->freed_bytes = spool->read_bytes;
}

static enum source_state pump(struct source *source, int64_t until_us)
{
    struct spool *spool = (struct spool *)source;
    if (*spool->must_end && !atomic_exchange(&spool->must_stop, true))
        log_info("filming the frames that have arrived; Ctrl-C again ends the film here");
    bool has_stopped = spool->has_stopped;
    uint8_t block[1 << 16];
    ssize_t size = pread(spool->fd, block, sizeof block, spool->read_bytes);
    if (size < 0)
        return fail(source, errno);
    if (size == 0 && has_stopped)
        return spool->write_error ? fail(source, spool->write_error) : SOURCE_ENDED;
    if (size == 0)
        clock_sleep_until(clock_now_us() + WAIT_US);
    spool->read_bytes += size;
    free_what_was_read(spool);
    struct error cause;
    return playback_receive(source->playback, block, (size_t)size, clock_now_us(), &cause)
               ? SOURCE_OPEN
               : reject(source, &cause);
}

static void destroy(struct source *source)
{
    struct spool *spool = (struct spool *)source;
    spool->must_stop = true;
    pthread_join(spool->thread, NULL);
    close(spool->fd);
    free(spool);
}

struct source *source_spool(struct playback *playback, const struct endpoint *server, const char *beside,
                            const volatile sig_atomic_t *must_end, struct error *error)
{
    struct buffer path = path_beside(beside, ".scoot-spool-XXXXXX");
    int fd = mkostemp(buffer_text(&path), O_CLOEXEC);
    if (fd < 0)
        error_set(error, "cannot write beside %s: %s", beside, strerror(errno));
    else
        unlink(buffer_text(&path));
    buffer_free(&path);
    if (fd < 0)
        return NULL;

    struct spool *spool = memory_zeroed(1, sizeof *spool);
    spool->source = (struct source){
        .playback = playback, .pump = pump, .reject = reject, .reply = send_reply, .destroy = destroy};
    spool->must_end = must_end;
    spool->fd = fd;
    spool->arrivals.is_relay = true;
    spool->daemon = source_connect(&spool->arrivals, server, ABLE_ALL & ~(ABLE_ASSETS | ABLE_SOUND));
    playback->is_live = true;
    spool->thread = thread_start(collect, spool);
    return &spool->source;
}
