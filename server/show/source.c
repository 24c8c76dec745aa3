#include "server/show/source.h"

#include "proto/base/maths.h"
#include "proto/limits.h"
#include "server/show/show.h"

#include <string.h>

static const struct schema RANGE_SCHEMA = {
    .name = "range",
    .help = "The tracker's values at the edges of the stage. Giving them the other way round mirrors.",
    .params =
        (const struct param[]){
            PARAM_POINT(struct show_range, x, "x", "0 1", "Its x at the left and at the right."),
            PARAM_POINT(struct show_range, y, "y", "0 1", "Its y at the top and at the bottom."),
            PARAM_SWITCH(struct show_range, swaps, "swap", "no",
                         "Its x runs down the stage instead, and its y across."),
            {0},
        },
};

static const struct schema PLACE_SCHEMA = {
    .name = "place",
    .help = "Where a lidar stands on the stage. A range or points overrule it.",
    .params =
        (const struct param[]){
            PARAM_PAIR(
                struct show_place, at_px, "at", NULL, -1e5, 1e5, "px",
                "Without it: the middle of the bottom edge, or of the stage for one that sees all round."),
            PARAM_NUMBER(struct show_place, facing_degrees, "facing", "0", -180, 360, "°",
                         "Clockwise from the top of the stage."),
            PARAM_NUMBER(struct show_place, span_m, "span", "10", 0.1, 100, "m",
                         "The width of the stage in the room."),
            PARAM_SWITCH(struct show_place, is_flipped, "flip", "no", "It hangs upside down."),
            {0},
        },
};

static const struct schema PAIR_SCHEMA = {
    .name = "point",
    .help = "One place, as the tracker sees it and on the stage. Four or more correct for perspective, in "
            "place of a range.",
    .size = sizeof(struct show_pair),
    .params =
        (const struct param[]){
            PARAM_POINT(struct show_pair, pair.from, "from", PARAM_REQUIRED, "In the tracker's units."),
            PARAM_POINT(struct show_pair, pair.to, "to", PARAM_REQUIRED, "In the stage's pixels."),
            {0},
        },
};

static const struct schema EXCLUSION_SCHEMA = {
    .name = "exclude",
    .help = "A part of the stage in which this tracker is not believed, such as a pillar or a mirror.",
    .size = sizeof(struct show_outline),
    .params =
        (const struct param[]){
            PARAM_POLYGON(struct show_outline, outline, "points", PARAM_REQUIRED, "Its outline."), {0}},
};

static bool map_range(struct show_source *source, const struct show *show, struct error *error)
{
    const struct show_range *range = &source->range;
    if (fabs(range->x.y - range->x.x) < 1e-12 || fabs(range->y.y - range->y.x) < 1e-12)
        return error_set(error, "<range>: the two ends of x, and of y, must differ");
    const double sides[] = {show->stage.width_px, show->stage.height_px};
    double x_scale = sides[range->swaps] / (range->x.y - range->x.x);
    double y_scale = sides[!range->swaps] / (range->y.y - range->y.x);
    source->to_stage = (struct homography){.m[2][2] = 1};
    source->to_stage.m[range->swaps][0] = x_scale;
    source->to_stage.m[range->swaps][2] = -range->x.x * x_scale;
    source->to_stage.m[!range->swaps][1] = y_scale;
    source->to_stage.m[!range->swaps][2] = -range->y.x * y_scale;
    return true;
}

bool source_is_placed(const struct show_source *source)
{
    return (source->lidar || source->place.element.line) && source->pairs.count == 0 &&
           !source->range.element.line;
}

static void map_place(struct show_source *source, const struct show *show)
{
    const struct show_place *place = &source->place;
    vec2 ahead = vec2_scale(maths_direction((double)place->facing_degrees / 360 - 0.25),
                            (float)show->stage.width_px / place->span_m);
    vec2 left = vec2_scale(vec2_perpendicular(ahead), place->is_flipped ? 1 : -1);
    source->to_stage = (struct homography){.m = {{(double)ahead.x, (double)left.x, (double)place->at_px.x},
                                                 {(double)ahead.y, (double)left.y, (double)place->at_px.y},
                                                 {0, 0, 1}}};
}

static bool calibrate(struct show_source *source, const struct show *show, int *line, struct error *error)
{
    *line = source->range.element.line;
    if (source_is_placed(source)) {
        map_place(source, show);
        return true;
    }
    if (source->pairs.count == 0)
        return map_range(source, show, error);
    if (source->range.element.line)
        return error_set(error, "a <source> takes a <range> or <point> elements, not both");

    struct correspondence pairs[MAX_CALIBRATION_PLACES];
    for (size_t i = 0; i < source->pairs.count; i++)
        pairs[i] = ((const struct show_pair *)source->pairs.items[i])->pair;
    *line = source->pairs.items[0]->line;
    return homography_fit(&source->to_stage, pairs, source->pairs.count, error);
}

static bool is_multicast(struct host host)
{
    return host_is_ipv4(host) ? host.bytes[12] >> 4 == 0xe : host.bytes[0] == 0xff;
}

static bool choose_inlet(struct show_source *source, const struct show *show, struct error *error)
{
    if (source->connect.port && source->port)
        return error_set(error, "a <source> takes connect or port, not both");
    if (source->group.is_set && !(source->port && is_multicast(source->group.host)))
        return error_set(error,
                         "a <source>'s group is a multicast address, such as 239.0.0.1, and needs a port");
    bool has_own_inlet =
        source->connect.port || source->group.is_set || source_sensor(source) ||
        (source->port && source->port != show->listen.osc_port && source->port != show->listen.xml_port);
    for (size_t i = 0; i < show->sources.count && !source->number; i++) {
        const struct show_source *other = show_source_at(show, i);
        bool is_shared =
            source->port && other->port == source->port && host_equal(other->group.host, source->group.host);
        if (has_own_inlet && !source->inlet && (other == source || is_shared))
            source->inlet = (int)i + 1;
        if (other == source)
            source->number = (int)i + 1;
    }
    return true;
}

const char *source_sensor_file(const struct show_source *source)
{
    return sensor_is_file(source->sensor.kind) ? source->sensor.where : NULL;
}

static bool read_sensor(struct show_source *source, const struct show *show, struct error *error)
{
    const char *sensor = source_sensor(source);
    bool is_remote = sensor && strcmp(sensor, SENSOR_REMOTE) == 0;
    if (source->lidar && source->camera)
        return error_set(error, "a <source> takes a lidar or a camera, not both");
    if ((source->takes_touches && !source->lidar) || (source->password_file && !source->camera))
        return error_set(error,
                         "touch is for a <source> with a lidar, and password-file for one with a camera");
    if (is_remote &&
        (!source->port || source->port == show->listen.osc_port || source->port == show->listen.xml_port))
        return error_set(error, "a <source> with a remote sensor needs a port of its own");
    if (sensor && !is_remote && (source->port || source->connect.port || source->from.is_set))
        return error_set(error, "a <source> with a sensor of its own takes no port, connect or from");
    return !sensor || is_remote ||
           (source->lidar ? sensor_name_lidar : sensor_name_camera)(sensor, &source->sensor, error);
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_source *source = (struct show_source *)element;
    if (!read_sensor(source, show, error))
        return false;
    if (!schema_is_given(&source->place.element, "at"))
        source->place.at_px =
            rect_at(show_stage_rect(show), 0.5f, sensor_sees_all_round(source->sensor.kind) ? 0.5f : 1);
    return choose_inlet(source, show, error);
}

static bool settle(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_source *source = (struct show_source *)element;
    if (source->jump_px == VALUE_AUTO)
        source->jump_px = greater((float)show->stage.width_px, (float)show->stage.height_px) / 4;
    return calibrate(source, show, line, error);
}

#define S struct show_source
const struct schema SOURCE_SCHEMA = {
    .name = "source",
    .help = "How to treat a tracker. Without connect or port, it applies to what arrives on the daemon's own "
            "ports. Where several apply, the one that says most about the sender wins, and then the first.",
    .size = sizeof(S),
    .params =
        (const struct param[]){
            PARAM_TEXT(S, name, "name", NULL, "What the status calls it, in place of its address."),
            PARAM_HOST(S, from, "from", "The only host that it applies to.", FIXED),
            PARAM_CHOICE(S, dialect, "dialect", "any",
                         "any|slots|tuio|tuio2|augmenta|tsps|openptrack|mapped|pose",
                         "The only dialect that it applies to."),
            PARAM_INTEGER(S, port, "port", "0", 0, 65535, "", "A port of its own, on UDP and TCP.", FIXED),
            PARAM_HOST(S, group, "group", "A multicast group to join, on that port.", FIXED),
            PARAM_ENDPOINT(S, connect, "connect", NULL, "A TCP server to dial, such as flosc or CCV.", FIXED),
            PARAM_SWITCH(S, is_websocket, "websocket", "no", "That server speaks WebSocket.", FIXED),
            PARAM_NUMBER(S, redial_s, "redial", PARAM_AUTO, 0.5, 86400, "s",
                         "After this much silence a second line is dialled, and whichever speaks is kept. "
                         "auto leaves a quiet line alone.",
                         FIXED),
            PARAM_TEXT(S, lidar, "lidar", NULL,
                       "A [lidar](sensors.md) to read: hokuyo:, rplidar: or ldrobot: and a host or a serial "
                       "device; file: and scans; or remote.",
                       FIXED, .max = LONG_TEXT_BYTES),
            PARAM_SWITCH(S, takes_touches, "touch", "no",
                         "The lidar lies along a wall, and each blob is a touch.", FIXED),
            PARAM_TEXT(
                S, camera, "camera", NULL,
                "A [camera](sensors.md) to read: a device, an rtsp:// address, a video's file, or remote.",
                FIXED, .max = LONG_TEXT_BYTES),
            PARAM_TEXT(S, password_file, "password-file", NULL, "A file that holds the camera's password.",
                       FIXED, .max = LONG_TEXT_BYTES),
            PARAM_CHOICE(S, bodies, "bodies", "auto", "auto|yes|no",
                         "Whether visitors have its outlines and skeletons. auto leaves out those of TUIO 2 "
                         "and TSPS."),
            PARAM_INTEGER(S, repeats, "repeats", PARAM_AUTO, 1, 1000000, "",
                          "A node hides at this many identical repeats. auto follows the dialect."),
            PARAM_NUMBER(S, timeout_s, "timeout", PARAM_AUTO, 0.02, 86400, "s",
                         "A node hides after this much silence. auto follows the dialect, and is off for "
                         "TUIO on a live connection."),
            PARAM_SWITCH(S, obeys_rolls, "alive", "yes",
                         "A node hides when the tracker's list of the living omits it."),
            PARAM_NUMBER(S, silence_s, "silence", PARAM_AUTO, 0.1, 1e7, "s",
                         "Health complains after this much silence. auto is 3 s, or 5 s for TUIO."),
            PARAM_NUMBER(S, jump_px, "jump", PARAM_AUTO, 1, 1e6, "px",
                         "An id that moves this far at once is a new visitor. auto is a quarter of the "
                         "stage's longer side."),
            PARAM_NUMBER(
                S, match_px, "match", "0", 0, 1e6, "px",
                "Ignore its ids, and take a point to be the nearest earlier one within this distance."),
            PARAM_NUMBER(S, confirm_s, "confirm", "0", 0, 60, "s",
                         "A point must last this long to become a visitor."),
            PARAM_NUMBER(S, coast_s, "coast", "0", 0, 60, "s",
                         "A lost visitor walks on for this long, in case they are found again."),
            PARAM_NUMBER(S, predict_s, "predict", "0", 0, 1, "s",
                         "Visitors are placed this far ahead, to cancel the tracker's lag."),
            {0},
        },
    .children =
        (const struct child[]){
            {&MAP_SCHEMA, offsetof(S, maps), 256},
            {&RANGE_SCHEMA, offsetof(S, range), 1},
            {&PLACE_SCHEMA, offsetof(S, place), 1},
            {&PAIR_SCHEMA, offsetof(S, pairs), MAX_CALIBRATION_PLACES},
            {&EXCLUSION_SCHEMA, offsetof(S, exclusions), 64},
            {0},
        },
    .finish = finish,
    .settle = settle,
};
