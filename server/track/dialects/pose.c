/* Skeletons, from PoseOSC and VisionOSC and from mediapipe-osc. Neither says who is who. */
#include "server/track/dialect.h"

struct figure_layout {
    size_t lead, joints,
        stride;            /* the values before a person's joints; how many there are; the values of each */
    double least_score;    /* which is a joint's last value */
    const uint8_t *places; /* optional: of our joints among them */
};

static const uint8_t MEDIAPIPE_PLACES[JOINT_COUNT] = {0,  2,  5,  7,  8,  11, 12, 13, 14,
                                                      15, 16, 23, 24, 25, 26, 27, 28};

/* The trunk, which an arm does not move; or else whatever is seen. */
static void report_at_middle(struct translation *t, const struct body *body)
{
    const uint32_t trunk =
        1U << JOINT_LEFT_SHOULDER | 1U << JOINT_RIGHT_SHOULDER | 1U << JOINT_LEFT_HIP | 1U << JOINT_RIGHT_HIP;
    uint32_t chosen = body->joints_seen & trunk ? body->joints_seen & trunk : body->joints_seen;
    struct report report = {REPORT_SOMEBODY, .body = body};
    for (size_t joint = 0; joint < JOINT_COUNT; joint++) {
        double share = (double)(chosen >> joint & 1) / __builtin_popcount(chosen);
        report.x += share * (double)body->points[joint].x;
        report.y += share * (double)body->points[joint].y;
    }
    translate_report(t, report);
}

static void translate_figure(struct translation *t, size_t first, const struct figure_layout *layout,
                             struct point2 size)
{
    struct body *body = arena_array(&t->reports->bodies, 1, sizeof *body);
    for (size_t joint = 0; joint < JOINT_COUNT; joint++) {
        size_t at = first + layout->lead + layout->stride * (layout->places ? layout->places[joint] : joint);
        if (!(translate_at(t, at + layout->stride - 1)->number >= layout->least_score))
            continue;
        double x = translate_number(t, translate_at(t, at), "a joint's x") / size.x;
        double y = translate_number(t, translate_at(t, at + 1), "a joint's y") / size.y;
        body->points[joint] = (vec2){(float)fmax(fmin(x, 1e6), -1e6), (float)fmax(fmin(y, 1e6), -1e6)};
        body->joints_seen |= 1U << joint;
    }
    if (body->joints_seen)
        report_at_middle(t, body);
}

/* The argument before `first` is their number. */
static void translate_figures(struct translation *t, size_t first, struct figure_layout layout,
                              struct point2 size)
{
    size_t each = layout.lead + layout.joints * layout.stride;
    double count = translate_number(t, translate_at(t, first - 1), "the number of people");
    if (!(size.x >= 1 && size.y >= 1))
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "its picture has no size");
    if (!t->failed && (double)first + ceil(count) * (double)each > (double)t->message->count)
        translate_refuse(t, FAULT_BAD_ARGUMENTS, "%zu values are too few for %g people of %zu each",
                         t->message->count, count, each);
    translate_say(t, REPORT_EVERYBODY);
    for (size_t i = 0; (double)i < count && !t->failed; i++)
        translate_figure(t, first + i * each, &layout, size);
}

static bool translate(struct translation *t)
{
    if (translate_is(t, "mediapipe/pose")) {
        translate_figures(t, 1, (struct figure_layout){0, 33, 4, 0.5, MEDIAPIPE_PLACES},
                          (struct point2){1, 1});
    } else if (translate_is(t, "poses/arr")) {
        struct point2 size = {translate_number(t, translate_at(t, 0), "the width")};
        size.y = translate_number(t, translate_at(t, 1), "the height");
        translate_figures(t, 3, (struct figure_layout){1, JOINT_COUNT, 3, 0.25}, size);
    } else {
        return false;
    }
    return true;
}

const struct dialect POSE_DIALECT = {DIALECT_POSE, "pose", .keeps_its_port = true, .timeout_s = 1,
                                     .translate = translate};
