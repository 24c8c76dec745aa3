#include "server/show/action.h"

#include "proto/base/text.h"
#include "proto/wire/packet_writer.h"
#include "server/show/path.h"
#include "server/show/trigger.h"

#include <string.h>

#define S struct action
#define ACTION(name, help, ...) \
    (&(const struct schema){name, help, sizeof(S), (const struct param[]){__VA_ARGS__}, .is_fixed = true})

const struct schema *const ACTION_SCHEMAS[] = {
    [ACTION_SET] =
        ACTION("set", "Gives a parameter a live value.",
               PARAM_TEXT(S, subject, "address", PARAM_REQUIRED,
                          "As `scoot get` lists it, or an OSC pattern.", .max = LONG_TEXT_BYTES),
               PARAM_TEXT(S, value, "value", NULL, "Without one, it returns to the show's own.", PROSE),
               PARAM_NUMBER(S, seconds, "over", "0", 0, MAX_FADE_S, "s",
                            "How long it fades. The next action does not wait for that."),
               {0}),
    [ACTION_ADD] = ACTION("add", "Adds to a variable. One that holds no number counts as 0.",
                          PARAM_WORD(S, subject, "variable", PARAM_REQUIRED, "Its name."),
                          PARAM_TEXT(S, value, "value", "1", "A number."), {0}),
    [ACTION_SOUND] = ACTION("sound", "Plays once, from where the event was, and louder for a harder hit.",
                            PARAM_SOUND(S, sound, "file", "The sound."),
                            PARAM_NUMBER(S, volume, "volume", "1", 0, 4, "", "Multiplies its level."), {0}),
    [ACTION_OSC] = ACTION(
        "osc", "Sends a message to every `<send>`.",
        PARAM_TEXT(S, subject, "address", PARAM_REQUIRED, "Such as `/cue`."),
        PARAM_TEXT(S, value, "args", "",
                   "Whole numbers, decimals and words, or 'text in quotes'. `{name}` is a variable.", PROSE),
        {0}),
    [ACTION_WAIT] =
        ACTION("wait", "Holds back the actions after it.",
               PARAM_NUMBER(S, seconds, "seconds", PARAM_REQUIRED, 0, 1e6, "s", "For how long."), {0}),
    [ACTION_NEXT] =
        ACTION("next", "Moves the playlist on by a turn. Without a playlist, to the next scene.", {0}),
    [ACTION_GO] = ACTION("go", "Moves the playlist to a scene, from where it carries on.",
                         PARAM_TEXT(S, scene, "scene", PARAM_REQUIRED, "The scene's name."), {0}),
    [ACTION_RESET] = ACTION("reset", "Starts layers afresh.",
                            PARAM_WORD(S, subject, "layer", NULL, "Their name. Without one: all."),
                            PARAM_TEXT(S, scene, "scene", NULL, "Their scene. Without one: any."), {0}),
    [ACTION_TRIGGER] = ACTION("trigger", "Sets off the rules that wait for this trigger, in the next tick.",
                              PARAM_WORD(S, subject, "name", PARAM_REQUIRED, "Its name."), {0}),
    NULL,
};
#undef ACTION
#undef S

static const float SOFTEST_HIT = 0.15f;

struct cause cause_of(const struct event *event, const struct show *show)
{
    float across = clamp(event->at_px.x / (float)show->stage.width_px, 0, 1);
    return (struct cause){event_has_place(event->kind) ? 2 * across - 1 : 0,
                          event->kind == EVENT_HIT ? lerp(SOFTEST_HIT, 1, event->strength) : 1, event->chain,
                          event->kind == EVENT_TRIGGER && event->chain == 0};
}

enum action_kind action_kind(const struct action *action)
{
    enum action_kind kind = 0;
    while (kind + 1 < ACTION_KINDS && ACTION_SCHEMAS[kind] != action->element.schema)
        kind++;
    return kind;
}

void action_format(const struct action *action, struct buffer *out)
{
    buffer_printf(out, "<%s", action->element.schema->name);
    for (const struct param *param = action->element.schema->params; param->name; param++) {
        struct buffer value = {0};
        param_format(param, action, &value);
        text_make_printable(buffer_text(&value));
        if (value.size > 0)
            buffer_printf(out, " %s=\"%s\"", param->name, buffer_text(&value));
        buffer_free(&value);
    }
    buffer_printf(out, "/>");
}

void action_list_addresses(const struct action *action, const struct show *show, struct buffer *out)
{
    struct buffer whole = {0};
    path_complete(action->subject, &whole);
    if (strncmp(buffer_text(&whole), LIVE_ROOT "/", strlen(LIVE_ROOT "/")) == 0) {
        buffer_drop_front(&whole, strlen(LIVE_ROOT) - strlen(PATH_ROOT));
        memcpy(whole.data, PATH_ROOT, sizeof PATH_ROOT - 1);
    }
    if (path_is_pattern(buffer_text(&whole)))
        path_expand(show, PATH_ROOT, buffer_text(&whole), out);
    else
        buffer_bytes(out, whole.data, whole.size + 1);
    buffer_free(&whole);
}

static bool takes(const struct param *param, const char *value, const struct show *show, struct error *error)
{
    struct buffer words = {0};
    bool ok = param_takes(param, value, error) &&
              (!param->is_content || variables_expand(show->variables, value, &words, error));
    buffer_free(&words);
    return ok;
}

static bool check_set(const struct action *action, const struct show *show, struct error *error)
{
    struct buffer addresses = {0};
    action_list_addresses(action, show, &addresses);
    bool ok = addresses.size > 0 || error_set(error, "%.120s matches no parameter", action->subject);
    for (struct reader in = reader_over(addresses.data, addresses.size); ok && in.left > 0;) {
        struct part part;
        ok = path_find_live(show, reader_text(&in), &part, error) &&
             (!action->value || takes(part.param, action->value, show, error));
    }
    buffer_free(&addresses);
    return ok;
}

static bool check_add(const struct action *action, const struct show *show, struct error *error)
{
    double number;
    return variable_find(show->variables, action->subject, error) &&
           ((text_to_number(action->value, strlen(action->value), &number) && isfinite(number)) ||
            error_set(error, "its value \"%s\" is not a number", action->value));
}

/* Steps over a word, or a text in quotes, and the space after it. Returns whether it was in quotes. */
static bool take_word(const char **text, struct buffer *word)
{
    const char *end = strchr("'\"", **text) ? strchr(*text + 1, **text) : NULL;
    size_t length = end ? (size_t)(end - *text) - 1 : strcspn(*text, " \n");
    word->size = 0;
    buffer_bytes(word, *text + (end != NULL), length);
    *text = end ? end + 1 : *text + length;
    *text += strspn(*text, " \n");
    return end != NULL;
}

static char type_of(const char *word, union osc_value *value)
{
    double number;
    if (strchr(word, ',') || !text_to_number(word, strlen(word), &number) || !(fabs(number) < 1e30))
        return 's';
    bool is_whole = !strpbrk(word, ".eE") && fabs(number) <= INT32_MAX;
    *value = is_whole ? (union osc_value){.i = (int32_t)number} : (union osc_value){.f = (float)number};
    return is_whole ? 'i' : 'f';
}

bool action_write_osc(const struct action *action, const struct show *show, struct buffer *out,
                      struct error *error)
{
    char types[MAX_OSC_ARGUMENTS + 1] = "";
    union osc_value values[MAX_OSC_ARGUMENTS];
    struct arena arena = {0};
    struct buffer word = {0};
    const char *rest = action->value;
    bool ok = (action->subject[0] == '/' && !strchr(action->subject, ' ')) ||
              error_set(error, "an OSC address starts with / and has no spaces");
    for (size_t i = 0; ok && *rest && i < MAX_OSC_ARGUMENTS; i++) {
        struct buffer expanded = {0};
        bool is_text = take_word(&rest, &word);
        ok = variables_expand(show->variables, buffer_text(&word), &expanded, error);
        values[i].s = arena_adopt(&arena, buffer_text(&expanded));
        types[i] = (char)(is_text ? 's' : type_of(values[i].s, &values[i]));
    }
    ok = ok && (!*rest || error_set(error, "it has more arguments than the limit of %d", MAX_OSC_ARGUMENTS));
    if (ok)
        packet_write_alone(action->subject, types, values, out);
    buffer_free(&word);
    arena_free(&arena);
    return ok;
}

bool action_resets(const struct action *action, const char *scene, const char *layer)
{
    return action_kind(action) == ACTION_RESET && (!action->scene || strcmp(action->scene, scene) == 0) &&
           (!action->subject || strcmp(action->subject, layer) == 0);
}

bool action_check(const struct action *action, const struct show *show, struct error *error)
{
    size_t scene;
    struct buffer packet = {0};
    if (action->scene && !show_find_scene(show, action->scene, &scene, error))
        return false;
    switch (action_kind(action)) {
    case ACTION_SET:
        return check_set(action, show, error);
    case ACTION_ADD:
        return check_add(action, show, error);
    case ACTION_OSC: {
        bool ok = action_write_osc(action, show, &packet, error);
        buffer_free(&packet);
        return ok;
    }
    case ACTION_RESET:
        return !action->subject || show_has_layer(show, action->scene, action->subject, error);
    case ACTION_TRIGGER:
        return show_has_trigger(show, action->subject, error);
    default:
        return true;
    }
}
