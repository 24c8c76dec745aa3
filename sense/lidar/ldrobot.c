/* LDROBOT's LD06 and LD19, which take no commands. */
#include "sense/lidar/lidar.h"

enum { PACKET_BYTES = 47, SAMPLES = 12, START_AT = 4, SAMPLES_AT = 6, END_AT = 42, CRC_POLYNOMIAL = 0x4d };

static bool start(struct lidar *lidar, struct error *error)
{
    line_set_speed(&lidar->line, 230400);
    return true;
}

static bool is_packet(const uint8_t *bytes)
{
    uint8_t crc = 0;
    if (bytes[0] != 0x54 || bytes[1] != 0x2c)
        return false;
    for (size_t i = 0; i < PACKET_BYTES; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = (uint8_t)(crc << 1 ^ (crc & 0x80 ? CRC_POLYNOMIAL : 0));
    }
    return crc == 0;
}

static float number_at(const uint8_t *bytes)
{
    return (float)(bytes[0] | bytes[1] << 8);
}

static size_t take(struct lidar *lidar, const uint8_t *bytes, size_t size, bool *has_scan)
{
    if (size < PACKET_BYTES)
        return 0;
    if (!is_packet(bytes))
        return 1;
    float first = number_at(bytes + START_AT) / 100;
    float sweep = fmodf(number_at(bytes + END_AT) / 100 - first + 720, 360);
    for (size_t i = 0; i < SAMPLES; i++)
        *has_scan |= lidar_add_sample(lidar, fmodf(first + sweep * (float)i / (SAMPLES - 1), 360),
                                      number_at(bytes + SAMPLES_AT + 3 * i) / 1000);
    return PACKET_BYTES;
}

const struct lidar_driver LDROBOT = {"ldrobot", start, take};
