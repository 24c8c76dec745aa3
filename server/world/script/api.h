/* All that Scoot gives a script, in one table. It fills the sandbox, and makes the manual's page and the
 * annotations for editors. */
#pragma once

#include "server/show/param.h"
#include "server/world/script/sandbox.h"

struct api_entry {
    const char *name; /* NULL ends the table */
    /* Its arguments as name:type, where a ? follows the name of one that may be left out; then > and its
     * results. Or = and the type of a variable. */
    const char *signature;
    const char *help;
    lua_CFunction function; /* NULL if it is the prelude's, or the script's to write */
};

struct api_section {
    const char *title; /* NULL ends the table */
    const struct api_entry *entries;
};

extern const struct api_section API[];
/* The fields of the tables that it names, in the form of variables. */
extern const struct api_section API_CLASSES[];

/* For sandbox_open(). */
int api_open(lua_State *lua);

/* What the files of the API share. */
extern const struct api_entry API_DRAWING[], API_ACTIONS[];
extern const luaL_Reg API_FOR_PRELUDE[];
int api_param(lua_State *lua);
void api_push_param(lua_State *lua, const struct param *param, const void *owner);
/* The place among the script's files of the one that an argument names, from 1. */
size_t api_check_file(lua_State *lua, int argument);
