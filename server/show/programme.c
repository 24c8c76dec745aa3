#include "server/show/programme.h"

#include "proto/limits.h"
#include "server/show/show.h"

#define HOURS_PARAMS(owner)                                                               \
    PARAM_DAYS(owner, hours.days, "days", "mon-sun", "The days on which it starts."),     \
        PARAM_TIME(owner, hours.from, "from", "00:00", "When it starts, in local time."), \
        PARAM_TIME(owner, hours.to, "to", "24:00",                                        \
                   "When it ends. A time no later than the start is in the next day."),   \
        PARAM_DATES(owner, hours.dates, "dates", NULL,                                    \
                    "Its season: the dates on which it starts. Without any: all.")

static bool settle_play(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_play *play = (struct show_play *)element;
    return show_find_scene(show, play->scene_name, &play->scene, error);
}

static const struct schema PLAY_SCHEMA = {
    .name = "play",
    .help = "One turn of a scene. It ends at the first of its limits, and is passed over outside its hours.",
    .size = sizeof(struct show_play),
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_play, scene_name, "scene", PARAM_REQUIRED, "The scene's name."),
            PARAM_NUMBER(struct show_play, seconds, "seconds", PARAM_AUTO, 0.1, 1e6, "s",
                         "How long it lasts. auto is the playlist's."),
            PARAM_INTEGER(struct show_play, visitors, "visitors", "0", 0, 1000000, "",
                          "It ends once this many visitors have entered. 0 for no limit."),
            PARAM_INTEGER(struct show_play, present, "present", "0", 0, MAX_NODES, "",
                          "It ends when this many are present at once. 0 for no limit."),
            HOURS_PARAMS(struct show_play),
            {0},
        },
    .settle = settle_play,
};

static bool finish_playlist(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_playlist *playlist = (struct show_playlist *)element;
    struct shading *transition = &playlist->transition;
    if (transition->path && !shading_open(transition, element, sizeof(struct schema), show, line, error))
        return false;
    if (transition->path ? !transition->is_filter : transition->inputs.count > 0)
        return error_set(
            error, "<playlist>: a transition is a shader with the inputs startImage, endImage and progress");
    if (playlist->plays.count > 0)
        return true;
    for (size_t scene = 0; scene < show->scenes.count; scene++) {
        struct show_play *play =
            (struct show_play *)schema_append(&playlist->plays, &PLAY_SCHEMA, &show->arena);
        play->scene = scene;
        /* Without a playlist, a scene stays until something moves it on. */
        play->seconds = element->line ? VALUE_AUTO : VALUE_OFF;
    }
    return true;
}

const struct schema PLAYLIST_SCHEMA = {
    .name = "playlist",
    .help =
        "Scenes in turn, round and round. An empty one plays them all. Without one, the first scene stays.",
    .params =
        (const struct param[]){
            PARAM_NUMBER(struct show_playlist, seconds, "seconds", "60", 0.1, 1e6, "s",
                         "How long each turn lasts."),
            PARAM_NUMBER(struct show_playlist, fade_s, "fade", "3", 0, 600, "s",
                         "How long any cross-fade takes, and the fades at opening and closing."),
            PARAM_TEXT(struct show_playlist, transition.path, "transition", NULL,
                       "An ISF transition's file, in place of the cross-fade.", FIXED,
                       .max = LONG_TEXT_BYTES),
            {0},
        },
    .children = (const struct child[]){SHADING_INPUTS(struct show_playlist, transition),
                                       {&PLAY_SCHEMA, offsetof(struct show_playlist, plays), 1024},
                                       {0}},
    .finish = finish_playlist,
};

static bool settle_idle(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_idle *idle = (struct show_idle *)element;
    return !idle->scene_name || show_find_scene(show, idle->scene_name, &idle->scene, error);
}

const struct schema IDLE_SCHEMA = {
    .name = "idle",
    .help = "What happens in an empty room. The first visitor ends it.",
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_idle, scene_name, "scene", NULL,
                       "The scene that takes over. Without one, the playlist goes on."),
            PARAM_NUMBER(struct show_idle, after_s, "after", "30", 0, 1e6, "s",
                         "How long the room must have been empty."),
            PARAM_INTEGER(struct show_idle, ghosts, "ghosts", "4", 0, MAX_GHOSTS, "",
                          "Made-up visitors. They move the layers, but are not counted or reported.",
                          REBUILDS),
            {0},
        },
    .settle = settle_idle,
};

const struct schema OPEN_SCHEMA = {
    .name = "open",
    .help = "Opening hours. If there are any, the stage is black outside them all.",
    .size = sizeof(struct show_open),
    .params = (const struct param[]){HOURS_PARAMS(struct show_open), {0}},
};

const struct schema CLOSED_SCHEMA = {
    .name = "closed",
    .plural = "closings",
    .help = "Holidays. Opening hours that would start on one of these dates are left out.",
    .size = sizeof(struct show_closed),
    .params = (const struct param[]){PARAM_DATES(struct show_closed, dates, "dates", PARAM_REQUIRED,
                                                 "Without a year, they hold in every year."),
                                     {0}},
};

static bool opens(const struct show *show, struct hours hours, int local_minute)
{
    bool is_open = hours_hold(hours, local_minute);
    for (size_t i = 0; i < show->closings.count && is_open; i++)
        is_open = !dates_hold(((const struct show_closed *)show->closings.items[i])->dates,
                              hours_first_day(hours, local_minute));
    return is_open;
}

bool show_is_open(const struct show *show, int local_minute)
{
    for (size_t i = 0; i < show->openings.count; i++)
        if (opens(show, ((const struct show_open *)show->openings.items[i])->hours, local_minute))
            return true;
    return show->openings.count == 0 && opens(show, ALL_HOURS, local_minute);
}
