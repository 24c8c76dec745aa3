/* <source>: how to reach a tracker, read it, and clean up what it says. */
#pragma once

#include "proto/wire/sensor_name.h"
#include "server/show/mapping.h"

enum { MAX_CALIBRATION_PLACES = 64 };

/* In the order of the attribute's choices. */
enum dialect_kind {
    DIALECT_ANY,
    DIALECT_SLOTS,
    DIALECT_TUIO1,
    DIALECT_TUIO2,
    DIALECT_AUGMENTA,
    DIALECT_TSPS,
    DIALECT_OPENPTRACK,
    DIALECT_MAPPED,
    DIALECT_POSE,
    DIALECT_POINTER,
    DIALECT_UNKNOWN,
    DIALECT_COUNT
};

struct show_range {
    struct element element;
    struct point2 x, y; /* at the left and right; at the top and bottom */
    bool swaps;
};

struct show_place {
    struct element element;
    vec2 at_px;
    float facing_degrees, span_m;
    bool is_flipped;
};

struct show_pair {
    struct element element;
    struct correspondence pair;
};

struct show_outline {
    struct element element;
    struct polygon outline;
};

/* A field that may be VALUE_AUTO or VALUE_OFF says so. */
struct show_source {
    struct element element;
    const char *name;
    struct optional_host from, group;
    enum dialect_kind dialect;
    int port;
    struct endpoint connect; /* port 0 if there is none */
    bool is_websocket;
    float redial_s; /* auto, off */

    const char *lidar, *camera, *password_file; /* each optional */
    struct sensor_name sensor;                  /* what the lidar or the camera is, unless it is remote */
    bool takes_touches;
    enum { BODIES_AUTO, BODIES_YES, BODIES_NO } bodies;

    int repeats;                /* auto, off */
    float timeout_s, silence_s; /* auto, off */
    bool obeys_rolls;
    float jump_px; /* off */
    float match_px, confirm_s, coast_s, predict_s;

    struct list maps; /* of show_map */
    struct show_range range;
    struct show_place place;
    struct list pairs;      /* of show_pair */
    struct list exclusions; /* of show_outline */

    /* Its number, from 1; and the number of the first source that shares its way in, 0 for the daemon's
     * ports. */
    int number, inlet;
    struct homography to_stage;
};

extern const struct schema SOURCE_SCHEMA;

/* In place of a lidar or a camera: scoot-sense runs on another machine, and sends to the source's port. */
#define SENSOR_REMOTE "remote"

/* Its lidar or its camera, or NULL. */
static inline const char *source_sensor(const struct show_source *source)
{
    return source->lidar ? source->lidar : source->camera;
}

/* The path of the file that its sensor plays, or NULL. */
const char *source_sensor_file(const struct show_source *source);
/* Whether it goes by its <place>. */
bool source_is_placed(const struct show_source *source);
