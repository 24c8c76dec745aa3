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
enum { FUEL_PER_ACTION = 2000 };
int api_param(lua_State *lua);
/* For the prelude's on(): checks its event and its name, and declares a trigger. */
int api_listen(lua_State *lua);
/* For the prelude: the actions that follow come from that place on the stage. */
int api_blame(lua_State *lua);
/* Pushes one of the tables in the prelude's state. */
void api_push_state(lua_State *lua, const char *name);
/* As the show file would have it. A list is its members, with spaces. It leaves the text on the stack. */
const char *api_push_spelling(lua_State *lua, int index, const char *quote);
void api_push_param(lua_State *lua, const struct param *param, const void *owner);
/* The place among the script's files of the one that an argument names, from 1. */
size_t api_check_file(lua_State *lua, int argument);
