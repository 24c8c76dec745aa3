/* The bytes are the count of births, our own tables as values, and a nil. Then, for each table and function
 * in the order in which they were first met: a table's keys and values, a nil, and its metatable; or a
 * function's upvalues. So nothing recurses, however deep a list is. */
#include "server/world/script/freezer.h"

#include "server/world/script/insides.h"

#include <math.h>
#include <string.h>

enum tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,  /* u64 */
    TAG_FLOAT,    /* u64 */
    TAG_STRING,   /* u32 length, bytes */
    TAG_TABLE,    /* u64 birth */
    TAG_FUNCTION, /* u64 birth, u32 prototype */
    TAG_BUILT_IN, /* its name, with a NUL */
    TAG_AGAIN,    /* u32: the number, from 1, of a value with one of the last four tags */
    TAG_SHARED,   /* for an upvalue: u32 the number of a function, and u8 which of that one's it is */
};

/* The stack of both directions. */
enum { CONTEXT = 1, BUILT_INS, PROTOTYPES, MET /* by number */, NUMBERS /* the other way */, PATHS, WORKING };

struct walk {
    struct buffer *out;
    struct reader in;
    lua_Integer count;
    uint64_t births;
    struct error *found; /* optional: asks for paths, and takes that of a coroutine */
};

static struct walk *begin(lua_State *lua)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_BUILT_INS);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_PROTOTYPES);
    while (lua_gettop(lua) < PATHS)
        lua_newtable(lua);
    return lua_touserdata(lua, CONTEXT);
}

static void meet(lua_State *lua, struct walk *walk, int index)
{
    lua_pushvalue(lua, index);
    lua_rawseti(lua, MET, ++walk->count);
}

/* Pushes what that table has for the value, and returns its type. */
static int look_up(lua_State *lua, int table, int index)
{
    lua_pushvalue(lua, index);
    return lua_rawget(lua, table);
}

static bool has_contents(lua_State *lua, int index)
{
    bool is_ours = look_up(lua, BUILT_INS, index) == LUA_TSTRING;
    lua_pop(lua, 1);
    return lua_istable(lua, index) ||
           (lua_isfunction(lua, index) && !lua_iscfunction(lua, index) && !is_ours);
}

static void write_new(lua_State *lua, struct buffer *out, int index)
{
    if (lua_type(lua, index) == LUA_TSTRING) {
        buffer_u8(out, TAG_STRING);
        buffer_u32(out, (uint32_t)lua_rawlen(lua, index));
        buffer_bytes(out, lua_tostring(lua, index), lua_rawlen(lua, index));
    } else if (look_up(lua, BUILT_INS, index) == LUA_TSTRING) {
        buffer_u8(out, TAG_BUILT_IN);
        buffer_bytes(out, lua_tostring(lua, -1), lua_rawlen(lua, -1) + 1);
    } else {
        buffer_u8(out, lua_istable(lua, index) ? TAG_TABLE : TAG_FUNCTION);
        buffer_u64(out, insides_identity(lua, index));
        if (lua_isfunction(lua, index) &&
            lua_rawgetp(lua, PROTOTYPES, insides_prototype(lua, index)) == LUA_TNUMBER)
            buffer_u32(out, (uint32_t)lua_tointeger(lua, -1));
    }
}

static void write_number(lua_State *lua, struct buffer *out, int index)
{
    lua_Number number = isnan(lua_tonumber(lua, index)) ? (double)NAN : lua_tonumber(lua, index);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    buffer_u8(out, lua_isinteger(lua, index) ? TAG_INTEGER : TAG_FLOAT);
    buffer_u64(out, lua_isinteger(lua, index) ? (uint64_t)lua_tointeger(lua, index) : bits);
}

static void write_value(lua_State *lua, struct walk *walk, int index)
{
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (lua_isboolean(lua, index) || lua_isnil(lua, index) || lua_isuserdata(lua, index)) {
        buffer_u8(walk->out,
                  lua_isboolean(lua, index) ? (uint8_t)(TAG_FALSE + lua_toboolean(lua, index)) : TAG_NIL);
    } else if (lua_type(lua, index) == LUA_TNUMBER) {
        write_number(lua, walk->out, index);
    } else if (look_up(lua, NUMBERS, index) == LUA_TNUMBER) {
        buffer_u8(walk->out, TAG_AGAIN);
        buffer_u32(walk->out, (uint32_t)lua_tointeger(lua, -1));
    } else {
        meet(lua, walk, index);
        lua_pushvalue(lua, index);
        lua_pushinteger(lua, walk->count);
        lua_rawset(lua, NUMBERS);
        write_new(lua, walk->out, index);
    }
    lua_settop(lua, top);
}

/* The value on top of the stack is in the one that is being written: as its upvalue of that name, or else
 * under the key below it. */
static void trace(lua_State *lua, struct walk *walk, const char *upvalue)
{
    int value = lua_gettop(lua);
    const char *within = !upvalue && look_up(lua, PATHS, WORKING) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    struct error path;
    if (upvalue || lua_type(lua, value - 1) == LUA_TSTRING)
        error_set(&path, "%.200s%s%.60s", within, *within ? "." : "",
                  upvalue ? upvalue : lua_tostring(lua, value - 1));
    else
        error_set(&path, "%.200s[%.0f]", within, lua_tonumber(lua, value - 1));
    if (lua_isuserdata(lua, value) && !walk->found->text[0])
        *walk->found = path;
    if (lua_istable(lua, value) && look_up(lua, NUMBERS, value) == LUA_TNIL) {
        lua_pushvalue(lua, value);
        lua_pushstring(lua, path.text);
        lua_rawset(lua, PATHS);
    }
    lua_settop(lua, value);
}

static void write_table(lua_State *lua, struct walk *walk)
{
    for (lua_pushnil(lua); lua_next(lua, WORKING); lua_pop(lua, 1)) {
        if (walk->found)
            trace(lua, walk, NULL);
        write_value(lua, walk, -2);
        write_value(lua, walk, -1);
    }
    buffer_u8(walk->out, TAG_NIL);
    if (!lua_getmetatable(lua, WORKING))
        lua_pushnil(lua);
    write_value(lua, walk, -1);
}

static void write_upvalues(lua_State *lua, struct walk *walk, lua_Integer number)
{
    const char *name;
    for (int i = 1; (name = lua_getupvalue(lua, WORKING, i)); i++, lua_settop(lua, WORKING)) {
        if (walk->found)
            trace(lua, walk, name);
        if (lua_rawgetp(lua, NUMBERS, lua_upvalueid(lua, WORKING, i)) == LUA_TNUMBER) {
            buffer_u8(walk->out, TAG_SHARED);
            buffer_u32(walk->out, (uint32_t)(lua_tointeger(lua, -1) >> 8));
            buffer_u8(walk->out, (uint8_t)lua_tointeger(lua, -1));
            continue;
        }
        lua_pushinteger(lua, number << 8 | i);
        lua_rawsetp(lua, NUMBERS, lua_upvalueid(lua, WORKING, i));
        write_value(lua, walk, WORKING + 1);
    }
}

static int save(lua_State *lua)
{
    struct walk *walk = begin(lua);
    buffer_u64(walk->out, walk->births);
    for (lua_pushnil(lua); lua_next(lua, BUILT_INS); lua_pop(lua, 1))
        if (lua_istable(lua, -2))
            write_value(lua, walk, -2);
    buffer_u8(walk->out, TAG_NIL);
    for (lua_Integer number = 1; number <= walk->count; number++, lua_settop(lua, PATHS)) {
        if (lua_rawgeti(lua, MET, number) == LUA_TTABLE)
            write_table(lua, walk);
        else if (has_contents(lua, WORKING))
            write_upvalues(lua, walk, number);
    }
    return 0;
}

void freezer_save(struct sandbox *box, struct buffer *out)
{
    sandbox_work(box, save, &(struct walk){out, .births = box->births});
    /* A script that is off stage would never collect what this has left. */
    lua_gc(box->lua, LUA_GCCOLLECT);
}

struct error freezer_find_coroutine(struct sandbox *box)
{
    struct error found = {""};
    struct buffer unwanted = {0};
    sandbox_work(box, save, &(struct walk){&unwanted, .found = &found});
    buffer_free(&unwanted);
    return found;
}

static void insist(lua_State *lua, const struct walk *walk, bool condition)
{
    if (!condition || walk->in.failed)
        luaL_error(lua, "its snapshot is damaged");
}

static void read_new(lua_State *lua, struct walk *walk, enum tag tag)
{
    const struct sandbox *box = sandbox_of(lua);
    if (tag == TAG_STRING) {
        size_t length = reader_u32(&walk->in);
        const uint8_t *bytes = reader_bytes(&walk->in, length);
        insist(lua, walk, true);
        lua_pushlstring(lua, (const char *)bytes, length);
    } else if (tag == TAG_BUILT_IN) {
        insist(lua, walk, lua_getfield(lua, BUILT_INS, reader_text(&walk->in)) != LUA_TNIL);
    } else {
        uint64_t birth = reader_u64(&walk->in);
        size_t prototype = tag == TAG_FUNCTION ? reader_u32(&walk->in) : 0;
        insist(lua, walk, tag == TAG_TABLE || (tag == TAG_FUNCTION && prototype < box->prototype_count));
        if (tag == TAG_TABLE)
            lua_newtable(lua);
        else
            insides_push_closure(lua, box->prototypes[prototype]);
        insides_birth(lua, lua_gettop(lua))->number = birth;
    }
    meet(lua, walk, -1);
}

/* Pushes it, and returns false if it is nil. */
static bool read_value(lua_State *lua, struct walk *walk, enum tag tag)
{
    if (tag == TAG_NIL)
        lua_pushnil(lua);
    else if (tag <= TAG_TRUE)
        lua_pushboolean(lua, tag == TAG_TRUE);
    else if (tag == TAG_INTEGER)
        lua_pushinteger(lua, (lua_Integer)reader_u64(&walk->in));
    else if (tag == TAG_FLOAT)
        lua_pushnumber(lua, reader_f64(&walk->in));
    else if (tag == TAG_AGAIN)
        insist(lua, walk, lua_rawgeti(lua, MET, reader_u32(&walk->in)) != LUA_TNIL);
    else
        read_new(lua, walk, tag);
    insist(lua, walk, true);
    return tag != TAG_NIL;
}

static void read_table(lua_State *lua, struct walk *walk)
{
    /* One of our own has been filled already. */
    for (lua_pushnil(lua); lua_next(lua, WORKING); lua_rawset(lua, WORKING)) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
    }
    while (read_value(lua, walk, reader_u8(&walk->in))) {
        read_value(lua, walk, reader_u8(&walk->in));
        lua_rawset(lua, WORKING);
    }
    insist(lua, walk, !read_value(lua, walk, reader_u8(&walk->in)) || lua_istable(lua, -1));
    lua_setmetatable(lua, WORKING);
}

static void read_upvalues(lua_State *lua, struct walk *walk)
{
    for (int i = 1; lua_getupvalue(lua, WORKING, i); i++, lua_settop(lua, WORKING)) {
        enum tag tag = reader_u8(&walk->in);
        if (tag != TAG_SHARED) {
            read_value(lua, walk, tag);
            lua_setupvalue(lua, WORKING, i);
            continue;
        }
        bool is_function = lua_rawgeti(lua, MET, reader_u32(&walk->in)) == LUA_TFUNCTION;
        int other = lua_gettop(lua);
        int which = reader_u8(&walk->in);
        insist(lua, walk, is_function && has_contents(lua, other) && lua_getupvalue(lua, other, which));
        lua_upvaluejoin(lua, WORKING, i, other, which);
    }
}

static int load(lua_State *lua)
{
    struct walk *walk = begin(lua);
    walk->births = reader_u64(&walk->in);
    while (read_value(lua, walk, reader_u8(&walk->in)))
        lua_pop(lua, 1);
    for (lua_Integer number = 1; lua_settop(lua, PATHS), number <= walk->count; number++) {
        if (lua_rawgeti(lua, MET, number) == LUA_TTABLE)
            read_table(lua, walk);
        else if (has_contents(lua, WORKING))
            read_upvalues(lua, walk);
    }
    insist(lua, walk, walk->in.left == 0);
    return 0;
}

bool freezer_load(struct sandbox *box, struct reader in)
{
    struct walk walk = {.in = in};
    bool ok = sandbox_work(box, load, &walk);
    box->births = walk.births;
    return ok;
}
