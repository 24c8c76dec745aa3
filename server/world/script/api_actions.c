/* How a script acts on the show. */
#include "server/world/script/api.h"

#include "proto/base/text.h"
#include "server/show/path.h"
#include "server/world/script/script.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PRINTED_BYTES = 300 };

size_t api_check_file(lua_State *lua, int argument)
{
    const char *name = luaL_checkstring(lua, argument);
    size_t place = program_find_file(&script_of(lua)->settings->program, name);
    if (!place)
        luaL_error(lua,
                   "\"%s\" is not at hand: the file must exist, and its name or a pattern for it must stand "
                   "in quotes in the script",
                   name);
    return place;
}

static const char *kept_text(lua_State *lua, int argument)
{
    return arena_text(&script_of(lua)->arena, luaL_checkstring(lua, argument));
}

const char *api_push_spelling(lua_State *lua, int index, const char *quote)
{
    if (lua_type(lua, index) == LUA_TNUMBER) {
        char number[32];
        snprintf(number, sizeof number, "%.14g", luaL_checknumber(lua, index));
        return *quote ? luaL_tolstring(lua, index, NULL) : lua_pushstring(lua, number);
    }
    if (lua_isboolean(lua, index))
        return lua_pushstring(lua, lua_toboolean(lua, index) ? "1" : "0");
    if (!lua_istable(lua, index))
        return lua_pushfstring(lua, "%s%s%s", quote, luaL_checkstring(lua, index), quote);
    lua_pushliteral(lua, "");
    for (lua_Integer i = 1; lua_geti(lua, index, i) != LUA_TNIL; i++) {
        luaL_argcheck(lua, !lua_istable(lua, -1), index, "a list within a list");
        api_push_spelling(lua, lua_gettop(lua), quote);
        lua_pushfstring(lua, "%s%s%s", lua_tostring(lua, -3), i > 1 ? " " : "", lua_tostring(lua, -1));
        lua_replace(lua, -4);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    return lua_tostring(lua, -1);
}

/* In its first run the show is only half read, and nothing comes of an action. */
static int wish(lua_State *lua, enum action_kind kind, struct action action)
{
    struct script *script = script_of(lua);
    struct error error;
    sandbox_burn(lua, FUEL_PER_ACTION);
    action.element.schema = ACTION_SCHEMAS[kind];
    if (script->declaring)
        return 0;
    if (!action_check(&action, script->reaction->show, &error))
        return luaL_error(lua, "%s", error.text);
    if (script->wish_count == MAX_SCRIPT_ACTIONS)
        return luaL_error(lua, "a script has at most %d actions in a tick", MAX_SCRIPT_ACTIONS);
    script->wishes[script->wish_count++] = (struct wish){action, script->cause};
    return 0;
}

static float bounded_at(lua_State *lua, int argument, double fallback, double least, double most)
{
    double number = luaL_optnumber(lua, argument, fallback);
    return (float)(number > least ? fmin(number, most) : least);
}

static int set(lua_State *lua)
{
    struct action action = {.subject = kept_text(lua, 1), .seconds = bounded_at(lua, 3, 0, 0, MAX_FADE_S)};
    if (!lua_isnoneornil(lua, 2))
        action.value = arena_text(&script_of(lua)->arena, api_push_spelling(lua, 2, ""));
    return wish(lua, ACTION_SET, action);
}

static int add(lua_State *lua)
{
    const char *amount = lua_isnoneornil(lua, 2) ? "1" : api_push_spelling(lua, 2, "");
    return wish(lua, ACTION_ADD,
                (struct action){.subject = kept_text(lua, 1), arena_text(&script_of(lua)->arena, amount)});
}

int api_blame(lua_State *lua)
{
    struct script *script = script_of(lua);
    script->cause =
        cause_of(&(struct event){EVENT_ENTER, .at_px.x = bounded_at(lua, 1, 0, 0, MAX_STAGE_SIDE_PX)},
                 script->reaction->show);
    return 0;
}

static int sound(lua_State *lua)
{
    struct script *script = script_of(lua);
    struct cause cause = script->cause;
    const struct asset *file = script->settings->program.files[api_check_file(lua, 1) - 1];
    luaL_argcheck(lua, image_is_sound(&file->image), 1, "this is not a sound");
    float volume = bounded_at(lua, 2, 1, 0, 4);
    float width = (float)script->reaction->show->stage.width_px;
    float pan = lua_isnoneornil(lua, 3) ? cause.pan : 2 * bounded_at(lua, 3, 0, 0, (double)width) / width - 1;
    wish(lua, ACTION_SOUND, (struct action){.volume = volume, file});
    if (script->wish_count > 0)
        script->wishes[script->wish_count - 1].cause.pan = pan;
    return 0;
}

/* A text goes in whichever quotes it does not hold, and with its braces doubled. */
static int osc(lua_State *lua)
{
    const char *address = kept_text(lua, 1);
    int last = lua_gettop(lua);
    lua_pushliteral(lua, "");
    for (int i = 2; i <= last; i++) {
        bool has_quote = lua_type(lua, i) == LUA_TSTRING && strchr(lua_tostring(lua, i), '"');
        luaL_argcheck(lua, !has_quote || !strchr(lua_tostring(lua, i), '\''), i,
                      "it holds both kinds of quote");
        const char *word = luaL_gsub(
            lua, luaL_gsub(lua, api_push_spelling(lua, i, has_quote ? "'" : "\""), "{", "{{"), "}", "}}");
        lua_pushfstring(lua, "%s%s ", lua_tostring(lua, last + 1), word);
        lua_replace(lua, last + 1);
        lua_settop(lua, last + 1);
    }
    return wish(lua, ACTION_OSC, (struct action){.subject = address, kept_text(lua, last + 1)});
}

static int next_scene(lua_State *lua)
{
    return wish(lua, ACTION_NEXT, (struct action){0});
}

static int go(lua_State *lua)
{
    return wish(lua, ACTION_GO, (struct action){.scene = kept_text(lua, 1)});
}

static int reset(lua_State *lua)
{
    return wish(lua, ACTION_RESET,
                (struct action){.subject = lua_isnoneornil(lua, 1) ? NULL : kept_text(lua, 1),
                                .scene = script_of(lua)->reaction->scene});
}

static int trigger(lua_State *lua)
{
    return wish(lua, ACTION_TRIGGER, (struct action){.subject = kept_text(lua, 1)});
}

static void push_text_as(lua_State *lua, const struct param *param, const char *text)
{
    bool may_be_number = param->type == PARAM_TYPE_NUMBER || param->type == PARAM_TYPE_INTEGER ||
                         param == VARIABLE_SCHEMA.params + 1;
    if (param->type == PARAM_TYPE_SWITCH)
        lua_pushboolean(lua, strcmp(text, "yes") == 0 || strcmp(text, "1") == 0);
    else if (!may_be_number || !lua_stringtonumber(lua, text))
        lua_pushstring(lua, text);
}

static const char *text_of(struct script *script, const struct param *param, const void *owner)
{
    struct buffer text = {0};
    param_format(param, owner, &text);
    return arena_adopt(&script->arena, buffer_text(&text));
}

/* By way of its text, so that the 0.1 of the file is the 0.1 of the script. */
void api_push_param(lua_State *lua, const struct param *param, const void *owner)
{
    push_text_as(lua, param, text_of(script_of(lua), param, owner));
}

static const char *whole_address(struct script *script, const struct action *action)
{
    struct buffer address = {0};
    if (action_kind(action) == ACTION_ADD)
        buffer_printf(&address, VARIABLE_ADDRESS, action->subject);
    else if (action_kind(action) == ACTION_SET && action->value && action->seconds == 0)
        path_complete(action->subject, &address);
    return arena_adopt(&script->arena, buffer_text(&address));
}

/* What it has set or added in this tick has not been done yet, but counts. */
static int get(lua_State *lua)
{
    struct script *script = script_of(lua);
    const char *address =
        whole_address(script, &(struct action){{ACTION_SCHEMAS[ACTION_SET]}, luaL_checkstring(lua, 1), ""});
    struct part part;
    struct error error = {"this is a group, not a parameter"};
    sandbox_burn(lua, FUEL_PER_ACTION / 10 * (1 + (int64_t)script->wish_count));
    bool is_unread =
        script->declaring && strncmp(address, PATH_ROOT "/variables/", strlen(PATH_ROOT "/variables/")) != 0;
    if (is_unread || !path_find(script->reaction->show, address, &part, &error) || !part.param) {
        lua_pushinteger(lua, 0);
        return script->declaring ? 1 : luaL_error(lua, "%s", error.text);
    }
    const char *text = text_of(script, part.param, part.element);
    for (const struct wish *w = script->wishes; w < script->wishes + script->wish_count; w++) {
        if (strcmp(whole_address(script, &w->action), address) != 0)
            continue;
        bool adds = action_kind(&w->action) == ACTION_ADD;
        text = adds ? arena_text(&script->arena, variable_sum(text, w->action.value).text) : w->action.value;
    }
    push_text_as(lua, part.param, text);
    return 1;
}

/* Its arguments become text whether or not it is heard, since that can run the script's own code. */
static int print(lua_State *lua)
{
    struct script *script = script_of(lua);
    char line[MAX_PRINTED_BYTES] = "";
    for (int i = 1, last = lua_gettop(lua); i <= last; i++, lua_pop(lua, 1)) {
        strncat(line, i > 1 ? " " : "", sizeof line - 1 - strlen(line));
        strncat(line, luaL_tolstring(lua, i, NULL), sizeof line - 1 - strlen(line));
    }
    sandbox_burn(lua, 100);
    text_make_printable(line);
    if (script->print_allowance >= 1) {
        script->print_allowance--;
        buffer_printf(&script->printed, "%s%s\n", sandbox_place(lua).text, line);
    }
    return 0;
}

const struct api_entry API_ACTIONS[] = {
    {"set", "address:string value?:number|string|boolean|table seconds?:number",
     "Gives any parameter of the show a live value, as `<set>` does. With nil, the show's own returns.", set},
    {"get", "address:string >any", "Any parameter's value, such as `\"variables/score/value\"`.", get},
    {"add", "variable:string amount?:number", "Adds to a variable (1).", add},
    {"sound", "file:string volume?:number x?:number",
     "Plays a sound, from that place on the stage or else from where the event was.", sound},
    {"osc", "address:string ...:number|string|boolean", "Sends a message to every `<send>`.", osc},
    {"next_scene", "", "Moves the playlist on, as `<next/>` does.", next_scene},
    {"go", "scene:string", "Moves the playlist to a scene.", go},
    {"reset", "layer?:string", "Starts a layer of this scene afresh, or all of them.", reset},
    {"trigger", "name:string", "Sets off a trigger, for rules and scripts.", trigger},
    {"print", "...:any", "Writes to the log: five lines a second, after the first twenty.", print},
    {0},
};
