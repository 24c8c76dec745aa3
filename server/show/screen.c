#include "server/show/screen.h"

#include "proto/stream/display_name.h"
#include "server/show/show.h"

#include <string.h>

static const struct schema COVER_SCHEMA = {
    .name = "cover",
    .help = "A part of the stage that this screen leaves dark, such as a doorway.",
    .size = sizeof(struct show_outline),
    .params = (const struct param[]){PARAM_POLYGON(struct show_outline, outline, "points", PARAM_REQUIRED,
                                                   "Its outline, in the stage's pixels."),
                                     {0}},
};

static bool is_convex_and_clockwise(struct polygon corners)
{
    for (size_t i = 0; i < corners.count; i++) {
        vec2 at = corners.points[i];
        vec2 next = corners.points[(i + 1) % corners.count];
        if (vec2_cross(vec2_sub(next, at), vec2_sub(corners.points[(i + 2) % corners.count], next)) < 0.01f ||
            fabsf(at.x - 0.5f) > 2 || fabsf(at.y - 0.5f) > 2)
            return false;
    }
    return true;
}

static bool check(const struct show_screen *screen, const struct show *show, struct error *error)
{
    const struct screen *output = &screen->output;
    if (!rect_contains(show_stage_rect(show), rect_at(output->region, 1, 1)))
        return error_set(error, "<screen>: its region reaches past the %dx%d stage", show->stage.width_px,
                         show->stage.height_px);
    if (output->blend_px.left + output->blend_px.right > output->region.width ||
        output->blend_px.top + output->blend_px.bottom > output->region.height)
        return error_set(error, "<screen>: its blends are wider than its region");
    if (!display_name_is_valid(screen->display))
        return error_set(error, "<screen display=\"%s\">: expected auto, " DISPLAY_NAME_FORMS,
                         screen->display);
    if (screen->corners.count != 4 || !is_convex_and_clockwise(screen->corners))
        return error_set(error, "<screen>: corners takes four points near 0..1, clockwise from the top left, "
                                "that make a shape with no dent");
    return true;
}

static bool settle(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_screen *screen = (struct show_screen *)element;
    struct screen *output = &screen->output;
    if (output->region.width == 0)
        output->region = show_stage_rect(show);
    if (!check(screen, show, error))
        return false;
    /* As for any number that may be auto. */
    if (strcmp(screen->display, "off") == 0)
        screen->display = "0";
    if (strcmp(screen->display, PARAM_AUTO) != 0 && display_name_to_number(screen->display) == NOT_A_NUMBER)
        output->display = screen->display;
    memcpy(output->corners, screen->corners.points, sizeof output->corners);
    output->mask = screen->mask ? &screen->mask->image : NULL;
    for (output->cover_count = 0; output->cover_count < screen->covers.count; output->cover_count++)
        output->covers[output->cover_count] =
            ((const struct show_outline *)screen->covers.items[output->cover_count])->outline;

    if (!show->frame_screens)
        show->frame_screens = arena_array(&show->arena, show->screens.count, sizeof *show->frame_screens);
    size_t index = 0;
    for (; show->screens.items[index] != element; index++)
        if (strcmp(show->frame_screens[index].name, output->name) == 0)
            return error_set(error, "the screen on line %d is already named \"%s\"",
                             show->screens.items[index]->line, output->name);
    show->frame_screens[index] = *output;
    return true;
}

#define S struct show_screen
const struct schema SCREEN_SCHEMA = {
    .name = "screen",
    .help = "What one projector or display shows. A renderer picks it with `--screen`.",
    .size = sizeof(S),
    .params =
        (const struct param[]){
            PARAM_WORD(S, output.name, "name", PARAM_REQUIRED, "Its name."),
            PARAM_REGION(S, output.region, "region", NULL,
                         "The part of the stage that it shows. Without one: all of it."),
            PARAM_CHOICE(S, output.quarter_turns, "rotate", "0", "0|90|180|270", "Degrees clockwise."),
            PARAM_SWITCH(S, output.is_mirrored, "mirror", "no",
                         "Left and right are exchanged, for back projection."),
            PARAM_POLYGON(S, corners, "corners", "0,0 1,0 1,1 0,1",
                          "Where the picture's four corners go, clockwise from the top left, in shares of "
                          "the output. Left as they are, the picture keeps its proportions."),
            PARAM_SIDES(S, output.blend_px, "blend", "0 0 0 0",
                        "How far it overlaps a neighbour on each side, in the stage's pixels."),
            PARAM_NUMBER(S, output.gamma, "gamma", "2.2", 0.5, 4, "",
                         "The projector's. Raise it if the overlap is dark."),
            PARAM_IMAGE(S, mask, "mask",
                        "Stretched over the region. Where it is black or transparent, so is the screen."),
            PARAM_TEXT(
                S, display, "display", PARAM_AUTO,
                "The display that it belongs on: a connector such as HDMI-2 or a place such as +1920+0, as "
                "`scoot-render --displays` lists them. A number from 0 counts only for `scoot run`, for "
                "which auto is the next in turn when fullscreen.",
                FIXED),
            PARAM_SWITCH(S, is_remote, "remote", "no", "Another machine shows it, so `scoot run` does not.",
                         FIXED),
            {0},
        },
    .children = (const struct child[]){{&COVER_SCHEMA, offsetof(S, covers), MAX_COVERS}, {0}},
    .settle = settle,
};
