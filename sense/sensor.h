/* A lidar, a camera, or a file that stands for one. Every call may wait, but not for more than a few seconds.
 */
#pragma once

#include "proto/base/geometry.h"
#include "proto/wire/sensor_name.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_BEAMS = 4096 };

/* A range is in metres. It is 0 where no echo came, and NaN where no beam went. */
struct scan {
    float first, step; /* radians anticlockwise */
    size_t count;
    float ranges[MAX_BEAMS];
};

static inline vec2 scan_point(const struct scan *scan, size_t beam)
{
    float angle = scan->first + scan->step * (float)beam;
    return (vec2){scan->ranges[beam] * cosf(angle), scan->ranges[beam] * sinf(angle)};
}

enum { PLANES = 3 };

/* Brightness and two differences of colour, each at the full size. */
struct picture {
    int width, height;
    const uint8_t *planes[PLANES];
};

/* It has one of the two, which is valid until the next. */
struct reading {
    double time_s;
    const struct scan *scan;
    const struct picture *picture;
};

struct sensor {
    /* Returns false at a file's end, with an empty error; or after a failure, with its cause and its cure. */
    bool (*read)(struct sensor *sensor, struct reading *reading, struct error *error);
    void (*close)(struct sensor *sensor);
    bool is_file;
};

/* Each returns NULL after a failure. `password_path` may be NULL. */
struct sensor *sensor_open(const struct sensor_name *name, const char *password_path, struct error *error);
struct sensor *camera_open(const struct sensor_name *name, const char *password_path, struct error *error);
struct sensor *scan_file_open(const char *path, struct error *error);

/* Says why a device did not open, by errno, and what to do. `group` is the one that may use it. */
bool sensor_refuse_device(const char *path, const char *group, struct error *error);
