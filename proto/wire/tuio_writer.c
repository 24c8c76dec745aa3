#include "proto/wire/tuio_writer.h"

#include "proto/limits.h"

#include <assert.h>

static const char CURSORS[] = "/tuio/2Dcur";

void tuio_write_ids(struct packet_writer *writer, const char *address, const char *command,
                    const struct position *positions, size_t count)
{
    assert(count <= MAX_IDS_PER_SENDER);
    char types[MAX_IDS_PER_SENDER + 2] = "s";
    union osc_value values[MAX_IDS_PER_SENDER + 1];
    values[0].s = command;
    for (size_t i = 0; i < count; i++) {
        types[i + 1] = 'i';
        values[i + 1].i = positions[i].id;
    }
    packet_write(writer, address, types + !command, values + !command);
}

void tuio_write_frame(struct packet_writer *writer, const char *source, int32_t frame,
                      const struct position *positions, size_t count)
{
    /* Past this the list of ids alone fills a packet, and many large ones are better than very many. */
    size_t least_in_part = count > MAX_NODES ? 64 : 1;
    size_t i = 0;
    do {
        if (source)
            packet_write(writer, CURSORS, "ss", (union osc_value[]){{.s = "source"}, {.s = source}});
        tuio_write_ids(writer, CURSORS, "alive", positions, count);
        for (size_t first = i; i < count && (i < first + least_in_part || !packet_is_full(writer)); i++) {
            struct position p = positions[i];
            packet_write(writer, CURSORS, "sifffff",
                         (union osc_value[7]){{.s = "set"},
                                              {.i = p.id},
                                              {.f = p.at.x},
                                              {.f = p.at.y},
                                              {.f = p.velocity.x},
                                              {.f = p.velocity.y}});
        }
        packet_write(writer, CURSORS, "si", (union osc_value[]){{.s = "fseq"}, {.i = frame}});
        packet_flush(writer);
    } while (i < count);
}
