/* What a script declares to the show: its parameters, and the events that it listens for. */
#include "server/world/script/api.h"

#include "proto/base/text.h"
#include "server/world/script/script.h"

#include <string.h>

static const char *declared_text(const struct script *script, const char *text)
{
    char *copy = arena_text(script->declaring_arena, text);
    text_make_printable(copy);
    return copy;
}

static bool is_word(const char *name)
{
    static const struct param word = {"name", PARAM_TYPE_WORD, .size = sizeof(char *)};
    return param_takes(&word, name, &(struct error){""});
}

static struct param describe_param(lua_State *lua, const struct script *script)
{
    const char *help = lua_gettop(lua) > 2 && lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    struct param param = {declared_text(script, lua_tostring(lua, 1)), PARAM_TYPE_TEXT,
                          .size = sizeof(char *), .help = declared_text(script, help),
                          .offset = offsetof(struct script_settings, values) +
                                    script->declaring->param_count * sizeof(union script_value)};
    struct color color;
    if (lua_type(lua, 2) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, 2);
        param.type = PARAM_TYPE_NUMBER;
        param.size = sizeof(float);
        param.min = lua_type(lua, 3) == LUA_TNUMBER ? lua_tonumber(lua, 3) : fmin(0, 10 * number);
        param.max = lua_type(lua, 4) == LUA_TNUMBER ? lua_tonumber(lua, 4) : fmax(1, 10 * number);
        luaL_argcheck(lua, fabs(param.min) + fabs(param.max) < 1e12, 3, "its range is too wide");
    } else if (lua_isboolean(lua, 2)) {
        param.type = PARAM_TYPE_SWITCH;
        param.size = sizeof(bool);
        param.choices = "no|yes";
    } else if (color_parse(luaL_checkstring(lua, 2), lua_rawlen(lua, 2), &color)) {
        param.type = PARAM_TYPE_COLOR;
        param.size = sizeof color;
    } else {
        param.is_prose = true;
        param.max = LONG_TEXT_BYTES;
    }
    param.fallback = lua_isboolean(lua, 2) ? lua_toboolean(lua, 2) ? "yes" : "no"
                                           : declared_text(script, api_push_spelling(lua, 2, ""));
    return param;
}

static const struct param *find_declared(const struct declarations *declared, const char *name)
{
    for (size_t i = 0; i < declared->param_count; i++)
        if (strcmp(declared->params[i].name, name) == 0)
            return &declared->params[i];
    return NULL;
}

/* Only the first run declares. A later one that needs what that one failed to declare tells why. */
static void repeat_failure(lua_State *lua, const struct script *script)
{
    if (script->declaring || !script->settings->declared.failure.text[0])
        return;
    lua_pushstring(lua, script->settings->declared.failure.text);
    lua_error(lua);
}

static void declare_param(lua_State *lua, struct script *script, const char *name)
{
    struct declarations *declared = script->declaring;
    struct error error;
    if (!is_word(name) || strpbrk(name, ".") || strchr("-0123456789", *name) ||
        schema_find_param(script->settings->layer.element.schema, name))
        luaL_error(
            lua, "a parameter cannot be named \"%s\": it takes a word that a <script> does not have already",
            name);
    if (declared->param_count == MAX_SCRIPT_PARAMS)
        luaL_error(lua, "a script has at most %d parameters", MAX_SCRIPT_PARAMS);
    struct param param = describe_param(lua, script);
    if (!param_takes(&param, param.fallback, &error))
        luaL_error(lua, "%s", error.text);
    declared->params[declared->param_count++] = param;
}

int api_param(lua_State *lua)
{
    struct script *script = script_of(lua);
    const char *name = luaL_checkstring(lua, 1);
    const struct declarations *declared = &script->settings->declared;
    const struct param *param = find_declared(declared, name);
    luaL_checkany(lua, 2);
    sandbox_burn(lua, FUEL_PER_ACTION);
    if (!param)
        repeat_failure(lua, script);
    if (!param && !script->declaring)
        return luaL_error(lua, "param() belongs at the top of the file, or in setup()");
    if (!param)
        declare_param(lua, script, name);
    api_push_state(lua, "params");
    if (script->declaring)
        lua_pushvalue(lua, 2);
    else
        api_push_param(lua, param, script->settings);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, name);
    return 1;
}

static void check_subject(lua_State *lua, enum event_kind kind, const char *name)
{
    const struct show *show = script_of(lua)->reaction->show;
    struct error error = {"this event takes no name"};
    size_t scene;
    bool ok = kind == EVENT_HIT ? show_has_layer(show, NULL, name, &error)
              : kind == EVENT_SCENE
                  ? show_find_scene(show, name, &scene, &error)
                  : event_has_place(kind) && schema_find_named(show->zones, &ZONE_SCHEMA, name, &error);
    if (!ok)
        luaL_error(lua, "%s", error.text);
}

int api_listen(lua_State *lua)
{
    struct script *script = script_of(lua);
    struct declarations *declared = script->declaring;
    const char *event = luaL_checkstring(lua, 1);
    const char *name = luaL_optstring(lua, 2, NULL);
    enum event_kind kind = 0;
    while (kind < EVENT_EVERY && (kind == EVENT_COUNT || strcmp(event_name(kind), event) != 0))
        kind++;
    if (kind == EVENT_EVERY)
        return luaL_error(lua, "there is no event \"%s\"", event);
    if (kind == EVENT_TRIGGER && name && !is_word(name))
        return luaL_error(lua, "a trigger's name is a word of letters, digits, - _ and .");
    if (kind == EVENT_TRIGGER && script->settings->declared.trigger_count == MAX_SCRIPT_TRIGGERS)
        repeat_failure(lua, script);
    if (kind == EVENT_TRIGGER && declared && declared->trigger_count == MAX_SCRIPT_TRIGGERS)
        return luaL_error(lua, "a script waits for at most %d triggers", MAX_SCRIPT_TRIGGERS);
    if (kind == EVENT_TRIGGER && declared)
        declared->triggers[declared->trigger_count++] = declared_text(script, name ? name : "");
    if (kind != EVENT_TRIGGER && name && !declared)
        check_subject(lua, kind, name);
    return 0;
}
