#include "tools/feed/voice.h"

#include "proto/base/text.h"
#include "proto/wire/sensor.h"
#include "server/track/routing.h"
#include "tools/feed/figure.h"

#include <stdlib.h>
#include <string.h>

struct voice_kind {
    const char *name;
    enum packet_format format;
    enum dialect_kind dialect;
    void (*say)(struct voice *voice, const struct positions *positions);
};

static void write_and_divide(struct voice *voice, const char *address, const char *types,
                             const union osc_value *values)
{
    packet_write(&voice->writer, address, types, values);
    if (packet_is_full(&voice->writer))
        packet_flush(&voice->writer);
}

static void say_nodes(struct voice *voice, const struct positions *positions)
{
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++)
        write_and_divide(voice, "/scoot/node", "iff",
                         (union osc_value[]){{.i = p->id}, {.f = p->at.x}, {.f = p->at.y}});
    if (positions->count == 0)
        packet_write(&voice->writer, "/scoot/nodes", "", NULL);
}

static void say_frame(struct voice *voice, const struct positions *positions)
{
    struct buffer *text = &voice->writer.packet;
    size_t i = 0;
    do {
        buffer_printf(text, "<frame>");
        for (; i < positions->count && !packet_is_full(&voice->writer); i++)
            buffer_printf(text, "<node id=\"%d\" x=\"%.9g\" y=\"%.9g\"/>", positions->items[i].id,
                          (double)positions->items[i].at.x, (double)positions->items[i].at.y);
        buffer_printf(text, "</frame>");
        voice->writer.emit(voice->writer.context, PACKET_XML, text->data, text->size);
        text->size = 0;
    } while (i < positions->count);
}

static void say_tuio(struct voice *voice, const struct positions *positions)
{
    tuio_write_frame(&voice->writer, NULL, voice->frame, positions->items, positions->count);
}

/* Each part of a long frame repeats `frm`, and only the last has `alv`. */
static void say_tuio2(struct voice *voice, const struct positions *positions)
{
    const union osc_value frame[] = {
        {.i = voice->frame}, {.t = 1}, {.i = 1920 << 16 | 1080}, {.s = "scoot-fake"}};
    for (size_t i = 0; i <= positions->count; i++) {
        if (voice->writer.count == 0)
            packet_write(&voice->writer, "/tuio2/frm", "itis", frame);
        const struct position *p = positions->items;
        if (i < positions->count)
            write_and_divide(
                voice, "/tuio2/ptr", "iiiffffff",
                (union osc_value[9]){{.i = p[i].id}, [3].f = p[i].at.x, [4].f = p[i].at.y, [8].f = 1});
    }
    tuio_write_ids(&voice->writer, "/tuio2/alv", NULL, positions->items, positions->count);
}

/* A tracker that sends a packet for each person, and one for the scene. */
struct person_protocol {
    const char *enter, *update, *leave, *types;
    size_t id, x;
    const char *scene, *scene_types;
};

static bool has_id(const struct positions *positions, int32_t id, size_t likely)
{
    for (size_t i = 0; i < positions->count; i++)
        if (positions->items[(likely + i) % positions->count].id == id)
            return true;
    return false;
}

static void say_person(struct voice *voice, const struct person_protocol *protocol, const char *address,
                       struct position position)
{
    union osc_value values[20] = {{.i = voice->frame}};
    values[protocol->id].i = position.id;
    values[protocol->x].f = position.at.x;
    values[protocol->x + 1].f = position.at.y;
    packet_write(&voice->writer, address, protocol->types, values);
    packet_flush(&voice->writer);
}

static void say_people(struct voice *voice, const struct positions *now,
                       const struct person_protocol *protocol)
{
    for (size_t i = 0; i < voice->before.count; i++)
        if (!has_id(now, voice->before.items[i].id, i))
            say_person(voice, protocol, protocol->leave, voice->before.items[i]);
    for (size_t i = 0; i < now->count; i++)
        say_person(voice, protocol,
                   has_id(&voice->before, now->items[i].id, i) ? protocol->update : protocol->enter,
                   now->items[i]);
    packet_write(&voice->writer, protocol->scene, protocol->scene_types,
                 (union osc_value[8]){{.i = voice->frame}});
    positions_copy(&voice->before, now);
}

static void say_augmenta(struct voice *voice, const struct positions *positions)
{
    say_people(voice, positions,
               &(struct person_protocol){"/au/personEntered", "/au/personUpdated", "/au/personWillLeave",
                                         "iiiffffffffffff", 0, 3, "/au/scene", "ififfiii"});
}

static void say_augmenta2(struct voice *voice, const struct positions *positions)
{
    say_people(voice, positions,
               &(struct person_protocol){"/object/enter", "/object/update", "/object/leave",
                                         "iiiffffffffffff", 1, 4, "/scene", "iiff"});
}

static void say_tsps(struct voice *voice, const struct positions *positions)
{
    say_people(voice, positions,
               &(struct person_protocol){"/TSPS/personEntered/", "/TSPS/personUpdated/",
                                         "/TSPS/personWillLeave/", "iiifffffffffffffffff", 0, 3,
                                         "/TSPS/scene/", "iifffii"});
}

static void say_json(struct voice *voice, const struct positions *positions, bool is_heartbeat)
{
    struct buffer *text = &voice->writer.packet;
    buffer_printf(text, "{\"header\":{\"seq\":%d,\"frame_id\":\"%s\"},\"%s\":[", voice->frame,
                  is_heartbeat ? "heartbeat" : "world", is_heartbeat ? "alive_IDs" : "people_tracks");
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++) {
        buffer_printf(text, "%s", p == positions->items ? "" : ",");
        if (is_heartbeat)
            buffer_printf(text, "%d", p->id);
        else
            buffer_printf(text, "{\"id\":%d,\"x\":%.7g,\"y\":%.7g,\"height\":1.7}", p->id, (double)p->at.x,
                          (double)p->at.y);
    }
    buffer_printf(text, "]}");
    voice->writer.emit(voice->writer.context, PACKET_JSON, text->data, text->size + 1);
    text->size = 0;
}

/* The room is one metre square, so that it needs no <range>. */
static void say_openptrack(struct voice *voice, const struct positions *positions)
{
    say_json(voice, positions, false);
    if (voice->frame % 8 == 0 || positions->count == 0)
        say_json(voice, positions, true);
}

/* The slot that has this id, or with NULL the first that is free. EYESWEB_SLOTS if there is none. */
static size_t find_slot(const struct voice *voice, const int32_t *id)
{
    size_t slot = 0;
    while (slot < EYESWEB_SLOTS && !(id ? voice->slots[slot].is_taken && voice->slots[slot].position.id == *id
                                        : !voice->slots[slot].is_taken))
        slot++;
    return slot;
}

/* A slot that has been lost keeps its last value. */
static void say_eyesweb(struct voice *voice, const struct positions *positions)
{
    bool is_seen[EYESWEB_SLOTS] = {0};
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++) {
        size_t slot = find_slot(voice, &p->id);
        if (slot == EYESWEB_SLOTS && (slot = find_slot(voice, NULL)) == EYESWEB_SLOTS)
            continue;
        voice->slots[slot].is_taken = is_seen[slot] = true;
        voice->slots[slot].position = *p;
    }
    char types[2 * EYESWEB_SLOTS + 1] = {0};
    union osc_value values[2 * EYESWEB_SLOTS];
    for (size_t slot = 0; slot < EYESWEB_SLOTS; slot++) {
        voice->slots[slot].is_taken = is_seen[slot];
        types[2 * slot] = types[2 * slot + 1] = 'f';
        values[2 * slot].f = voice->slots[slot].position.at.x;
        values[2 * slot + 1].f = voice->slots[slot].position.at.y;
    }
    packet_write(&voice->writer, "/scoot/nodes", types, values);
}

static vec2 mapped(const struct homography *homography, vec2 at)
{
    struct point2 to = {0};
    homography_apply(homography, (struct point2){(double)at.x, (double)at.y}, &to);
    return (vec2){(float)to.x, (float)to.y};
}

/* It is as tall as the stage's shorter side allows, and is in the tracker's units as its position is. */
static struct body figure_of(const struct voice *voice, const struct position *position)
{
    vec2 stage = voice->stage_px.x > 0 ? voice->stage_px : (vec2){16, 9};
    float height = lesser(0.5f * stage.y, 0.9f * stage.x);
    double time_s = voice->frame / 45.0;
    if (!voice->is_calibrated)
        return figure_make(position->id, position->at, (vec2){height / stage.x, height / stage.y}, time_s);
    struct homography to_stage = homography_inverse(&voice->to_tracker);
    struct body body =
        figure_make(position->id, mapped(&to_stage, position->at), (vec2){height, height}, time_s);
    for (size_t i = 0; i < BODY_POINTS; i++)
        body.points[i] = mapped(&voice->to_tracker, body.points[i]);
    return body;
}

static void say_outlines(struct voice *voice, const struct positions *positions)
{
    struct somebody *people = memory_zeroed(positions->count + 1, sizeof *people);
    for (size_t i = 0; i < positions->count; i++)
        people[i] = (struct somebody){positions->items[i].id, positions->items[i].at,
                                      figure_of(voice, &positions->items[i])};
    sensor_write_people(&voice->writer, voice->frame, people, positions->count);
    free(people);
}

static void say_poses(struct voice *voice, const struct positions *positions)
{
    enum { SIDE = 1000, MOST = 64, EACH = 1 + 3 * JOINT_COUNT };
    size_t count = smaller(positions->count, MOST);
    char types[3 + MOST * EACH + 1] = "iii";
    union osc_value values[sizeof types] = {{.i = SIDE}, {.i = SIDE}, {.i = (int32_t)count}};
    union osc_value *value = values + 3;
    memset(types + 3, 'f', count * EACH);
    for (size_t i = 0; i < count; i++) {
        struct body body = figure_of(voice, &positions->items[i]);
        value++->f = 1;
        for (const vec2 *joint = body.points; joint < body.points + JOINT_COUNT; joint++) {
            value++->f = SIDE * joint->x;
            value++->f = SIDE * joint->y;
            value++->f = 1;
        }
    }
    packet_write(&voice->writer, "/poses/arr", types, values);
}

static const struct voice_kind KINDS[] = {
    {"tuio", PACKET_OSC, DIALECT_TUIO1, say_tuio},
    {"osc", PACKET_OSC, DIALECT_SLOTS, say_nodes},
    {"xml", PACKET_XML, DIALECT_SLOTS, say_frame},
    {"flosc", PACKET_XML, DIALECT_SLOTS, say_nodes},
    {"eyesweb", PACKET_OSC, DIALECT_SLOTS, say_eyesweb},
    {"tuio2", PACKET_OSC, DIALECT_TUIO2, say_tuio2},
    {"ccv", PACKET_XML, DIALECT_TUIO1, say_tuio},
    {"augmenta", PACKET_OSC, DIALECT_AUGMENTA, say_augmenta},
    {"augmenta2", PACKET_OSC, DIALECT_AUGMENTA, say_augmenta2},
    {"tsps", PACKET_OSC, DIALECT_TSPS, say_tsps},
    {"openptrack", PACKET_JSON, DIALECT_OPENPTRACK, say_openptrack},
    {"outline", PACKET_OSC, DIALECT_TUIO2, say_outlines},
    {"pose", PACKET_OSC, DIALECT_POSE, say_poses},
};

bool voice_init(struct voice *voice, const char *name, packet_handler *emit, void *context,
                struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    for (const struct voice_kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        suggestion_offer(&suggestion, kind->name);
        if (strcmp(kind->name, name) == 0) {
            *voice = (struct voice){.kind = kind,
                                    .writer = {kind->format, faults_pass, &voice->faults},
                                    .faults = {.emit = emit, .context = context}};
            return true;
        }
    }
    return error_set(error, "--as takes " VOICE_NAMES ", not \"%s\"%s", name,
                     suggestion_text(&suggestion, "\"", "\"").text);
}

void voice_free(struct voice *voice)
{
    packet_writer_free(&voice->writer);
    faults_free(&voice->faults);
    free(voice->before.items);
    free(voice->uncalibrated.items);
}

void voice_adopt_units(struct voice *voice, const struct show *show, const struct show_source *source)
{
    voice->is_calibrated =
        source->pairs.count > 0 || source->range.element.line > 0 || source_is_placed(source);
    voice->stage_px = rect_at(show_stage_rect(show), 1, 1);
    voice->to_tracker = homography_inverse(&source->to_stage);
}

void voice_suit(struct voice *voice, const struct show *show, int port)
{
    struct arrival arrival = {.from.host = HOST_LOOPBACK};
    for (size_t i = 0; i < show->sources.count && port && !arrival.inlet; i++)
        if (show_source_at(show, i)->port == port || show_source_at(show, i)->connect.port == port)
            arrival.inlet = show_source_at(show, i)->inlet;
    const struct show_source *source = routing_source_for(show, voice->kind->dialect, &arrival);
    voice_adopt_units(voice, show, source ? source : &show->default_source);
}

static const struct positions *uncalibrate(struct voice *voice, const struct positions *positions)
{
    voice->uncalibrated.count = 0;
    for (const struct position *p = positions->items; p < positions->items + positions->count; p++) {
        struct point2 at;
        if (homography_apply(
                &voice->to_tracker,
                (struct point2){(double)(p->at.x * voice->stage_px.x), (double)(p->at.y * voice->stage_px.y)},
                &at))
            positions_add(&voice->uncalibrated, p->id, (vec2){(float)at.x, (float)at.y});
    }
    return &voice->uncalibrated;
}

void voice_say(struct voice *voice, const struct positions *positions)
{
    bool restarts = false;
    positions = faults_distort(&voice->faults, positions, &restarts);
    if (!positions)
        return;
    /* A tracker that restarts says no goodbyes. */
    if (restarts)
        voice->before.count = 0;
    voice->frame = restarts ? 1 : voice->frame % INT32_MAX + 1;
    if (voice->is_calibrated)
        positions = uncalibrate(voice, positions);
    (voice->mapped ? voice_say_mapped : voice->kind->say)(voice, positions);
    packet_flush(&voice->writer);
}

void voice_farewell(struct voice *voice)
{
    voice->faults.kinds = 0;
    voice_say(voice, &(struct positions){0});
}
