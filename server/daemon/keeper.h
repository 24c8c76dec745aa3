/* Keeps the running show and its file in step: reloads it when it or an image is saved, saves a controller's
 * changes to it, and keeps its spare. All the work on the disk is done on another thread, one job at a time.
 */
#pragma once

#include "server/engine/engine.h"

#include <uv.h>

struct keeper_status {
    bool has_file, has_unsaved_changes, is_saving;
    bool is_putting_aside; /* changes that are no longer the engine's, and not yet on the disk */
    uint64_t saves;
    struct error reload_problem, save_problem, spare_problem, remark; /* each may be empty */
};

/* `path` is NULL for the built-in show. The engine must have just been given the show. */
struct keeper *keeper_create(uv_loop_t *loop, const char *path, const struct engine *engine,
                             input_handler *on_input, void *context);
/* Call once the daemon is sure to run; it waits for the disk. `refusal` says why the show is not the one in
 * the file, or is empty. */
void keeper_start(struct keeper *keeper, const struct error *refusal);
/* Close it, let the loop finish, then destroy it. */
void keeper_close(struct keeper *keeper);
void keeper_destroy(struct keeper *keeper);

/* Call after every tick. */
void keeper_poll(struct keeper *keeper);
/* Reads the file again, whatever has or has not changed. Unsaved changes are put aside, unless
 * `drops_changes`. */
void keeper_reload(struct keeper *keeper, bool drops_changes);
/* The outcome appears in the status. */
void keeper_save(struct keeper *keeper);
/* Why an earlier Save failed is no news once the operator has moved on. */
void keeper_note_edit(struct keeper *keeper);

/* The show as its file last had it. */
const struct show *keeper_saved(const struct keeper *keeper);
/* Logs a sentence, and keeps it in the status until the next reload or save. */
void keeper_remark(struct keeper *keeper, const char *sentence);
struct keeper_status keeper_status(const struct keeper *keeper);
