#include "proto/os/clock.h"
#include "render/player/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_AHEAD_FRAMES = 8 };

struct file_source {
    struct source source;
    const char *name;
    int fd;
};

static enum source_state reject(struct source *source, const struct error *cause)
{
    error_set(&source->state_text, "%s: %s", ((struct file_source *)source)->name, cause->text);
    return SOURCE_FAILED;
}

static enum source_state reach_end(struct source *source)
{
    const struct playback *playback = source->playback;
    struct error cause;
    if (playback->decoder.frames > 0 && !playback_is_cut(playback))
        return SOURCE_ENDED;
    error_set(&cause,
              playback_is_cut(playback) ? "the stream is cut short after %llu frames"
                                        : "the stream has %llu frames",
              (unsigned long long)playback->decoder.frames);
    return reject(source, &cause);
}

static enum source_state pump(struct source *source, int64_t until_us)
{
    struct file_source *file = (struct file_source *)source;
    struct error cause;
    size_t waiting = source->playback->frames_waiting;
    /* One frame may be many blocks. */
    while (waiting < READ_AHEAD_FRAMES) {
        int64_t wait_us = until_us - clock_now_us();
        if (poll(&(struct pollfd){.fd = file->fd, .events = POLLIN}, 1,
                 wait_us > 0 ? (int)(wait_us / 1000) + 1 : 0) != 1)
            return SOURCE_OPEN;
        uint8_t block[1 << 16];
        ssize_t size = read(file->fd, block, sizeof block);
        if (size < 0 && errno != EINTR) {
            error_set(&cause, "%s", strerror(errno));
            return reject(source, &cause);
        }
        if (size == 0 && waiting == 0)
            return reach_end(source);
        if (size <= 0)
            break;
        if (!playback_receive(source->playback, block, (size_t)size, clock_now_us(), &cause))
            return reject(source, &cause);
        if (source->playback->frames_waiting > waiting)
            return SOURCE_OPEN;
    }
    clock_sleep_until(until_us);
    return SOURCE_OPEN;
}

static void destroy(struct source *source)
{
    close(((struct file_source *)source)->fd);
    free(source);
}

struct source *source_open_file(struct playback *playback, const char *path, struct error *error)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        error_set(error, "cannot open %s: %s", path, strerror(errno));
        return NULL;
    }
    struct file_source *file = memory_zeroed(1, sizeof *file);
    *file = (struct file_source){{.playback = playback, .pump = pump, .reject = reject, .destroy = destroy},
                                 is_stdin ? "the standard input" : path,
                                 fd};
    error_set(&file->source.state_text, "playing %s", file->name);
    return &file->source;
}
