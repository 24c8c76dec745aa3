/* Counts real people into the show's ledger, and has it written on another thread. */
#pragma once

#include "server/engine/engine.h"
#include "server/ledger/ledger.h"

#include <uv.h>

/* A zeroed one counts, and writes nothing. It must not move. */
struct clerk {
    struct ledger ledger;
    int today;
    int64_t real_visitors[MAX_NODES]; /* by slot: the latest who was no stand-in */
    struct error problem;             /* why it is not being kept; or empty */

    uv_loop_t *loop;
    struct buffer folder;
    struct error show_path;
    int lock;         /* on the folder */
    int64_t due_tick; /* of the next writing */
    int64_t written_tick;

    /* The worker's, while there is a text. */
    uv_work_t work;
    struct buffer text;
    int text_day;
    struct error outcome;
};

/* It waits for the disk. `show_path` is NULL for the built-in show. */
void clerk_open(struct clerk *clerk, uv_loop_t *loop, const char *show_path);
/* Call after every tick. When a day has ended it returns true, with a line about that day. */
bool clerk_tick(struct clerk *clerk, const struct engine *engine, bool is_unwell, struct error *summary);
uint64_t clerk_visits_today(const struct clerk *clerk);
/* As if everybody left now. */
void clerk_end_stays(struct clerk *clerk, const struct engine *engine);
/* Once the loop has finished. It writes what is left. */
void clerk_close(struct clerk *clerk);
