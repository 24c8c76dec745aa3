#include "sense/lidar/lidar.h"

#include "proto/base/memory.h"
#include "proto/limits.h"
#include "proto/os/clock.h"

#include <stdlib.h>

enum { TURN_BEAMS = 720, LEAST_TURN_SAMPLES = 60, PATIENCE_S = 4, SCIP_PORT = 10940 };

/* Samples come at other angles in every turn, so each goes to the nearest of some fixed beams. One that does
 * not follow on from the last is damaged, or follows one that was. */
bool lidar_add_sample(struct lidar *lidar, float degrees, float range_m)
{
    float advance = remainderf(degrees - lidar->last_degrees, 360);
    bool follows_on = fabsf(advance) < 30;
    bool has_ended = degrees < lidar->last_degrees - 180 &&
                     (follows_on || lidar->sample_count > (size_t)3 * LEAST_TURN_SAMPLES) &&
                     lidar->sample_count >= LEAST_TURN_SAMPLES;
    lidar->last_degrees = degrees;
    if (has_ended)
        lidar->scan = lidar->turn;
    if (has_ended || lidar->turn.count == 0) {
        lidar->turn = (struct scan){-TAU / 2, TAU / TURN_BEAMS, TURN_BEAMS};
        lidar->sample_count = 0;
        for (size_t i = 0; i < TURN_BEAMS; i++)
            lidar->turn.ranges[i] = NAN;
    }
    float *range = &lidar->turn.ranges[(size_t)((900 - degrees) * TURN_BEAMS / 360 + 0.5f) % TURN_BEAMS];
    if (follows_on && (range_m > 0 || isnan(*range)))
        *range = range_m;
    lidar->sample_count += follows_on;
    return has_ended;
}

bool lidar_digest(struct lidar *lidar)
{
    struct buffer *in = &lidar->line.in;
    bool has_scan = false;
    size_t done = 0;
    for (size_t taken = 1; taken > 0 && done < in->size && !has_scan; done += taken)
        taken = lidar->driver->take(lidar, in->data + done, in->size - done, &has_scan);
    buffer_drop_front(in, done);
    return has_scan;
}

static bool read_scan(struct sensor *sensor, struct reading *reading, struct error *error)
{
    struct lidar *lidar = (struct lidar *)sensor;
    uint64_t bytes_before = lidar->line.byte_count;
    int64_t until_us = clock_now_us() + PATIENCE_S * US_PER_SECOND;
    while (!lidar_digest(lidar)) {
        if (clock_now_us() > until_us)
            return error_set(error,
                             lidar->line.byte_count - bytes_before < 4096
                                 ? "%s sends nothing. Check that it is a lidar of the kind %s, and has "
                                   "enough power to turn"
                                 : "%s sends rubbish. Check that it is a lidar of the kind %s, and its cable",
                             lidar->line.name, lidar->driver->name);
        if (!line_wait(&lidar->line, until_us, error))
            return false;
    }
    *reading = (struct reading){(double)clock_now_us() / US_PER_SECOND, &lidar->scan};
    return true;
}

static void close_lidar(struct sensor *sensor)
{
    struct lidar *lidar = (struct lidar *)sensor;
    if (lidar->driver->stop && lidar->line.fd >= 0)
        lidar->driver->stop(lidar);
    line_close(&lidar->line);
    free(lidar);
}

struct sensor *lidar_open(const struct lidar_driver *driver, const char *where, struct error *error)
{
    struct lidar *lidar = memory_zeroed(1, sizeof *lidar);
    lidar->sensor = (struct sensor){read_scan, close_lidar};
    lidar->driver = driver;
    if (line_open(&lidar->line, where, SCIP_PORT, error) && driver->start(lidar, error))
        return &lidar->sensor;
    close_lidar(&lidar->sensor);
    return NULL;
}
