#include "server/world/script/library.h"

#include "proto/base/precise.h"

#include <lualib.h>
#include <math.h>

static int give(lua_State *lua, double number)
{
    lua_pushnumber(lua, number);
    return 1;
}

static int math_sin(lua_State *lua)
{
    return give(lua, precise_sin(luaL_checknumber(lua, 1)));
}

static int math_cos(lua_State *lua)
{
    return give(lua, precise_cos(luaL_checknumber(lua, 1)));
}

static int math_atan(lua_State *lua)
{
    return give(lua, precise_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int math_exp(lua_State *lua)
{
    return give(lua, precise_exp(luaL_checknumber(lua, 1)));
}

static int math_log(lua_State *lua)
{
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2))
        return give(lua, precise_log(x));
    double base = luaL_checknumber(lua, 2);
    double power = precise_log(x) / precise_log(base);
    return give(lua, precise_pow(base, round(power)) == x ? round(power) : power);
}

/* Each of these is a closure over the function of Lua's that it guards. */
static int call_guarded(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static size_t start_of_search(lua_State *lua)
{
    lua_Integer length = (lua_Integer)lua_rawlen(lua, 1);
    lua_Integer start = luaL_optinteger(lua, 3, 1);
    return (size_t)(start > 0 ? start - 1 : start < 0 && start > -length ? length + start : 0);
}

static int guard_match(lua_State *lua)
{
    luaL_checkstring(lua, 1);
    patterns_charge(lua, start_of_search(lua), false);
    return call_guarded(lua);
}

static int guard_find(lua_State *lua)
{
    if (!lua_toboolean(lua, 4))
        return guard_match(lua);
    sandbox_burn(lua, (int64_t)(lua_rawlen(lua, 1) * (1 + lua_rawlen(lua, 2) / 32) / 16));
    return call_guarded(lua);
}

static int guard_gsub(lua_State *lua)
{
    patterns_charge(lua, 0, true);
    return call_guarded(lua);
}

static int guard_rep(lua_State *lua)
{
    lua_Integer times = luaL_checkinteger(lua, 2);
    sandbox_burn(lua, times > 0 ? times / 4 : 0);
    return call_guarded(lua);
}

static int guard_format(lua_State *lua)
{
    sandbox_burn(lua, 30 * (int64_t)lua_gettop(lua));
    return call_guarded(lua);
}

static void guard(lua_State *lua, const char *name, lua_CFunction with)
{
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, with, 1);
    lua_setfield(lua, -2, name);
}

static void remove_fields(lua_State *lua, const char *const *names)
{
    for (; *names; names++) {
        lua_pushnil(lua);
        lua_setfield(lua, -2, *names);
    }
}

/* It leaves the library on the stack. */
static void open_one(lua_State *lua, const char *name, lua_CFunction open)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, name);
}

/* A stand-in, so that the script is stopped with the name of the variable that it was put in. */
static int make_coroutine(lua_State *lua)
{
    sandbox_of(lua)->coroutine_place = sandbox_place(lua);
    lua_pushlightuserdata(lua, NULL);
    return 1;
}

static int refuse_coroutine(lua_State *lua)
{
    make_coroutine(lua);
    sandbox_halt(lua, "there are no coroutines", false);
    return 0;
}

void library_open(lua_State *lua)
{
    int top = lua_gettop(lua);
    open_one(lua, LUA_GNAME, luaopen_base);
    remove_fields(lua,
                  (const char *[]){"collectgarbage", "dofile", "load", "loadfile", "print", "warn", NULL});
    luaL_setfuncs(lua, (const luaL_Reg[]){{"pairs", order_pairs}, {"next", order_next}, {0}}, 0);
    open_one(lua, LUA_TABLIBNAME, luaopen_table);
    open_one(lua, LUA_UTF8LIBNAME, luaopen_utf8);

    open_one(lua, LUA_MATHLIBNAME, luaopen_math);
    remove_fields(lua,
                  (const char *[]){"cosh", "sinh", "tanh", "log10", "frexp", "ldexp", "pow", "atan2", NULL});
    luaL_setfuncs(lua,
                  (const luaL_Reg[]){{"sin", math_sin},
                                     {"cos", math_cos},
                                     {"atan", math_atan},
                                     {"exp", math_exp},
                                     {"log", math_log},
                                     {0}},
                  0);

    open_one(lua, LUA_STRLIBNAME, luaopen_string);
    remove_fields(lua, (const char *[]){"dump", "pack", "packsize", "unpack", NULL});
    guard(lua, "find", guard_find);
    guard(lua, "match", guard_match);
    guard(lua, "gsub", guard_gsub);
    guard(lua, "format", guard_format);
    guard(lua, "rep", guard_rep);

    lua_newtable(lua);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"create", make_coroutine}, {"wrap", make_coroutine}, {0}}, 0);
    lua_pushcfunction(lua, refuse_coroutine);
    lua_setfield(lua, -2, "resume");
    lua_setglobal(lua, LUA_COLIBNAME);
    lua_settop(lua, top);
}
