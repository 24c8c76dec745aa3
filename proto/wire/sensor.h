/* What scoot-sense says: TUIO 2, and one message of its own. */
#pragma once

#include "proto/base/body.h"
#include "proto/wire/packet_writer.h"

/* A TUIO source whose name begins so has outlines without being asked. */
#define SENSOR_NAME "scoot-sense"

/* A packet by itself, a few times a second, which is not recorded: the sensor's problem or an empty text; its
 * readings a second; and for a lidar some x y pairs of its echoes, in metres. */
#define SENSOR_ADDRESS "/scoot/sensor"
enum { MAX_SENSOR_POINTS = 360 };

struct somebody {
    int32_t id;
    vec2 at;
    struct body body;
};

/* One round. A long one is divided between packets. */
void sensor_write_people(struct packet_writer *writer, int32_t round, const struct somebody *people,
                         size_t count);
void sensor_write_state(struct packet_writer *writer, const char *problem, float rate_hz, const vec2 *points,
                        size_t count);
