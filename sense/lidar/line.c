#include "sense/lidar/line.h"

#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/net.h"
#include "sense/sensor.h"

#include <asm/termbits.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int open_serial(const char *path, struct error *error)
{
    int fd = open(path, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0 && isatty(fd))
        return fd;
    sensor_refuse_device(path, "dialout", error);
    if (fd >= 0)
        close(fd);
    return -1;
}

bool line_open(struct line *line, const char *where, uint16_t usual_port, struct error *error)
{
    *line = (struct line){-1, strchr(where, '/'), where};
    if (line->is_serial) {
        line->fd = open_serial(where, error);
        return line->fd >= 0;
    }
    struct endpoint endpoint = {.port = usual_port};
    struct error cause;
    if (!endpoint_parse(where, &endpoint))
        return error_set(error, "%s is neither HOST[:PORT] nor the path of a device", where);
    line->fd = net_connect(&endpoint, SOCK_STREAM, &cause);
    return line->fd >= 0 ||
           error_set(error,
                     "%s. Check its power and its cable, and that this machine has an address in its network",
                     cause.text);
}

void line_close(struct line *line)
{
    if (line->fd >= 0)
        close(line->fd);
    buffer_free(&line->in);
}

/* The C library's own calls know only a list of speeds. */
void line_set_speed(const struct line *line, unsigned baud)
{
    if (line->is_serial)
        ioctl(line->fd, TCSETS2,
              &(struct termios2){.c_cflag = BOTHER | CS8 | CREAD | CLOCAL,
                                 .c_cc[VMIN] = 1,
                                 .c_ispeed = baud,
                                 .c_ospeed = baud});
}

void line_set_ready(const struct line *line, bool is_ready)
{
    if (line->is_serial)
        ioctl(line->fd, is_ready ? TIOCMBIS : TIOCMBIC, &(int){TIOCM_DTR});
}

/* A failure shows in the next reading. */
void line_write(const struct line *line, const void *data, size_t size)
{
    file_write_all(line->fd, data, size);
}

bool line_wait(struct line *line, int64_t until_us, struct error *error)
{
    int64_t left_us = until_us - clock_now_us();
    if (poll(&(struct pollfd){line->fd, POLLIN}, 1, left_us > 0 ? (int)(left_us / 1000) + 1 : 0) <= 0)
        return true;
    uint8_t bytes[4096];
    ssize_t size = read(line->fd, bytes, sizeof bytes);
    if (size <= 0)
        return (size < 0 && errno == EAGAIN) ||
               error_set(error, "%s has gone. Check its cable and its power", line->name);
    buffer_bytes(&line->in, bytes, (size_t)size);
    line->byte_count += (size_t)size;
    return true;
}

bool line_drain(struct line *line, int64_t duration_us, struct error *error)
{
    bool ok = true;
    for (int64_t until_us = clock_now_us() + duration_us; ok && clock_now_us() < until_us; line->in.size = 0)
        ok = line_wait(line, until_us, error);
    return ok;
}
