#include "server/world/script/sandbox.h"

#include "proto/base/embedded.h"
#include "server/world/script/insides.h"
#include "server/world/script/library.h"

#include <stdlib.h>
#include <string.h>

extern const struct embedded_file PRELUDE[];

/* The script's own objects count from the second, whatever a release makes before them. */
enum { FUEL_PER_HOOK = 2000, FIRST_BIRTH = 1 << 16, SHARED_STRING_BYTES = 128, DEEPEST_CALL = 10000 };

static const char PRELUDE_NAME[] = "=prelude";

struct error sandbox_place(lua_State *lua)
{
    struct error place = {""};
    lua_Debug frame;
    for (int level = 0; !place.text[0] && level < 32 && lua_getstack(lua, level, &frame); level++)
        if (lua_getinfo(lua, "Sl", &frame) && frame.source[0] == '@')
            error_set(&place, "%s:%d: ", frame.source + 1, frame.currentline);
    return place;
}

/* From here on, every instruction raises it again. */
static void set_halt(struct sandbox *box, const char *why, bool is_foreign)
{
    if (box->halt.text[0] || !box->lua)
        return;
    error_set(&box->halt, "%s", why);
    box->halt_is_foreign = is_foreign;
    box->until_hook = 0;
}

void sandbox_halt(lua_State *lua, const char *why, bool is_foreign)
{
    struct error cause;
    error_set(&cause, "%s%s", sandbox_place(lua).text, why);
    set_halt(sandbox_of(lua), cause.text, is_foreign);
    lua_pushnil(lua);
    lua_error(lua);
}

void sandbox_burn(lua_State *lua, int64_t fuel)
{
    if ((sandbox_of(lua)->fuel -= fuel) < 0)
        sandbox_halt(lua, "it does too much in a tick, as an endless loop would", false);
}

static const char OUT_OF_MEMORY[] = "it needs more memory than the limit of 32 MiB";

static void on_count(lua_State *lua, lua_Debug *frame)
{
    struct sandbox *box = sandbox_of(lua);
    if (box->halt.text[0])
        sandbox_halt(lua, "", false);
    box->until_hook = FUEL_PER_HOOK;
    sandbox_burn(lua, FUEL_PER_HOOK);
    if (lua_getstack(lua, DEEPEST_CALL, &(lua_Debug){0}))
        sandbox_halt(lua, "its functions call each other without end", false);
    if (box->watch.processor_us && box->watch.processor_us() > box->deadline_us)
        sandbox_halt(lua, "it takes too long for this machine", true);
    if (box->bytes > box->max_bytes && lua_gc(lua, LUA_GCCOLLECT) == 0 && box->bytes > box->max_bytes)
        sandbox_halt(lua, OUT_OF_MEMORY, true);
}

/* Garbage is not held against a script until the hook has collected it, so this allows twice the limit. For
 * a new block, `old_size` is the type of what it will hold. */
static void *allocate(void *context, void *block, size_t old_size, size_t size)
{
    struct sandbox *box = context;
    struct birth *birth = block ? (struct birth *)block - 1 : NULL;
    size_t had = block ? old_size : 0;
    if (size == 0) {
        box->bytes -= had;
        free(birth);
        return NULL;
    }
    bool is_long_string = !block && old_size == LUA_TSTRING && size > MAX_STRING_BYTES + 32;
    if (is_long_string || (size > had && size - had + box->bytes > 2 * box->max_bytes)) {
        set_halt(box, is_long_string ? "a string is longer than the limit of 64 KiB" : OUT_OF_MEMORY, true);
        return NULL;
    }
    /* A short one may exist already, and so costs nothing. */
    box->fuel -= !block && old_size == LUA_TSTRING && size > SHARED_STRING_BYTES ? (int64_t)size / 2 : 0;
    box->bytes += size - had;
    birth = memory_resize(birth, 1, sizeof *birth + size);
    if (!block)
        birth->number = old_size == LUA_TTABLE || old_size == LUA_TFUNCTION ? ++box->births : 0;
    return birth + 1;
}

/* A fault in a function of ours is the fault of the line that called it. */
static int locate_error(lua_State *lua)
{
    const char *text = lua_isstring(lua, 1) ? lua_tostring(lua, 1) : "it raised an error that is not a text";
    if (strstr(text, PRELUDE_NAME + 1) == text && strchr(text, ' '))
        text = strchr(text, ' ') + 1;
    const char *colon = strchr(text, ':');
    bool has_place = colon && colon[1] >= '1' && colon[1] <= '9';
    struct error cause;
    error_set(&cause, "%s%s", has_place ? "" : sandbox_place(lua).text, text);
    set_halt(sandbox_of(lua), cause.text, false);
    return 1;
}

static bool call(struct sandbox *box, lua_CFunction function, void *context)
{
    lua_pushcfunction(box->lua, locate_error);
    lua_pushcfunction(box->lua, function);
    lua_pushlightuserdata(box->lua, context);
    bool ok = lua_pcall(box->lua, 1, 0, 1) == LUA_OK;
    lua_settop(box->lua, 0);
    if (!ok)
        set_halt(box, OUT_OF_MEMORY, true);
    return ok;
}

bool sandbox_run(struct sandbox *box, lua_CFunction function, int64_t patience_us)
{
    box->max_bytes = (size_t)MAX_SCRIPT_MIB << (box->watch.leniency == LENIENCY_REPLAY ? 22 : 20);
    box->deadline_us = box->watch.processor_us ? box->watch.processor_us() + patience_us : 0;
    box->until_hook = FUEL_PER_HOOK;
    lua_sethook(box->lua, on_count, LUA_MASKCOUNT, 1);
    return !box->halt.text[0] && call(box, function, NULL) && !box->halt.text[0];
}

bool sandbox_work(struct sandbox *box, lua_CFunction function, void *context)
{
    uint64_t births = box->births;
    int64_t fuel = box->fuel;
    box->max_bytes = (size_t)MAX_SCRIPT_MIB << 23;
    lua_sethook(box->lua, NULL, 0, 0);
    lua_gc(box->lua, LUA_GCSTOP);
    bool ok = call(box, function, context);
    lua_gc(box->lua, LUA_GCRESTART);
    box->births = births;
    box->fuel = fuel;
    return ok;
}

static void name_built_in(lua_State *lua, int names, const char *prefix, const char *name)
{
    lua_pushfstring(lua, "%s%s", prefix, name);
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, names);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, names);
}

/* Of the table on top of the stack. A snapshot has these by name, and so outlasts a change in them. */
static void name_members(lua_State *lua, int names, const char *prefix)
{
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || !(lua_isfunction(lua, -1) || lua_istable(lua, -1)))
            continue;
        const char *name = lua_tostring(lua, -2);
        name_built_in(lua, names, prefix, name);
        if (lua_istable(lua, -1) && !*prefix && strcmp(name, LUA_GNAME) != 0) {
            struct error inner;
            error_set(&inner, "%s.", name);
            name_members(lua, names, inner.text);
        }
    }
}

struct opening {
    const struct script_source *sources;
    size_t count;
    lua_CFunction open_api;
};

static void run_prelude(lua_State *lua, lua_CFunction open_api)
{
    if (luaL_loadbufferx(lua, (const char *)PRELUDE->data, PRELUDE->size, PRELUDE_NAME, "t") != LUA_OK)
        lua_error(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, open_api);
    lua_pushvalue(lua, -2);
    lua_call(lua, 1, 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_CHUNKS);
    lua_call(lua, 2, 1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
}

static void compile(lua_State *lua, const struct script_source *source)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_CHUNKS);
    const char *label = lua_pushfstring(lua, "@%s", source->name);
    /* A first line such as #!/usr/bin/lua is passed over, as Lua's own program does. */
    const char *text = source->text + (source->text[0] == '#' ? strcspn(source->text, "\n") : 0);
    if (luaL_loadbufferx(lua, text, strlen(text), label, "t") != LUA_OK)
        lua_error(lua);
    lua_setfield(lua, -3, source->name);
    lua_pop(lua, 2);
}

static int furnish(lua_State *lua)
{
    const struct opening *opening = lua_touserdata(lua, 1);
    struct sandbox *box = sandbox_of(lua);
    for (int key = REGISTRY_BUILT_INS; key <= REGISTRY_PROTOTYPES; key++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, key);
    }
    library_open(lua);
    run_prelude(lua, opening->open_api);

    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_BUILT_INS);
    int names = lua_gettop(lua);
    lua_pushglobaltable(lua);
    name_members(lua, names, "");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_PRELUDE);
    name_members(lua, names, "prelude.");

    box->is_compiling = true;
    for (size_t i = 0; i < opening->count; i++)
        compile(lua, &opening->sources[i]);
    box->is_compiling = false;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_PROTOTYPES);
    for (size_t i = 0; i < box->prototype_count; i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_rawsetp(lua, -2, box->prototypes[i]);
    }
    return 0;
}

bool sandbox_open(struct sandbox *box, const struct script_source *sources, size_t count,
                  lua_CFunction open_api)
{
    *box = (struct sandbox){box->host, .max_bytes = (size_t)MAX_SCRIPT_MIB << 20};
    box->lua = lua_newstate(allocate, box);
    *(struct sandbox **)lua_getextraspace(box->lua) = box;
    /* Most of what a script makes is gone within the tick. */
    lua_gc(box->lua, LUA_GCGEN, 0, 0);
    bool ok = sandbox_work(box, furnish, &(struct opening){sources, count, open_api});
    box->births = FIRST_BIRTH;
    return ok;
}

void sandbox_close(struct sandbox *box)
{
    if (box->lua)
        lua_close(box->lua);
    free(box->prototypes);
    *box = (struct sandbox){box->host};
}
