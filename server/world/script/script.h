/* One <script> as it runs: what its layer and the functions that it calls share. */
#pragma once

#include "server/world/script/program.h"
#include "server/world/script/slate.h"

enum { MAX_PUPPETS = 64, MAX_SCRIPT_ACTIONS = 256 };

/* What its first run has declared. */
struct declarations {
    struct param params[MAX_SCRIPT_PARAMS];
    size_t param_count;
    const char *triggers[MAX_SCRIPT_TRIGGERS];
    size_t trigger_count;
    struct error failure; /* of that run; or empty */
    bool is_endless;      /* it ran out of fuel, and so is not worth holding up the show for again */
};

struct script_settings {
    struct show_layer layer;
    const char *path;
    struct list extras; /* the attributes that are for its parameters */
    struct program program;
    struct declarations declared;
    union script_value {
        float number;
        bool is_on;
        struct color color;
        const char *text;
    } values[MAX_SCRIPT_PARAMS];
};

/* How the coming shapes are drawn. Each tick starts with the same. */
struct pen {
    struct color color;
    enum blend blend;
    vec2 origin, axis; /* where 0,0 is, and the step from there to 1,0 */
    float scale, turns;
    char font[128];
    uint64_t font_id;
};

struct puppet {
    bool is_there, was_there;
    vec2 at_px, previous_px;
};

struct script {
    struct sandbox box;
    struct slate slate;
    struct pen pen;
    uint64_t seed;
    struct random random;
    struct puppet puppets[MAX_PUPPETS];

    /* While it runs. */
    const struct script_settings *settings;
    const struct reaction *reaction;
    struct declarations *declaring; /* in its first run, when the show is read; with the arena for them */
    struct arena *declaring_arena;
    bool is_starting;
    float grid_range_px; /* that the grid has been built for in this tick, or 0 */
    struct cause cause;

    /* What it has asked for in this tick, which is done only if that ends well. */
    struct wish {
        struct action action;
        struct cause cause;
    } wishes[MAX_SCRIPT_ACTIONS];
    size_t wish_count;
    struct arena arena;
    struct buffer printed; /* lines */
    float print_allowance;
};

static inline struct script *script_of(lua_State *lua)
{
    return sandbox_of(lua)->host;
}

/* Takes a tick, having started it if it is not open. Returns false if it has halted. */
bool script_tick(struct script *script, const struct script_settings *settings,
                 const struct reaction *reaction, int64_t patience_us);
/* Opens its sandbox, and runs nothing. */
bool script_open(struct script *script, const struct script_settings *settings);
/* Runs its start once, to learn its parameters and triggers. Returns false only if it does not compile. */
bool script_declare(struct script_settings *settings, struct show *show, struct error *error);
void script_free(struct script *script);
