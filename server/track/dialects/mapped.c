/* Whatever a source's <map> elements describe: EyesWeb, TouchDesigner, TouchOSC, Max, Pd, or any flat XML. */
#include "proto/limits.h"
#include "server/track/dialect.h"
#include "server/track/dialects/tuio1.h"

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

static bool ends_before_position(const struct translation *t, const struct show_map *map)
{
    size_t first = smaller((size_t)map->place[FIELD_X], (size_t)map->place[FIELD_Y]);
    return first != SIZE_MAX && t->message->count <= (size_t)map->skip + first;
}

/* Whoever the message names has gone; and if it names nobody, so has everybody that it could have named. */
static void translate_absence(struct translation *t, const struct show_map *map, int64_t id)
{
    const struct argument *named = map->form == MAP_ONE ? field_of(t, map, FIELD_ID, 0, 1) : NULL;
    bool has_one_id = map->has_id_in_address || (map->place[FIELD_ON] >= 0 && map->place[FIELD_ID] < 0);
    if (named || (map->form == MAP_ONE && has_one_id))
        translate_report(t, (struct report){.kind = REPORT_GONE, .id = named ? translate_id(t, named) : id});
    else if (map->has_id_in_address)
        translate_say(t, REPORT_NOTHING);
    else
        translate_say(t, t->source->maps.count == 1 ? REPORT_NOBODY : REPORT_EVERYBODY);
}

/* NULL unless it is a TUIO 1.1 message. */
static const char *tuio_command(const struct message *message)
{
    return strncmp(message->address, TUIO1_ROOT, strlen(TUIO1_ROOT)) == 0 && message->count > 0
               ? message->arguments->text
               : NULL;
}

static bool is_tuio_frame(const struct translation *t, const struct show_map *map)
{
    const char *last = tuio_command(&t->packet->messages[t->packet->count - 1]);
    return last && strcmp(last, "fseq") == 0 && map->form == MAP_ONE && map->place[FIELD_ID] >= 0 &&
           map->place[FIELD_X] >= 0 && map->place[FIELD_Y] >= 0;
}

/* The map only says where `set` has things. In all else it is TUIO, on the channel of a rare profile. */
static void translate_tuio_profile(struct translation *t, const struct show_map *map, size_t index)
{
    const int *place = map->place;
    t->dialect = DIALECTS[DIALECT_TUIO1];
    tuio1_translate_command(t, MAX_CHANNELS - 1 - (int)(index % MAX_CHANNELS),
                            (struct tuio_places){(size_t)(map->skip + place[FIELD_ID]),
                                                 (size_t)(map->skip + place[FIELD_X]),
                                                 (size_t)(map->skip + place[FIELD_Y])});
}

static void translate_arguments(struct translation *t, const struct show_map *map, int64_t id)
{
    if (ends_before_position(t, map)) {
        translate_absence(t, map, id);
        return;
    }
    if (map->form == MAP_ONE) {
        translate_group(t, map, id, 0, 1);
        return;
    }
    size_t values = t->message->count - (size_t)map->skip;
    size_t count = values / (size_t)map->group_size;
    if (values % (size_t)map->group_size != 0)
        translate_refuse(t, FAULT_BAD_ARGUMENTS,
                         "%zu values do not divide into groups of %d, as \"%s\" needs", values,
                         map->group_size, map->args);
    translate_say(t, map->has_id_in_address ? REPORT_NOTHING : REPORT_EVERYBODY);
    for (size_t i = 0; i < count; i++)
        translate_group(t, map, id % INT32_MAX * MAX_IDS_PER_SENDER + (int64_t)i, i, count);
}

static void translate_message(struct translation *t, const struct show_map *map, size_t index, int64_t id)
{
    const char *command = tuio_command(t->message);
    if (command && is_tuio_frame(t, map))
        translate_tuio_profile(t, map, index);
    else if (command && strcmp(command, "set") != 0)
        translate_say(t, REPORT_NOTHING);
    else
        translate_arguments(t, map, id);
}

static void translate_attributes(struct translation *t, const struct show_map *map)
{
    if (t->message->count == 0) {
        translate_say(t, REPORT_EVERYBODY);
        return;
    }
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
                translate_message(t, map, i, id);
                return true;
            }
            if (map->element_name && strcmp(map->element_name, t->message->address) == 0) {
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
