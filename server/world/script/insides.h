/* All that Scoot knows of Lua 5.4 beyond its manual.
 *
 * Lua is linked statically, and the linker puts the functions in insides.c between some of its files. That
 * mends, at the root, each way in which stock Lua differs from one run to the next. A test has a case for
 * each, so a Lua that is built differently fails there. */
#pragma once

#include "server/world/script/sandbox.h"

/* It stands before each block that Lua allocates, and takes the place of an object's address. */
struct birth {
    uint64_t number;
};

/* Of a table or a function. NULL for a function in C without upvalues, which has no block. */
struct birth *insides_birth(lua_State *lua, int index);
/* The object's birth number; or for such a function, a hash of its name. */
uint64_t insides_identity(lua_State *lua, int index);

/* The code of a Lua function. */
const void *insides_prototype(lua_State *lua, int index);
/* Pushes a function of that code, whose upvalues are new and nil. */
void insides_push_closure(lua_State *lua, const void *prototype);

/* Stands for the very call, in the script, that is running a function of ours. */
const void *insides_call_site(lua_State *lua);
