/* What the operator has done that the show's file does not hold: the blackout, the held scene, the aids and
 * unsaved changes. It is noted in the state directory as it happens, so that a crash loses none of it.
 *
 * A daemon that starts within a few minutes of a crash carries on as it was. After any other stop the room
 * comes up as the file has it, and the changes are put aside. */
#pragma once

#include "server/daemon/keeper.h"

/* Call before the first tick; it waits for the disk. What there is to bring back goes to `on_input`. */
struct memo *memo_open(uv_loop_t *loop, const char *show_path, const struct engine *engine,
                       struct keeper *keeper, input_handler *on_input, void *context);
/* Call after every tick. */
void memo_poll(struct memo *memo);
/* Empty unless the last write failed. */
struct error memo_problem(const struct memo *memo);
/* For a stop on purpose, once the loop has finished: it puts unsaved changes aside. */
void memo_close(struct memo *memo);
