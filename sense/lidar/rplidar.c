/* Slamtec's RPLIDAR, in the standard mode that every model has. */
#include "proto/base/memory.h"
#include "proto/os/clock.h"
#include "sense/lidar/lidar.h"

#include <string.h>

enum { SETTLING_US = 100000, ANSWER_US = 300000, SAMPLE_BYTES = 5, HEALTH_FAILED = 2 };

static const uint8_t STOP[] = {0xa5, 0x25}, RESET[] = {0xa5, 0x40}, ASK_HEALTH[] = {0xa5, 0x52},
                     SCAN[] = {0xa5, 0x20};
static const uint8_t MOTOR_ON[] = {0xa5, 0xf0, 0x02, 0x58, 0x02, 0x0d},
                     MOTOR_OFF[] = {0xa5, 0xf0, 0x02, 0x00, 0x00, 0x57};
static const uint8_t HEALTH_HEAD[] = {0xa5, 0x5a, 0x03, 0x00, 0x00, 0x00, 0x06};

/* *health is left alone if there is no answer. */
static bool ask_health(struct line *line, int *health, struct error *error)
{
    line_write(line, STOP, sizeof STOP);
    if (!line_drain(line, SETTLING_US, error))
        return false;
    line_write(line, ASK_HEALTH, sizeof ASK_HEALTH);
    for (int64_t until_us = clock_now_us() + ANSWER_US; clock_now_us() < until_us;) {
        if (!line_wait(line, until_us, error))
            return false;
        const uint8_t *head = line->in.size > 1
                                  ? memmem(line->in.data, line->in.size - 1, HEALTH_HEAD, sizeof HEALTH_HEAD)
                                  : NULL;
        if (head) {
            *health = head[sizeof HEALTH_HEAD];
            break;
        }
    }
    return true;
}

static bool start(struct lidar *lidar, struct error *error)
{
    static const unsigned speeds[] = {115200, 256000, 460800, 1000000};
    struct line *line = &lidar->line;
    int health = -1;
    for (size_t i = 0; i < COUNT_OF(speeds) && health < 0; i++) {
        line_set_speed(line, speeds[i]);
        if (!ask_health(line, &health, error))
            return false;
    }
    if (health < 0)
        return error_set(error, "%s %s. Check that it is an RPLIDAR, and its cable", line->name,
                         line->byte_count ? "sends rubbish" : "does not answer");
    if (health == HEALTH_FAILED) {
        line_write(line, RESET, sizeof RESET);
        return error_set(error,
                         "%s reports a fault of its own, and is being reset. Check that it has enough power, "
                         "and can turn freely",
                         line->name);
    }
    /* An A1 turns while the line says that we are not ready, and an A2 or A3 when it is told to. */
    line_set_ready(line, false);
    line_write(line, MOTOR_ON, sizeof MOTOR_ON);
    line_write(line, SCAN, sizeof SCAN);
    return true;
}

static float degrees_of(const uint8_t *sample)
{
    bool is_well_formed = (sample[0] ^ sample[0] >> 1) & sample[1] & 1;
    float degrees = (float)((sample[1] | sample[2] << 8) >> 1) / 64;
    return is_well_formed && degrees <= 360 ? degrees : NAN;
}

/* A sample has only three bits that can be checked, so it is believed only if the next two follow on from it.
 */
static size_t take(struct lidar *lidar, const uint8_t *bytes, size_t size, bool *has_scan)
{
    if (size < (size_t)3 * SAMPLE_BYTES)
        return 0;
    float degrees = degrees_of(bytes);
    for (size_t i = 1; i < 3; i++)
        if (!(fabsf(remainderf(degrees_of(bytes + i * SAMPLE_BYTES) - degrees, 360)) < 12))
            return 1;
    *has_scan = lidar_add_sample(lidar, degrees, (float)(bytes[3] | bytes[4] << 8) / 4000);
    return SAMPLE_BYTES;
}

static void stop(struct lidar *lidar)
{
    line_write(&lidar->line, STOP, sizeof STOP);
    line_write(&lidar->line, MOTOR_OFF, sizeof MOTOR_OFF);
    line_set_ready(&lidar->line, true);
}

const struct lidar_driver RPLIDAR = {"rplidar", start, take, stop};
