/* How a show or a command line names a lidar or a camera. */
#pragma once

#include "proto/base/error.h"

enum sensor_kind {
    SENSOR_NONE,
    SENSOR_HOKUYO,
    SENSOR_RPLIDAR,
    SENSOR_LDROBOT,
    SENSOR_SCANS, /* a file */
    SENSOR_WEBCAM,
    SENSOR_STREAM,
    SENSOR_FILM,
};

/* It points into the text that was read. */
struct sensor_name {
    enum sensor_kind kind;
    const char *where;    /* the device, host, address or file */
    const char *user_end; /* in a stream's address, the @ after its user; or NULL */
};

/* An error never repeats a password. */
bool sensor_name_lidar(const char *text, struct sensor_name *name, struct error *error);
bool sensor_name_camera(const char *text, struct sensor_name *name, struct error *error);

static inline bool sensor_is_file(enum sensor_kind kind)
{
    return kind == SENSOR_SCANS || kind == SENSOR_FILM;
}

static inline bool sensor_sees_all_round(enum sensor_kind kind)
{
    return kind == SENSOR_RPLIDAR || kind == SENSOR_LDROBOT;
}
