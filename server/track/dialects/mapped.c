/* Whatever a source's <map> elements describe: EyesWeb, TouchDesigner, TouchOSC, Max, Pd, or any flat XML. */
#include "proto/limits.h"
#include "server/track/dialect.h"

#include <string.h>

/* Group `index` of `count`. NULL if the map has no such field. */
static const struct argument *field_of(const struct translation *t, const struct show_map *map,
                                       enum field field, size_t index, size_t count)
{
    size_t place = (size_t)map->place[field];
    if (map->place[field] < 0)
        return NULL;
    /* TouchDesigner may send every value since it last cooked, the newest last. */
    if (map->form == MAP_ONE && map->group_size == 1 && t->message->count > (size_t)map->skip)
        return translate_at(t, t->message->count - 1);
    return translate_at(t, (size_t)map->skip + (map->form == MAP_PLANAR
                                                    ? place * count + index
                                                    : index * (size_t)map->group_size + place));
}

static void translate_group(struct translation *t, const struct show_map *map, int64_t id, size_t index,
                            size_t count)
{
    bool has_x = map->place[FIELD_X] >= 0;
    bool has_y = map->place[FIELD_Y] >= 0;
    struct report report = {.kind = REPORT_POSITION, .id = id};
    if (map->place[FIELD_ID] >= 0)
        report.id = translate_id(t, field_of(t, map, FIELD_ID, index, count));
    else if (map->form == MAP_ONE && !map->has_id_in_address && map->place[FIELD_ON] < 0)
        report.kind = REPORT_SOMEBODY;
    if (has_x)
        report.x = translate_number(t, field_of(t, map, FIELD_X, index, count), "x");
    if (has_y)
        report.y = translate_number(t, field_of(t, map, FIELD_Y, index, count), "y");

    if (map->place[FIELD_ON] >= 0 && translate_number(t, field_of(t, map, FIELD_ON, index, count), "on") == 0)
        report.kind = REPORT_GONE;
    else if (has_x != has_y)
        report.kind = has_x ? REPORT_X : REPORT_Y;
    else if (!has_x)
        report.kind = REPORT_NOTHING;
    translate_report(t, report);
}

static void translate_arguments(struct translation *t, const struct show_map *map, int64_t id)
{
    if (map->form == MAP_ONE) {
        translate_group(t, map, id, 0, 1);
        return;
    }
    size_t values = t->message->count > (size_t)map->skip ? t->message->count - (size_t)map->skip : 0;
    size_t count = values / (size_t)map->group_size;
    if (values % (size_t)map->group_size != 0)
        translate_refuse(t, FAULT_BAD_ARGUMENTS,
                         "%zu values do not divide into groups of %d, as \"%s\" needs", values,
                         map->group_size, map->args);
    translate_say(t, map->has_id_in_address ? REPORT_NOTHING : REPORT_EVERYBODY);
    for (size_t i = 0; i < count; i++)
        translate_group(t, map, id % INT32_MAX * MAX_IDS_PER_SENDER + (int64_t)i, i, count);
}

static void translate_attributes(struct translation *t, const struct show_map *map)
{
    const struct argument *id = message_find(t->message, map->attributes[FIELD_ID]);
    struct report report = {.kind = id ? REPORT_POSITION : REPORT_SOMEBODY,
                            .id = id ? translate_id(t, id) : 0};
    report.x =
        translate_number(t, message_find(t->message, map->attributes[FIELD_X]), map->attributes[FIELD_X]);
    report.y =
        translate_number(t, message_find(t->message, map->attributes[FIELD_Y]), map->attributes[FIELD_Y]);
    translate_report(t, report);
    if (t->message != t->packet->messages)
        translate_say(t, REPORT_EVERYBODY);
}

static bool translate(struct translation *t)
{
    const struct show_source *with_elements = NULL;
    for (const struct show_source *const *source = t->mapped; *source; source++) {
        t->source = *source;
        for (size_t i = 0; i < t->source->maps.count; i++) {
            const struct show_map *map = (const struct show_map *)t->source->maps.items[i];
            int64_t id = 0;
            if (map->address && address_matches(map->address, t->message->address, &id)) {
                translate_arguments(t, map, id);
                return true;
            }
            if (map->element_name && strcmp(map->element_name, t->message->address) == 0 &&
                t->message->count > 0) {
                translate_attributes(t, map);
                return true;
            }
            if (map->element_name && !with_elements)
                with_elements = *source;
        }
    }
    /* A document with nothing in it is that tracker's empty room. */
    t->source = with_elements;
    if (!with_elements || t->packet->count > 1 || strchr(t->message->address, '/'))
        return false;
    translate_say(t, REPORT_EVERYBODY);
    return true;
}

const struct dialect MAPPED_DIALECT = {DIALECT_MAPPED, "mapped", .repeats = 15, .timeout_s = 1,
                                       .translate = translate};
