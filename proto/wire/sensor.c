#include "proto/wire/sensor.h"

#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* `head` has the types of the values that come before the points. */
static void write_points(struct packet_writer *writer, const char *address, const char *head,
                         const union osc_value *first, const vec2 *points, size_t count)
{
    char types[2 * MAX_SENSOR_POINTS + 3] = "";
    union osc_value values[sizeof types];
    size_t total = 0;
    for (; head[total]; total++) {
        types[total] = head[total];
        values[total] = first[total];
    }
    for (size_t i = 0; i < 2 * count; i++, total++) {
        types[total] = 'f';
        values[total].f = i % 2 ? points[i / 2].y : points[i / 2].x;
    }
    packet_write(writer, address, types, values);
}

static void begin_part(struct packet_writer *writer, int32_t round)
{
    if (writer->packet.size > PACKET_MTU_BYTES / 3)
        packet_flush(writer);
    if (writer->count == 0)
        packet_write(writer, "/tuio2/frm", "itis",
                     (union osc_value[]){{.i = round}, {.t = 1}, {.i = 0}, {.s = SENSOR_NAME}});
}

void sensor_write_people(struct packet_writer *writer, int32_t round, const struct somebody *people,
                         size_t count)
{
    char *types = memset(memory_zeroed(count + 1, 1), 'i', count);
    union osc_value *ids = memory_zeroed(count + 1, sizeof *ids);
    for (const struct somebody *p = people; p < people + count; p++) {
        ids[p - people].i = p->id;
        begin_part(writer, round);
        packet_write(writer, "/tuio2/ptr", "iiiffffff",
                     (union osc_value[9]){{.i = p->id}, [3].f = p->at.x, [4].f = p->at.y, [8].f = 1});
        write_points(writer, "/tuio2/ocg", "i", &ids[p - people], body_outline(&p->body).points,
                     p->body.outline_count);
    }
    begin_part(writer, round);
    packet_write(writer, "/tuio2/alv", types, ids);
    packet_flush(writer);
    free(types);
    free(ids);
}

void sensor_write_state(struct packet_writer *writer, const char *problem, float rate_hz, const vec2 *points,
                        size_t count)
{
    write_points(writer, SENSOR_ADDRESS, "sf", (union osc_value[]){{.s = problem}, {.f = rate_hz}}, points,
                 count);
    packet_flush(writer);
}
