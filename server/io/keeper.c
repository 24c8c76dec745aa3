#include "server/io/keeper.h"

#include "proto/os/file.h"
#include "proto/os/log.h"
#include "server/driver/show_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files are looked at rather than watched: that survives every way of saving, links, and network disks. */
enum { LOOK_TICKS = TICKS_PER_SECOND / 5 };
enum { OLDER_SETS_KEPT = 9 };

/* In order of precedence. */
enum task { TASK_NONE, TASK_LOOK, TASK_RELOAD, TASK_REVERT, TASK_SAVE };

struct keeper {
    uv_loop_t *loop;
    const char *path;
    const struct engine *engine;
    input_handler *on_input;
    void *context;
    struct buffer saved; /* the file's text, when it was last read or written. A job only reads this */
    unsigned wanted;     /* a bit for each task */
    bool is_closed;
    uint64_t started; /* a hash of what only a start reads, as it then was */
    struct keeper_status status;
    struct throttle news;

    /* The job's, while `task` is set. */
    uv_work_t work;
    enum task task;
    struct buffer running, text, watched; /* the engine's text; the file's; paths, each ending in NUL */
    uint64_t loaded_stamp, seen_stamp;
    bool has_tried, has_put_aside;
    struct show *show, *last_good; /* at most one */
    struct error problem;
};

static bool is_same(const struct buffer *a, const struct buffer *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

static void copy(struct buffer *to, const struct buffer *from)
{
    to->size = 0;
    buffer_bytes(to, from->data, from->size);
}

static uint64_t stamp_of(const struct buffer *paths)
{
    uint64_t stamp = 0;
    for (size_t at = 0; at < paths->size; at += strlen((const char *)paths->data + at) + 1)
        stamp = file_stamp(stamp, (const char *)paths->data + at);
    return stamp;
}

/* Stamped before it is read, so that a change during the reading is seen next time. */
static void watch(struct keeper *keeper, const char *path)
{
    buffer_bytes(&keeper->watched, path, strlen(path) + 1);
    keeper->loaded_stamp = file_stamp(keeper->loaded_stamp, path);
}

static bool load_image(void *context, const char *path, struct buffer *out, struct error *error)
{
    struct keeper *keeper = context;
    struct buffer full_path = show_file_beside(keeper->path, path);
    watch(keeper, buffer_text(&full_path));
    bool ok = !out || file_read(buffer_text(&full_path), MAX_IMAGE_BYTES, out, error);
    buffer_free(&full_path);
    return ok;
}

static bool write_beside(const char *path, const char *suffix, const struct buffer *contents,
                         struct error *error)
{
    struct stat status = {.st_mode = 0644};
    struct buffer name = show_file_sibling(path, suffix);
    stat(path, &status);
    bool ok = file_replace(buffer_text(&name), contents, status.st_mode & 0777, error);
    buffer_free(&name);
    return ok;
}

static struct buffer unsaved_name(const char *path, int age)
{
    char suffix[32];
    snprintf(suffix, sizeof suffix, age ? ".unsaved.%d" : ".unsaved", age);
    return show_file_sibling(path, suffix);
}

/* What was put aside before moves up a number. */
static bool put_aside(const char *path, const struct buffer *xml, struct error *error)
{
    for (int age = OLDER_SETS_KEPT; age > 0; age--) {
        struct buffer from = unsaved_name(path, age - 1);
        struct buffer to = unsaved_name(path, age);
        rename(buffer_text(&from), buffer_text(&to));
        buffer_free(&from);
        buffer_free(&to);
    }
    return write_beside(path, ".unsaved", xml, error);
}

static void reload(struct keeper *keeper)
{
    keeper->has_tried = true;
    keeper->watched.size = keeper->loaded_stamp = 0;
    watch(keeper, keeper->path);
    if (!file_read(keeper->path, MAX_SHOW_BYTES, &keeper->text, &keeper->problem))
        return;
    /* A new image is no reason to lose a controller's changes. */
    bool keeps_changes = keeper->task == TASK_LOOK && is_same(&keeper->text, &keeper->saved);
    const struct buffer *xml = keeps_changes ? &keeper->running : &keeper->text;
    keeper->show = show_read(&(struct show_origin){keeper->path, xml->data, xml->size, load_image, keeper},
                             LAYER_SCHEMAS, &keeper->problem);
    if (keeper->show && !keeps_changes && keeper->task != TASK_REVERT &&
        !is_same(&keeper->running, &keeper->saved))
        keeper->has_put_aside = put_aside(keeper->path, &keeper->running, &keeper->problem);
}

/* While the file is refused, a copy of the last good one lets the daemon start after a power cut. */
static void keep_last_good(const struct keeper *keeper)
{
    struct buffer name = show_file_sibling(keeper->path, LAST_GOOD_SUFFIX);
    struct error error;
    if (keeper->show)
        unlink(buffer_text(&name));
    else
        write_beside(keeper->path, LAST_GOOD_SUFFIX, &keeper->saved, &error);
    buffer_free(&name);
}

static void save(struct keeper *keeper)
{
    if (!file_read(keeper->path, MAX_SHOW_BYTES, &keeper->text, &keeper->problem))
        return;
    if (!is_same(&keeper->text, &keeper->saved))
        error_set(&keeper->problem, "%s has been edited meanwhile, and was not overwritten", keeper->path);
    else if (write_beside(keeper->path, ".bak", &keeper->text, &keeper->problem) &&
             write_beside(keeper->path, "", &keeper->running, &keeper->problem))
        keeper->loaded_stamp = stamp_of(&keeper->watched);
}

static void work(uv_work_t *request)
{
    struct keeper *keeper = request->data;
    if (keeper->task == TASK_SAVE) {
        save(keeper);
        return;
    }
    /* An editor may be half way through, so a change must first hold still. */
    uint64_t stamp = stamp_of(&keeper->watched);
    if (keeper->task != TASK_LOOK || (stamp != keeper->loaded_stamp && stamp == keeper->seen_stamp)) {
        reload(keeper);
        keep_last_good(keeper);
    }
    /* A mistake in the file is no reason to keep changes that the operator has dropped. */
    struct error ignored;
    if (keeper->task == TASK_REVERT && !keeper->show)
        keeper->last_good = show_read(
            &(struct show_origin){keeper->path, keeper->saved.data, keeper->saved.size, load_image, keeper},
            LAYER_SCHEMAS, &ignored);
    keeper->seen_stamp = stamp;
}

static uint64_t hash_start(const struct show *show)
{
    return hash_u64(schema_fingerprint(&show->listen.element, true),
                    schema_fingerprint(&show->record.element, true));
}

static void finish_reload(struct keeper *keeper)
{
    struct keeper_status *status = &keeper->status;
    status->reload_problem = keeper->show ? (struct error){""} : keeper->problem;
    if (!keeper->show) {
        log_throttled(&keeper->news, LOG_LEVEL_ERROR, "the edited show was refused: %s",
                      keeper->problem.text);
        if (keeper->last_good)
            keeper->on_input(keeper->context, &(struct input){.kind = INPUT_SHOW, .show = keeper->last_good});
        return;
    }
    copy(&keeper->saved, &keeper->text);
    status->save_problem = status->remark = (struct error){""};
    if (keeper->has_put_aside)
        error_set(
            &status->remark,
            "The show was reloaded, so the changes that had not been saved were put aside in %s.unsaved.",
            keeper->path);
    else if (keeper->problem.text[0])
        error_set(&status->remark,
                  "The show was reloaded, and the changes that had not been saved are lost: %s.",
                  keeper->problem.text);
    else if (hash_start(keeper->show) != keeper->started)
        error_set(&status->remark, "The change to <listen> or <record> waits for the daemon's next start.");
    log_throttled(&keeper->news, LOG_LEVEL_INFO, "reloaded %s%s%s", keeper->path,
                  status->remark.text[0] ? ". " : "", status->remark.text);
    keeper->on_input(keeper->context, &(struct input){.kind = INPUT_SHOW, .show = keeper->show});
}

static void finish(uv_work_t *request, int cancelled)
{
    struct keeper *keeper = request->data;
    if (keeper->is_closed && (keeper->show || keeper->last_good)) {
        show_destroy(keeper->show ? keeper->show : keeper->last_good);
    } else if (keeper->task == TASK_SAVE) {
        keeper->status.save_problem = keeper->problem;
        keeper->status.saves += !keeper->problem.text[0];
        if (!keeper->problem.text[0])
            copy(&keeper->saved, &keeper->running);
    } else if (keeper->has_tried) {
        finish_reload(keeper);
    }
    keeper->task = TASK_NONE;
}

struct keeper *keeper_create(uv_loop_t *loop, const char *path, const struct engine *engine,
                             input_handler *on_input, void *context)
{
    struct keeper *keeper = memory_zeroed(1, sizeof *keeper);
    *keeper = (struct keeper){
        loop, path, engine, on_input, context, .started = hash_start(engine->show), .work.data = keeper};
    copy(&keeper->saved, &engine->show->xml);
    if (path)
        watch(keeper, path);
    for (size_t i = 0; path && i < engine->show->assets.count; i++)
        load_image(keeper, engine->show->assets.items[i]->path, NULL, NULL);
    /* Trying the file again either reports its mistake in health, or clears the copy away. */
    if (path && show_file_has_last_good(path))
        keeper_reload(keeper, false);
    return keeper;
}

void keeper_close(struct keeper *keeper)
{
    keeper->is_closed = true;
}

void keeper_destroy(struct keeper *keeper)
{
    struct error error;
    if (keeper->path && keeper_status(keeper).has_unsaved_changes) {
        if (put_aside(keeper->path, &keeper->engine->show->xml, &error))
            log_warning("the changes that had not been saved are in %s.unsaved", keeper->path);
        else
            log_error("the changes that had not been saved are lost: %s", error.text);
    }
    struct buffer *buffers[] = {&keeper->saved, &keeper->running, &keeper->text, &keeper->watched};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    free(keeper);
}

void keeper_poll(struct keeper *keeper)
{
    if (keeper->engine->tick % LOOK_TICKS == 0)
        keeper->wanted |= 1U << TASK_LOOK;
    if (!keeper->path || keeper->task || !keeper->wanted)
        return;
    for (keeper->task = TASK_SAVE; !(keeper->wanted >> keeper->task & 1);)
        keeper->task--;
    keeper->wanted &= ~(1U << keeper->task);
    keeper->has_tried = keeper->has_put_aside = false;
    keeper->show = keeper->last_good = NULL;
    keeper->problem = (struct error){""};
    keeper->text.size = 0;
    copy(&keeper->running, &keeper->engine->show->xml);
    uv_queue_work(keeper->loop, &keeper->work, work, finish);
}

void keeper_reload(struct keeper *keeper, bool drops_changes)
{
    struct error error;
    if (keeper->path)
        keeper->wanted |= 1U << (drops_changes ? TASK_REVERT : TASK_RELOAD);
    else if (drops_changes)
        keeper->on_input(keeper->context,
                         &(struct input){.kind = INPUT_SHOW, .show = show_file_load(NULL, &error)});
}

void keeper_save(struct keeper *keeper)
{
    if (keeper->path)
        keeper->wanted |= 1U << TASK_SAVE;
    else
        error_set(&keeper->status.save_problem, "the built-in show has no file; 'scoot init DIR' makes one");
}

struct keeper_status keeper_status(const struct keeper *keeper)
{
    struct keeper_status status = keeper->status;
    status.has_file = keeper->path != NULL;
    status.has_unsaved_changes = !is_same(&keeper->engine->show->xml, &keeper->saved);
    status.is_saving = keeper->task == TASK_SAVE || keeper->wanted >> TASK_SAVE & 1;
    return status;
}
