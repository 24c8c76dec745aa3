/* A Lua state in which the same calls give the same results in every process, and which cannot reach or hold
 * up anything else.
 *
 * A script pays fuel for each instruction, so running out of it happens alike everywhere. Memory and time
 * depend on the machine, so running out of those is a fact from outside, which a driver has to record. */
#pragma once

#include "proto/base/error.h"
#include "proto/base/memory.h"
#include "server/world/script/watch.h"

#include <lauxlib.h>
#include <lua.h>

enum { MAX_SCRIPT_MIB = 32, MAX_STRING_BYTES = 64 << 10 };

/* The keys of what it keeps in Lua's registry. */
enum {
    REGISTRY_BUILT_INS = LUA_RIDX_LAST + 1, /* each function and table of ours to its name, and back */
    REGISTRY_CHUNKS,                        /* each of the script's files to its function */
    REGISTRY_PROTOTYPES,                    /* each of their functions' code to its number */
    REGISTRY_PRELUDE,                       /* what the prelude returned */
};

/* Set `host`, and zero the rest. It must not move while it is open. */
struct sandbox {
    void *host;
    lua_State *lua; /* NULL while it is closed */

    int64_t fuel, until_hook; /* in instructions */
    struct watch watch;
    int64_t deadline_us; /* on the watch's clock */
    size_t bytes, max_bytes;
    uint64_t births; /* how many tables and functions have been made */

    const void **prototypes; /* in the order of the source */
    size_t prototype_count, prototype_capacity;
    bool is_compiling;

    struct error halt; /* once there is one, nothing more runs */
    bool halt_is_foreign;
    struct error coroutine_place; /* where one was asked for; or empty */
};

struct script_source {
    const char *name, *text;
};

/* `open_api` is given a table for what only the prelude may call. Returns false if a source does not compile.
 * Close it in either case. */
bool sandbox_open(struct sandbox *box, const struct script_source *sources, size_t count,
                  lua_CFunction open_api);
void sandbox_close(struct sandbox *box);

/* Calls it on the fuel that there is, and for so long at most. Returns false once it has halted. */
bool sandbox_run(struct sandbox *box, lua_CFunction function, int64_t patience_us);
/* For work of our own on the state, which costs nothing and which the script cannot notice. `context` is the
 * function's argument, as a light userdata. */
bool sandbox_work(struct sandbox *box, lua_CFunction function, void *context);

static inline struct sandbox *sandbox_of(lua_State *lua)
{
    return *(struct sandbox **)lua_getextraspace(lua);
}

/* Does not return if that is more than there is. */
void sandbox_burn(lua_State *lua, int64_t fuel);
/* Raises an error that no pcall() can keep. */
void sandbox_halt(lua_State *lua, const char *why, bool is_foreign);
/* "piece.lua:12: ", for the innermost of the script's own functions that is running; or nothing. */
struct error sandbox_place(lua_State *lua);
