/* What the drivers of lidars share. A driver is a file here and a kind in sensor_name.h. */
#pragma once

#include "sense/lidar/line.h"
#include "sense/sensor.h"

struct lidar {
    struct sensor sensor;
    const struct lidar_driver *driver;
    struct line line;
    struct scan scan;

    /* Of one that spins: the turn that is being gathered. */
    struct scan turn;
    float last_degrees;
    size_t sample_count;

    float least_mm, most_mm; /* of one that says what it can measure */
};

struct lidar_driver {
    const char *name;
    bool (*start)(struct lidar *lidar, struct error *error);
    /* Takes one message from the front, or one byte that begins none, and returns how much that is; or 0 if
     * it needs more. It sets *has_scan when `scan` is whole. */
    size_t (*take)(struct lidar *lidar, const uint8_t *bytes, size_t size, bool *has_scan);
    void (*stop)(struct lidar *lidar); /* optional */
};

extern const struct lidar_driver HOKUYO, RPLIDAR, LDROBOT;

/* Returns NULL after a failure. */
struct sensor *lidar_open(const struct lidar_driver *driver, const char *where, struct error *error);

/* For one that spins, with an angle clockwise. Returns whether a turn has ended, and is now `scan`. */
bool lidar_add_sample(struct lidar *lidar, float degrees, float range_m);
/* Gives the driver what has come, until it has a scan. */
bool lidar_digest(struct lidar *lidar);
