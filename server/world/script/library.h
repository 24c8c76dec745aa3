/* The part of Lua's standard library that a script has: nothing that reaches outside, and nothing that could
 * differ between two runs. The prelude adds what is better written in Lua. */
#pragma once

#include "server/world/script/sandbox.h"

void library_open(lua_State *lua);

/* In order.c: pairs() and next(), which go through the keys in order. */
int order_pairs(lua_State *lua);
int order_next(lua_State *lua);

/* In patterns.c. It pays for matching the pattern, which is argument 2, before Lua's matcher is let loose on
 * it: from that byte of argument 1, and as far as the first match or through them all. */
void patterns_charge(lua_State *lua, size_t from, bool finds_all);
