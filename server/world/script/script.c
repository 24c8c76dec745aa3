#include "server/world/script/script.h"

#include "server/world/script/api.h"
#include "server/world/script/freezer.h"

#include <stdlib.h>

/* It may use so much in each tick, and save up for a heavier one. An instruction takes a few nanoseconds. */
enum { FUEL_PER_TICK = 2500000, MOST_FUEL = 10000000, FUEL_TO_START = 40000000 };
enum { PRINTED_PER_S = 5, MOST_PRINTED = 20 };

static void push_prelude(lua_State *lua, const char *name)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

static void set_number(lua_State *lua, const char *name, float number)
{
    lua_pushnumber(lua, (double)number);
    lua_setfield(lua, -2, name);
}

static void start(lua_State *lua, struct script *script)
{
    const struct show *show = script->reaction->show;
    struct rect region = script->settings->layer.region;
    lua_pushinteger(lua, show->stage.width_px);
    lua_setglobal(lua, "width");
    lua_pushinteger(lua, show->stage.height_px);
    lua_setglobal(lua, "height");
    lua_newtable(lua);
    set_number(lua, "x", region.x);
    set_number(lua, "y", region.y);
    set_number(lua, "width", region.width);
    set_number(lua, "height", region.height);
    lua_setglobal(lua, "region");
    push_prelude(lua, "start");
    lua_pushstring(lua, script->settings->program.sources->name);
    lua_call(lua, 1, 0);
}

static void refresh_params(lua_State *lua, const struct script_settings *settings)
{
    api_push_state(lua, "params");
    for (size_t i = 0; i < settings->declared.param_count; i++) {
        api_push_param(lua, &settings->declared.params[i], settings);
        lua_setfield(lua, -2, settings->declared.params[i].name);
    }
    lua_pop(lua, 1);
}

static void push_point(lua_State *lua, vec2 at)
{
    lua_createtable(lua, 0, 2);
    set_number(lua, "x", at.x);
    set_number(lua, "y", at.y);
}

/* Its outline and its joints, either of which may be nil. */
static void push_body(lua_State *lua, const struct body *body)
{
    lua_settop(lua, lua_gettop(lua) + 2);
    if (body && body->outline_count > 0) {
        lua_createtable(lua, (int)body->outline_count, 0);
        for (size_t i = 0; i < body->outline_count; i++) {
            push_point(lua, body_outline(body).points[i]);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
        lua_replace(lua, -3);
    }
    if (!body || !body->joints_seen)
        return;
    lua_createtable(lua, 0, JOINT_COUNT);
    for (size_t joint = 0; joint < JOINT_COUNT; joint++) {
        if (!body_has_point(body, joint))
            continue;
        push_point(lua, body->points[joint]);
        lua_setfield(lua, -2, JOINT_NAMES[joint]);
    }
    lua_replace(lua, -2);
}

static void see(lua_State *lua, const struct show *show, size_t index, const struct visitor *visitor)
{
    const float numbers[] = {visitor->position_px.x, visitor->position_px.y, visitor->velocity_px_s.x,
                             visitor->velocity_px_s.y};
    push_prelude(lua, "see");
    lua_pushinteger(lua, (lua_Integer)index + 1);
    lua_pushinteger(lua, visitor->number);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        lua_pushnumber(lua, (double)numbers[i]);
    lua_pushnumber(lua, (double)visitor->age_ticks / TICKS_PER_SECOND);
    push_body(lua, visitor->body);
    lua_call(lua, 9, 1);
    for (size_t zone = 0; zone < show->zones.count; zone++) {
        if (visitor->zones >> zone & 1)
            lua_pushboolean(lua, true);
        else
            lua_pushnil(lua);
        lua_setfield(lua, -2, show_zone_at(show, zone)->name);
    }
    lua_pop(lua, 1);
}

static void take_attendance(lua_State *lua, const struct reaction *reaction)
{
    for (size_t i = 0; i < reaction->visitors->count; i++)
        see(lua, reaction->show, i, &reaction->visitors->items[i]);
    push_prelude(lua, "take_attendance");
    lua_pushinteger(lua, (lua_Integer)reaction->visitors->count);
    lua_call(lua, 1, 0);
}

static void tell(lua_State *lua, struct script *script, const struct event *event)
{
    bool is_attendance = event->kind <= EVENT_LEAVE && !event->subject;
    if (is_attendance || event->kind == EVENT_COUNT ||
        !event_is_heard(event->kind, script->reaction->is_open))
        return;
    script->cause = cause_of(event, script->reaction->show);
    push_prelude(lua, "tell");
    lua_pushstring(lua, event_name(event->kind));
    lua_pushstring(lua, event->subject);
    lua_pushinteger(lua, event->visitor);
    lua_pushnumber(lua, (double)event->at_px.x);
    lua_pushnumber(lua, (double)event->at_px.y);
    lua_pushnumber(lua, (double)event->strength);
    lua_call(lua, 6, 0);
}

static int take_tick(lua_State *lua)
{
    struct script *script = script_of(lua);
    const struct reaction *reaction = script->reaction;
    if (script->is_starting)
        start(lua, script);
    script->is_starting = false;
    if (script->declaring)
        return 0;
    refresh_params(lua, script->settings);
    if (reaction->is_open)
        take_attendance(lua, reaction);
    for (size_t i = 0; i < reaction->events.count; i++)
        tell(lua, script, &reaction->events.items[i]);
    script->cause = NO_CAUSE;
    if (reaction->is_lit) {
        push_prelude(lua, "advance");
        lua_call(lua, 0, 0);
    }
    return 0;
}

bool script_open(struct script *script, const struct script_settings *settings)
{
    script->box.host = script;
    return sandbox_open(&script->box, settings->program.sources, settings->program.source_count, api_open);
}

static void refuse_coroutine(struct sandbox *box)
{
    struct error name = freezer_find_coroutine(box);
    error_set(&box->halt, "%s%s cannot be saved, because it is a coroutine; use after() and every()",
              box->coroutine_place.text, name.text[0] ? name.text : "this");
}

static void prepare(struct script *script)
{
    arena_free(&script->arena);
    script->wish_count = 0;
    script->grid_range_px = 0;
    script->cause = NO_CAUSE;
    script->pen = (struct pen){COLOR_WHITE, .axis = {1, 0}, .scale = 1, .font = "Sans"};
    script->print_allowance = script->is_starting
                                  ? MOST_PRINTED
                                  : lesser(script->print_allowance + PRINTED_PER_S * TICK_S, MOST_PRINTED);
    for (struct puppet *p = script->puppets; p < script->puppets + MAX_PUPPETS; p++)
        *p = (struct puppet){false, p->is_there, .previous_px = p->at_px};
}

bool script_tick(struct script *script, const struct script_settings *settings,
                 const struct reaction *reaction, int64_t patience_us)
{
    struct sandbox *box = &script->box;
    script->is_starting = !box->lua;
    if (script->is_starting)
        script_open(script, settings);
    script->settings = settings;
    script->reaction = reaction;
    prepare(script);
    box->watch = reaction->watch;
    box->fuel = script->is_starting                     ? FUEL_TO_START
                : box->fuel < MOST_FUEL - FUEL_PER_TICK ? box->fuel + FUEL_PER_TICK
                                                        : MOST_FUEL;
    if (settings->declared.is_endless)
        box->halt = settings->declared.failure;
    sandbox_run(box, take_tick, patience_us);
    if (box->coroutine_place.text[0])
        refuse_coroutine(box);
    return !box->halt.text[0];
}

bool script_declare(struct script_settings *settings, struct show *show, struct error *error)
{
    static const struct visitors nobody;
    struct script *trial = memory_zeroed(1, sizeof *trial);
    struct grid *grid = memory_zeroed(1, sizeof *grid);
    bool compiles = script_open(trial, settings) || error_set(error, "%s", trial->box.halt.text);
    sandbox_close(&trial->box);
    trial->declaring = &settings->declared;
    trial->declaring_arena = &show->arena;
    if (compiles && !script_tick(trial, settings, &(struct reaction){show, &nobody, .grid = grid}, 0))
        settings->declared.failure = trial->box.halt;
    settings->declared.is_endless = trial->box.fuel < 0;
    script_free(trial);
    free(trial);
    free(grid);
    return compiles;
}

void script_free(struct script *script)
{
    sandbox_close(&script->box);
    slate_free(&script->slate);
    arena_free(&script->arena);
    buffer_free(&script->printed);
}
