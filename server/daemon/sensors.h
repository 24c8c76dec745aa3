/* The show's lidars and cameras. Each has a scoot-sense of its own, which is started again whenever it ends.
 */
#pragma once

#include "proto/wire/sensor.h"
#include "server/inputs/intake.h"

struct sensor_post {
    int number; /* its source's, as is the next */
    struct optional_host from;
    struct error name, problem;
    float rate_hz;
    vec2 points[MAX_SENSOR_POINTS]; /* a lidar's echoes, in metres */
    size_t point_count;

    struct buffer arguments; /* each with its NUL; none if it is remote */
    pid_t pid;               /* or 0 */
    int fd;
    uv_poll_t *poll;
    struct origin origin;
    struct framer framer;
    int64_t heard_us, due_us, ending_us;
};

/* Set the first three fields, and zero the rest. */
struct sensors {
    uv_loop_t *loop;
    struct intake *intake;
    const char *show_path;

    struct sensor_post *posts[2 * MAX_SENDERS]; /* those of the show, and then those that are ending */
    size_t count, ending_count;
    struct packet packet;
};

/* A sensor that is as it was carries on. */
void sensors_follow(struct sensors *all, const struct show *show);
/* Call after every tick. It waits for no sensor. */
void sensors_poll(struct sensors *all);
/* Returns whether that was a sensor's word on itself, which is not for the engine. */
bool sensors_hear(struct sensors *all, const struct input *input);
/* Has that source's sensor learn its room again. Returns false if it has none here. */
bool sensors_relearn(const struct sensors *all, int number);
void sensors_close(struct sensors *all);
