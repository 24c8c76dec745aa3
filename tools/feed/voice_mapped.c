/* A frame in the messages that a source's own <map> elements describe. */
#include "tools/feed/voice.h"

#include <string.h>

enum { MAX_VALUES = 4096 };

static void write_address(const char *pattern, int32_t id, struct buffer *out)
{
    for (out->size = 0; *pattern; pattern += *pattern == '{' ? strlen("{id}") : 1) {
        if (*pattern == '{')
            buffer_printf(out, "%d", id);
        else
            buffer_printf(out, "%c", *pattern == '*' ? '1' : *pattern);
    }
}

static void say_message(struct voice *voice, const struct show_map *map, const struct position *people,
                        size_t count)
{
    size_t size = (size_t)map->group_size;
    if ((size_t)map->skip + count * size > MAX_VALUES)
        count = (MAX_VALUES - (size_t)map->skip) / size;
    size_t total = (size_t)map->skip + count * size;
    char types[MAX_VALUES + 1];
    union osc_value values[MAX_VALUES];
    memset(types, 'f', total);
    memset(values, 0, total * sizeof *values);
    types[total] = '\0';
    for (size_t i = 0; i < count; i++) {
        const float fields[FIELD_COUNT] = {people[i].at.x, people[i].at.y, (float)(people[i].id % 1000000),
                                           1};
        for (enum field field = 0; field < FIELD_COUNT; field++)
            if (map->place[field] >= 0)
                values[(size_t)map->skip + (map->form == MAP_PLANAR ? (size_t)map->place[field] * count + i
                                                                    : i * size + (size_t)map->place[field])]
                    .f = fields[field];
    }
    struct buffer address = {0};
    write_address(map->address, map->form == MAP_ONE ? people->id : 0, &address);
    packet_write(&voice->writer, buffer_text(&address), types, values);
    buffer_free(&address);
    if (packet_is_full(&voice->writer))
        packet_flush(&voice->writer);
}

static void say_document(struct voice *voice, const struct show_map *map, const struct positions *positions)
{
    struct buffer text = {0};
    buffer_printf(&text, "<people>");
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++)
        buffer_printf(&text, "<%s %s=\"%d\" %s=\"%.7g\" %s=\"%.7g\"/>", map->element_name,
                      map->attributes[FIELD_ID], p->id, map->attributes[FIELD_X], (double)p->at.x,
                      map->attributes[FIELD_Y], (double)p->at.y);
    buffer_printf(&text, "</people>");
    voice->writer.emit(voice->writer.context, PACKET_XML, text.data, text.size);
    buffer_free(&text);
}

void voice_say_mapped(struct voice *voice, const struct positions *positions)
{
    for (size_t m = 0; m < voice->mapped->maps.count; m++) {
        const struct show_map *map = (const struct show_map *)voice->mapped->maps.items[m];
        if (map->element_name)
            say_document(voice, map, positions);
        else if (map->form != MAP_ONE)
            say_message(voice, map, positions->items, positions->count);
        for (size_t i = 0; i < positions->count && map->address && map->form == MAP_ONE; i++)
            say_message(voice, map, &positions->items[i], 1);
        /* Any other would say the same people again. */
        if (map->element_name || (map->place[FIELD_X] >= 0 && map->place[FIELD_Y] >= 0))
            return;
    }
}
