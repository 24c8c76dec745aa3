/* SCIP 2.0. A reply is the command again, a status, lines of data, and an empty line. All but the first end
 * in a check. */
#include "proto/base/memory.h"
#include "proto/os/clock.h"
#include "sense/lidar/lidar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_REPLY_BYTES = 4 * MAX_BEAMS, ANSWER_US = 700000, DRAIN_US = 140000, DIGITS_PER_RANGE = 3 };

static size_t reply_size(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = size > 0 ? memmem(bytes, size, "\n\n", 2) : NULL;
    return end ? (size_t)(end - bytes) + 2 : 0;
}

static bool is_checked(const char *line, size_t length, char check)
{
    unsigned sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += (unsigned char)line[i];
    return (char)((sum & 63) + '0') == check;
}

/* `reply` gets it from its status on, or nothing if none comes. */
static bool ask(struct line *line, const char *command, struct buffer *reply, struct error *error)
{
    line_write(line, command, strlen(command));
    reply->size = 0;
    for (int64_t until_us = clock_now_us() + ANSWER_US; clock_now_us() < until_us && reply->size == 0;) {
        size_t size = reply_size(line->in.data, line->in.size);
        const uint8_t *echo = size > 0 ? memmem(line->in.data, size, command, strlen(command)) : NULL;
        if (echo)
            buffer_bytes(reply, echo + strlen(command),
                         size - (size_t)(echo - line->in.data) - strlen(command));
        buffer_drop_front(&line->in, size);
        if (size == 0 && !line_wait(line, until_us, error))
            return false;
    }
    return true;
}

/* It may be streaming still, setting its clock, or speaking an older version. */
static bool calm(struct line *line, struct buffer *reply, struct error *error)
{
    line_write(line, "\n", 1);
    bool ok = line_drain(line, DRAIN_US, error) && ask(line, "QT\n", reply, error);
    if (ok && strncmp(buffer_text(reply), "0E", 2) == 0)
        return ask(line, "TM2\n", reply, error);
    return ok && (buffer_text(reply)[0] != 'E' || ask(line, "SCIP2.0\n", reply, error));
}

/* -1 if it is missing or damaged. */
static long parameter(const char *reply, const char *name)
{
    const char *line = strstr(reply, name);
    const char *end = line ? strchr(line, ';') : NULL;
    return end && is_checked(line, (size_t)(end - line), end[1]) ? strtol(line + strlen(name), NULL, 10) : -1;
}

static bool begin_scans(struct lidar *lidar, const char *reply, struct error *error)
{
    long first = parameter(reply, "AMIN:");
    long last = parameter(reply, "AMAX:");
    long front = parameter(reply, "AFRT:");
    long steps = parameter(reply, "ARES:");
    lidar->least_mm = (float)parameter(reply, "DMIN:");
    lidar->most_mm = (float)parameter(reply, "DMAX:");
    if (first < 0 || last <= first || last > 9999 || last - first >= MAX_BEAMS || front < 0 || steps <= 0 ||
        lidar->most_mm <= 0)
        return error_set(error, "%s %s. Check that it is a Hokuyo, and that no other program has it",
                         lidar->line.name, lidar->line.byte_count ? "sends rubbish" : "does not answer");
    lidar->turn = (struct scan){TAU * (float)(first - front) / (float)steps, TAU / (float)steps,
                                (size_t)(last - first + 1)};
    char command[64];
    line_write(&lidar->line, command,
               (size_t)snprintf(command, sizeof command, "MD%04ld%04ld01000\n", first, last));
    return true;
}

static bool start(struct lidar *lidar, struct error *error)
{
    static const unsigned speeds[] = {115200, 19200, 57600, 750000};
    struct line *line = &lidar->line;
    struct buffer reply = {0};
    bool ok = true;
    for (size_t i = 0; i < (line->is_serial ? COUNT_OF(speeds) : 1) && ok && reply.size == 0; i++) {
        line_set_speed(line, speeds[i]);
        ok = calm(line, &reply, error);
    }
    ok = ok && ask(line, "PP\n", &reply, error) && begin_scans(lidar, buffer_text(&reply), error);
    buffer_free(&reply);
    return ok;
}

/* A range may span two lines. */
static bool read_ranges(struct lidar *lidar, const char *at, const char *end)
{
    struct scan *scan = &lidar->turn;
    size_t digits = 0;
    unsigned mm = 0;
    for (const char *stop; at < end && (stop = memchr(at, '\n', (size_t)(end - at))) && stop > at;
         at = stop + 1) {
        if (!is_checked(at, (size_t)(stop - at) - 1, stop[-1]))
            return false;
        for (; at + 1 < stop && digits < DIGITS_PER_RANGE * scan->count; at++) {
            mm = (mm << 6 | ((unsigned)(*at - '0') & 63)) & 0x3ffff;
            if (++digits % DIGITS_PER_RANGE == 0)
                scan->ranges[digits / DIGITS_PER_RANGE - 1] =
                    (float)mm < lidar->least_mm || (float)mm > lidar->most_mm ? 0 : (float)mm / 1000;
        }
    }
    return digits == DIGITS_PER_RANGE * scan->count;
}

static size_t take(struct lidar *lidar, const uint8_t *bytes, size_t size, bool *has_scan)
{
    static const char status[] = "\n99b\n";
    enum { STAMP_BYTES = 6 };
    size_t whole = reply_size(bytes, size);
    const char *found = whole > 0 ? memmem(bytes, whole, status, strlen(status)) : NULL;
    size_t data = found ? (size_t)(found - (const char *)bytes) + strlen(status) + STAMP_BYTES : whole;
    *has_scan = data < whole && read_ranges(lidar, (const char *)bytes + data, (const char *)bytes + whole);
    if (*has_scan)
        lidar->scan = lidar->turn;
    return whole == 0 && size > MOST_REPLY_BYTES ? size : whole;
}

static void stop(struct lidar *lidar)
{
    line_write(&lidar->line, "QT\n", 3);
}

const struct lidar_driver HOKUYO = {"hokuyo", start, take, stop};
