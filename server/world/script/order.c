/* Lua's own order of keys follows a random seed and each table's history. Ours is by type, and then by value:
 * whole numbers, other numbers, texts, booleans, and tables and functions as they were made. */
#include "server/world/script/insides.h"
#include "server/world/script/library.h"

#include <stdlib.h>
#include <string.h>

enum { FUEL_PER_KEY = 8 };
/* Where an iteration keeps its table and its place, beside the keys. */
enum { TABLE_SLOT = -1, PLACE_SLOT = 0 };

struct key {
    enum { WHOLE, FRACTION, TEXT, BOOLEAN, OBJECT } kind;
    lua_Integer whole; /* or a text's length, or an object's identity */
    lua_Number fraction;
    const char *text;
    lua_Integer place;
};

static struct key key_at(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? (struct key){WHOLE, lua_tointeger(lua, index)}
                                         : (struct key){FRACTION, .fraction = lua_tonumber(lua, index)};
    case LUA_TSTRING:
        return (struct key){TEXT, (lua_Integer)lua_rawlen(lua, index), .text = lua_tostring(lua, index)};
    case LUA_TTABLE:
    case LUA_TFUNCTION:
        return (struct key){OBJECT, (lua_Integer)insides_identity(lua, index)};
    default:
        return (struct key){BOOLEAN, lua_toboolean(lua, index)};
    }
}

static int compare(const void *first, const void *second)
{
    const struct key *a = first;
    const struct key *b = second;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->kind == FRACTION)
        return (a->fraction > b->fraction) - (a->fraction < b->fraction);
    int order = a->kind == TEXT ? memcmp(a->text, b->text, smaller((size_t)a->whole, (size_t)b->whole)) : 0;
    return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

/* A key that has been removed meanwhile is passed over. */
static int iterate(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    luaL_argcheck(lua, lua_rawgeti(lua, 1, TABLE_SLOT) == LUA_TTABLE, 1, "not what pairs() gave");
    lua_rawgeti(lua, 1, PLACE_SLOT);
    for (lua_Integer place = lua_tointeger(lua, -1) & INT32_MAX; lua_rawgeti(lua, 1, ++place) != LUA_TNIL;
         lua_pop(lua, 2)) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, 2) == LUA_TNIL)
            continue;
        lua_pushinteger(lua, place);
        lua_rawseti(lua, 1, PLACE_SLOT);
        return 2;
    }
    return 1;
}

int order_pairs(lua_State *lua)
{
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        count++;
    sandbox_burn(lua, (int64_t)FUEL_PER_KEY * count);
    struct key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    lua_createtable(lua, count, 0);
    int unsorted = lua_gettop(lua);
    lua_pushnil(lua);
    for (int i = 0; lua_next(lua, 1); i++) {
        lua_pop(lua, 1);
        keys[i] = key_at(lua, -1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, unsorted, keys[i].place = i + 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);

    lua_pushcfunction(lua, iterate);
    lua_createtable(lua, count, 2);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, keys[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushvalue(lua, 1);
    lua_rawseti(lua, -2, TABLE_SLOT);
    lua_pushnil(lua);
    return 3;
}

int order_next(lua_State *lua)
{
    enum { TABLE = 1, LAST, BEST };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, LAST);
    bool is_first = lua_isnil(lua, LAST);
    struct key last = key_at(lua, LAST);
    if (last.kind == WHOLE && last.whole < LUA_MAXINTEGER &&
        lua_rawgeti(lua, TABLE, last.whole + 1) != LUA_TNIL) {
        lua_pushinteger(lua, last.whole + 1);
        lua_insert(lua, -2);
        return 2;
    }
    struct key best = {0};
    lua_settop(lua, BEST);
    for (lua_pushnil(lua); lua_next(lua, TABLE); sandbox_burn(lua, 2)) {
        lua_pop(lua, 1);
        struct key key = key_at(lua, -1);
        if ((is_first || compare(&key, &last) > 0) && (lua_isnil(lua, BEST) || compare(&key, &best) < 0)) {
            best = key;
            lua_copy(lua, -1, BEST);
        }
    }
    lua_pushvalue(lua, BEST);
    return lua_rawget(lua, TABLE) == LUA_TNIL ? 1 : 2;
}
