#include "server/world/script/insides.h"

#include "proto/base/bytes.h"
#include "proto/base/precise.h"
#include "proto/base/random.h"

#include <math.h>
#include <string.h>

_Static_assert(LUA_VERSION_NUM == 504, "these are the insides of Lua 5.4");

/* How Lua's own structs begin. */
struct value {
    lua_Number number;
    uint8_t tag;
};

struct prototype {
    void *next;
    uint8_t tag, marks, parameter_count, is_variadic, stack_size;
    int upvalue_count;
};

struct closure {
    void *next;
    uint8_t tag, marks, upvalue_count;
    void *grey_list;
    const void *prototype;
};

struct call {
    void *function, *top, *previous, *next;
    const void *instruction;
};

enum { TYPE_BITS = 0x0f, FLOAT_TAG = LUA_TNUMBER | 1 << 4, GC_EVENT = 2, MODE_EVENT = 3 };

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names.
#define WRAP(type, name, ...)        \
    type __real_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__); \
    type __wrap_##name(__VA_ARGS__)

const struct value *luaH_getint(void *table, lua_Integer key);

static bool has(void *table, lua_Unsigned key)
{
    return (luaH_getint(table, (lua_Integer)key)->tag & TYPE_BITS) != LUA_TNIL;
}

/* The length of a table with holes would follow its history. This finds one from its contents alone. */
WRAP(lua_Unsigned, luaH_getn, void *table)
{
    lua_Unsigned present = 0;
    lua_Unsigned absent = 1;
    for (; absent <= LUA_MAXINTEGER / 4 && has(table, absent); absent *= 4)
        present = absent;
    while (absent - present > 1) {
        lua_Unsigned middle = present + (absent - present) / 2;
        *(has(table, middle) ? &present : &absent) = middle;
    }
    return present;
}

/* Finalisers and weak tables would show when garbage is collected. So no table has them. */
WRAP(const void *, luaT_gettm, void *metatable, int event, void *name)
{
    return event == GC_EVENT || event == MODE_EVENT ? NULL : __real_luaT_gettm(metatable, event, name);
}

/* Processors differ in the sign that they give NaN. These three are where it could be printed. */
WRAP(void, luaO_tostring, lua_State *lua, struct value *value)
{
    if (value->tag == FLOAT_TAG && isnan(value->number))
        value->number = (double)NAN;
    __real_luaO_tostring(lua, value);
}

WRAP(const char *, luaL_tolstring, lua_State *lua, int index, size_t *length)
{
    if (lua_type(lua, index) != LUA_TNUMBER)
        return __real_luaL_tolstring(lua, index, length);
    lua_pushvalue(lua, index);
    return lua_tolstring(lua, -1, length);
}

WRAP(lua_Number, luaL_checknumber, lua_State *lua, int argument)
{
    lua_Number number = __real_luaL_checknumber(lua, argument);
    return isnan(number) ? (double)NAN : number;
}

WRAP(double, pow, double x, double y)
{
    return precise_pow(x, y);
}

/* For tostring() and %p. */
WRAP(const void *, lua_topointer, lua_State *lua, int index)
{
    bool is_object = lua_istable(lua, index) || lua_isfunction(lua, index);
    return is_object ? (const void *)insides_identity(lua, index) : NULL; // NOLINT(performance-no-int-to-ptr)
}

/* The table library's loops run no instructions, but each reads through this. */
WRAP(int, lua_geti, lua_State *lua, int index, lua_Integer key)
{
    sandbox_burn(lua, 1);
    return __real_lua_geti(lua, index, key);
}

/* Lua comes here before every instruction, to ask whether the hook is due. This answers more quickly. */
WRAP(int, luaG_traceexec, lua_State *lua, const void *instruction)
{
    return --sandbox_of(lua)->until_hook > 0 ? 1 : __real_luaG_traceexec(lua, instruction);
}

WRAP(void *, luaF_newproto, lua_State *lua)
{
    struct sandbox *box = sandbox_of(lua);
    void *prototype = __real_luaF_newproto(lua);
    if (box->is_compiling) {
        box->prototypes = memory_reserve(box->prototypes, &box->prototype_capacity, box->prototype_count + 1,
                                         sizeof(void *));
        box->prototypes[box->prototype_count++] = prototype;
    }
    return prototype;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)

struct birth *insides_birth(lua_State *lua, int index)
{
    if (lua_iscfunction(lua, index)) {
        if (!lua_getupvalue(lua, index, 1))
            return NULL;
        lua_pop(lua, 1);
    }
    return (struct birth *)__real_lua_topointer(lua, index) - 1;
}

uint64_t insides_identity(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    const struct birth *birth = insides_birth(lua, index);
    if (birth)
        return birth->number;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_BUILT_INS);
    lua_pushvalue(lua, index);
    const char *name = lua_rawget(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    uint64_t hash = hash_bytes(0, name, strlen(name));
    lua_pop(lua, 2);
    return hash;
}

const void *insides_prototype(lua_State *lua, int index)
{
    return ((const struct closure *)__real_lua_topointer(lua, index))->prototype;
}

/* Pushes a function that makes closures with so many upvalues. Each is compiled once. */
static void push_factory(lua_State *lua, int count)
{
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, -1 - count) == LUA_TFUNCTION)
        return;
    lua_pop(lua, 1);
    /* A function has fewer locals than it may have upvalues, so two share them. */
    struct buffer text = {0};
    buffer_printf(&text, "local function outer() ");
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "local u%d %s", i, i == 127 ? "return (function() " : "");
    buffer_printf(&text, "return function() local _ ");
    for (int i = 0; i < count; i++)
        buffer_printf(&text, "_ = u%d ", i);
    buffer_printf(&text, "end %s end return outer()", count > 127 ? "end)()" : "");
    int status = luaL_loadbufferx(lua, buffer_text(&text), text.size, "=factory", "t");
    buffer_free(&text);
    if (status != LUA_OK)
        lua_error(lua);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, -1 - count);
}

/* The collector need not be told, since the script's files keep all their code alive. */
void insides_push_closure(lua_State *lua, const void *prototype)
{
    push_factory(lua, ((const struct prototype *)prototype)->upvalue_count);
    lua_call(lua, 0, 1);
    ((struct closure *)__real_lua_topointer(lua, -1))->prototype = prototype;
}

const void *insides_call_site(lua_State *lua)
{
    lua_Debug frame;
    return lua_getstack(lua, 1, &frame) ? ((const struct call *)frame.i_ci)->instruction : NULL;
}
