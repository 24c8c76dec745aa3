/* What lidars, sensors and projectors say. */
#include "proto/wire/sensor.h"
#include "tests/fuzz/seeds/seeds.h"

#include <string.h>

static void write_ldrobot_packet(unsigned degrees, struct buffer *out)
{
    unsigned first = degrees % 360 * 100;
    unsigned last = (degrees + 22) % 360 * 100;
    uint8_t packet[47] = {
        0x54, 0x2c, [4] = (uint8_t)first, (uint8_t)(first >> 8), [42] = (uint8_t)last, (uint8_t)(last >> 8)};
    uint8_t *crc = &packet[sizeof packet - 1];
    memset(packet + 6, 9, 36);
    for (size_t bit = 0; bit < 8 * (sizeof packet - 1); bit++)
        *crc = (uint8_t)(*crc << 1 ^ ((*crc ^ packet[bit / 8] << bit % 8) & 0x80 ? 0x4d : 0));
    buffer_bytes(out, packet, sizeof packet);
}

void seed_sensors(void)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes,
                  "0time,angle,step,ranges\n0,0,0.02,4,4,4,4\n0.1,0,0.02,1,1,0,4\n0.2,0,0.02,4,1,1,4\n");
    save("sensor", &bytes);
    buffer_printf(&bytes, "1MD0000000201000\n99b\n00000\n1Dh1Dh1DhG\n\n");
    save("sensor", &bytes);
    buffer_u8(&bytes, '2');
    for (unsigned degrees = 0; degrees < 400; degrees += 4)
        buffer_bytes(&bytes, (uint8_t[]){0x3e, 1, (uint8_t)(degrees % 360 / 2), 0, 20}, 5);
    save("sensor", &bytes);
    buffer_u8(&bytes, '3');
    for (unsigned degrees = 0; degrees < 400; degrees += 24)
        write_ldrobot_packet(degrees, &bytes);
    save("sensor", &bytes);
    buffer_printf(
        &bytes,
        "9QT\n00P\n\n" FUZZ_DIVIDER
        "PP\n00P\nDMIN:20;4\nDMAX:5600;_\nARES:1024;\\\nAMIN:44;7\nAMAX:725;o\nAFRT:384;6\n\n" FUZZ_DIVIDER);
    save("sensor", &bytes);
    buffer_bytes(&bytes, ":\xa5\x5a\x03\0\0\0\x06\0\0\0", 11);
    save("sensor", &bytes);
}

static void keep_packet(void *bytes, enum packet_format format, const uint8_t *data, size_t size)
{
    buffer_bytes(bytes, data, size);
}

void seed_equipment(void)
{
    save_text("equipment",
              "1PJLINK 1 498e4a67\r%1POWR=0\r%1POWR=OK\r%1POWR=3\r%1ERST=010020\r%1LAMP=99 1 7 0\r");
    save_text("equipment", "0PJLINK 0\r%1POWR=ERR4\rPJLINK ERRA\r");
    struct buffer bytes = {0};
    struct packet_writer writer = {PACKET_OSC, keep_packet, &bytes};
    buffer_u8(&bytes, '2');
    sensor_write_state(&writer, "it is dark", 10, (vec2[]){{1, 2}, {3, 4}}, 2);
    packet_writer_free(&writer);
    save("equipment", &bytes);
}
