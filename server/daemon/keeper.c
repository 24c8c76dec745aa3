#include "server/daemon/keeper.h"

#include "proto/os/file.h"
#include "proto/os/log.h"
#include "server/assets/files.h"
#include "server/driver/show_file.h"
#include "server/driver/spare.h"
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Files are looked at rather than watched: that survives every way of saving, links, and network disks. */
enum { LOOK_TICKS = TICKS_PER_SECOND / 5, SPARE_TICKS = 30 * TICKS_PER_SECOND };

/* In order of precedence. */
enum task { TASK_NONE, TASK_LOOK, TASK_SPARE, TASK_RELOAD, TASK_REVERT, TASK_SAVE, TASK_PUT_ASIDE };

/* What the worker is given and leaves behind. It also reads the keeper's `saved`, which then stays as it is.
 */
struct job {
    enum task task;
    struct show *changed; /* to be saved, or put aside */
    struct show *loaded;
    bool has_read, has_kept_spare;
    struct error outcome, spare_problem;
};

struct keeper {
    uv_loop_t *loop;
    const char *path;
    const struct engine *engine;
    input_handler *on_input;
    void *context;
    struct show *saved, *to_save; /* the second is the draft as it was at Save, until its job begins */
    unsigned wanted;              /* a bit for each task */
    bool is_closed;
    uint64_t started; /* a hash of what only a start reads, as it then was */
    struct keeper_status status;
    struct throttle news;

    /* The worker's, while the job has a task. */
    uv_work_t work;
    struct job job;
    struct show_files files;
    uint64_t seen_stamp;
};

static void keep_spare(struct keeper *keeper, const struct show *show)
{
    spare_keep(keeper->path, show, keeper->job.task != TASK_SPARE, &keeper->job.spare_problem);
    keeper->job.has_kept_spare = true;
}

static void read_file(struct keeper *keeper, struct job *job)
{
    struct buffer text = {0};
    job->has_read = true;
    keeper->files.watched.size = keeper->files.stamp = 0;
    files_watch(&keeper->files, keeper->path);
    if (file_read(keeper->path, MAX_SHOW_BYTES, &text, &job->outcome))
        job->loaded = show_read(&(struct show_origin){keeper->path, text.data, text.size, files_load,
                                                      &keeper->files, &keeper->saved->assets},
                                LAYER_SCHEMAS, &job->outcome);
    buffer_free(&text);

    /* While the file is refused, whoever mends it finds the last good text beside it. */
    struct buffer last_good = show_file_sibling(keeper->path, LAST_GOOD_SUFFIX);
    struct error ignored;
    if (job->loaded) {
        keep_spare(keeper, job->loaded);
        unlink(buffer_text(&last_good));
    } else {
        show_file_write(keeper->path, LAST_GOOD_SUFFIX, &keeper->saved->xml, &ignored);
        keep_spare(keeper, keeper->saved);
    }
    buffer_free(&last_good);
}

/* An editor may be half way through, so a change must first hold still. */
static void look(struct keeper *keeper, struct job *job)
{
    uint64_t stamp = files_stamp_now(&keeper->files);
    if (stamp != keeper->files.stamp && stamp == keeper->seen_stamp)
        read_file(keeper, job);
    keeper->seen_stamp = stamp;
}

static bool refuse_to_overwrite(const struct keeper *keeper, struct error *error)
{
    return error_set(error, "%s has been edited meanwhile, and was not overwritten", keeper->path);
}

static bool is_blank(const struct buffer *text)
{
    size_t zeros = 0;
    while (zeros < text->size && text->data[zeros] == 0)
        zeros++;
    return zeros == text->size;
}

/* A file that is gone, empty, or all zeros after a power cut, holds nobody's work. */
static bool may_overwrite(const struct keeper *keeper, struct error *error)
{
    struct buffer text = {0};
    bool ok =
        (access(keeper->path, F_OK) != 0 || file_read(keeper->path, MAX_SHOW_BYTES, &text, error)) &&
        (is_blank(&text) || buffer_equal(&text, &keeper->saved->xml) || refuse_to_overwrite(keeper, error));
    buffer_free(&text);
    return ok;
}

/* The next look finds the file changed, and so checks it and its images like any other. */
static void save(struct keeper *keeper, struct job *job)
{
    if (may_overwrite(keeper, &job->outcome) &&
        show_file_write(keeper->path, BACKUP_SUFFIX, &keeper->saved->xml, &job->outcome) &&
        show_file_write(keeper->path, "", &job->changed->xml, &job->outcome))
        keep_spare(keeper, job->changed);
}

static void work(uv_work_t *request)
{
    struct keeper *keeper = request->data;
    struct job *job = &keeper->job;
    if (job->task == TASK_LOOK)
        look(keeper, job);
    else if (job->task == TASK_SPARE)
        keep_spare(keeper, keeper->saved);
    else if (job->task == TASK_SAVE)
        save(keeper, job);
    else if (job->task == TASK_PUT_ASIDE)
        show_file_put_aside(keeper->path, &job->changed->xml, &job->outcome);
    else
        read_file(keeper, job);
}

static void finish(uv_work_t *request, int cancelled);

static void begin(struct keeper *keeper, enum task task, struct show *changed)
{
    keeper->job = (struct job){task, changed};
    uv_queue_work(keeper->loop, &keeper->work, work, finish);
}

static void propose(const struct keeper *keeper, struct show *show)
{
    keeper->on_input(keeper->context, &(struct input){INPUT_SHOW, .show = show});
}

static void set_saved(struct keeper *keeper, struct show *show)
{
    show_release(keeper->saved);
    keeper->saved = show_hold(show);
}

static bool has_changes(const struct keeper *keeper)
{
    return engine_draft(keeper->engine)->meaning != keeper->saved->meaning;
}

static uint64_t hash_start(const struct show *show)
{
    return hash_u64(schema_fingerprint(&show->listen.element, true),
                    schema_fingerprint(&show->record.element, true));
}

/* The changes as they are now, and not as they were when the job began: more may have come since. */
static struct show *changes_with_assets_of(const struct keeper *keeper, const struct show *loaded)
{
    const struct show *draft = engine_draft(keeper->engine);
    struct error ignored;
    return show_read(&(struct show_origin){keeper->path, draft->xml.data, draft->xml.size,
                                           .inherited = &loaded->assets, .before = draft},
                     LAYER_SCHEMAS, &ignored);
}

static void take_loaded(struct keeper *keeper, const struct job *job)
{
    struct keeper_status *status = &keeper->status;
    bool has_same_text = job->task != TASK_RELOAD && buffer_equal(&job->loaded->xml, &keeper->saved->xml);
    if (has_same_text && assets_are_same(&job->loaded->assets, &keeper->saved->assets))
        return;
    /* A new image is no reason to lose a controller's changes. */
    struct show *changes =
        has_same_text && has_changes(keeper) ? changes_with_assets_of(keeper, job->loaded) : NULL;
    bool displaces = !changes && has_changes(keeper);
    bool overtakes_save = keeper->to_save && !buffer_equal(&job->loaded->xml, &keeper->saved->xml);
    set_saved(keeper, job->loaded);
    status->save_problem = status->remark = (struct error){""};
    if (overtakes_save) {
        refuse_to_overwrite(keeper, &status->save_problem);
        show_release(keeper->to_save);
        keeper->to_save = NULL;
    }
    log_throttled(&keeper->news, LOG_LEVEL_INFO, "reloaded %s", keeper->path);
    if (hash_start(job->loaded) != keeper->started)
        keeper_remark(keeper, "The change to <listen> or <record> waits for the daemon's next start.");
    if (displaces)
        begin(keeper, TASK_PUT_ASIDE, show_hold(engine_draft(keeper->engine)));
    propose(keeper, changes ? changes : show_hold(job->loaded));
}

static void finish_reading(struct keeper *keeper, const struct job *job)
{
    keeper->status.reload_problem = job->loaded ? (struct error){""} : job->outcome;
    if (job->loaded)
        take_loaded(keeper, job);
    else
        log_throttled(&keeper->news, LOG_LEVEL_ERROR, "the edited show was refused: %s", job->outcome.text);
}

static void finish_saving(struct keeper *keeper, const struct job *job)
{
    keeper->status.save_problem = job->outcome;
    /* A Revert that came after it went only as far back as this. */
    if (job->outcome.text[0] && keeper->wanted >> TASK_REVERT & 1 &&
        engine_draft(keeper->engine) == job->changed && !keeper->is_closed)
        propose(keeper, show_hold(keeper->saved));
    if (job->outcome.text[0])
        return;
    keeper->status.saves++;
    keeper->status.remark = (struct error){""};
    set_saved(keeper, job->changed);
}

static void finish(uv_work_t *request, int cancelled)
{
    struct keeper *keeper = request->data;
    struct job job = keeper->job;
    keeper->job.task = TASK_NONE;
    if (job.has_kept_spare)
        keeper->status.spare_problem = job.spare_problem;
    if (job.task == TASK_SAVE) {
        finish_saving(keeper, &job);
    } else if (job.task == TASK_PUT_ASIDE) {
        error_prefix(&job.outcome, "The show was reloaded, so the changes that had not been saved ");
        keeper_remark(keeper, job.outcome.text);
    } else if (job.has_read && !keeper->is_closed) {
        finish_reading(keeper, &job);
    }
    show_release(job.changed);
    show_release(job.loaded);
}

struct keeper *keeper_create(uv_loop_t *loop, const char *path, const struct engine *engine,
                             input_handler *on_input, void *context)
{
    struct keeper *keeper = memory_zeroed(1, sizeof *keeper);
    *keeper = (struct keeper){loop,
                              path,
                              engine,
                              on_input,
                              context,
                              show_hold(engine_show(engine)),
                              .started = hash_start(engine_show(engine)),
                              .work.data = keeper,
                              .files = {path}};
    /* With no stamp to match, the first look reads the file, and learns what else to watch. */
    if (path)
        buffer_bytes(&keeper->files.watched, path, strlen(path) + 1);
    return keeper;
}

void keeper_start(struct keeper *keeper, const struct error *refusal)
{
    if (!keeper->path)
        return;
    keeper->status.reload_problem = *refusal;
    if (refusal->text[0])
        log_error("starting from the last good show, because this one is refused: %s", refusal->text);
    if (!spare_keep(keeper->path, keeper->saved, true, &keeper->status.spare_problem))
        log_warning("the show has no spare copy: %s", keeper->status.spare_problem.text);
    struct buffer file = show_file_sibling(keeper->path, "");
    struct buffer folder = path_beside(buffer_text(&file), ".");
    folder_sweep(buffer_text(&folder));
    buffer_free(&file);
    buffer_free(&folder);
}

void keeper_close(struct keeper *keeper)
{
    keeper->is_closed = true;
}

void keeper_destroy(struct keeper *keeper)
{
    show_release(keeper->saved);
    show_release(keeper->to_save);
    buffer_free(&keeper->files.watched);
    free(keeper);
}

void keeper_poll(struct keeper *keeper)
{
    if (engine_now(keeper->engine) % LOOK_TICKS == 0)
        keeper->wanted |= 1U << TASK_LOOK;
    if (engine_now(keeper->engine) % SPARE_TICKS == 0)
        keeper->wanted |= 1U << TASK_SPARE;
    if (!keeper->path || keeper->job.task || !(keeper->wanted || keeper->to_save))
        return;
    enum task task = keeper->to_save ? TASK_SAVE : TASK_REVERT;
    while (task != TASK_SAVE && !(keeper->wanted >> task & 1))
        task--;
    keeper->wanted &= ~(1U << task);
    begin(keeper, task, keeper->to_save);
    keeper->to_save = NULL;
}

/* Changes are dropped now, and not once the file has been read, since more may come meanwhile. */
void keeper_reload(struct keeper *keeper, bool drops_changes)
{
    const struct show *being_saved = keeper->job.task == TASK_SAVE ? keeper->job.changed : keeper->saved;
    if (drops_changes) {
        propose(keeper, show_hold(keeper->to_save ? keeper->to_save : being_saved));
        keeper->status.save_problem = keeper->status.remark = (struct error){""};
    }
    keeper->wanted |= 1U << (drops_changes ? TASK_REVERT : TASK_RELOAD);
}

void keeper_save(struct keeper *keeper)
{
    show_release(keeper->to_save);
    keeper->to_save = keeper->path ? show_hold(engine_draft(keeper->engine)) : NULL;
    if (!keeper->path)
        error_set(&keeper->status.save_problem, "the built-in show has no file; 'scoot init DIR' makes one");
}

void keeper_note_edit(struct keeper *keeper)
{
    keeper->status.save_problem = (struct error){""};
}

const struct show *keeper_saved(const struct keeper *keeper)
{
    return keeper->saved;
}

void keeper_remark(struct keeper *keeper, const char *sentence)
{
    error_set(&keeper->status.remark, "%s%s", sentence, sentence[strlen(sentence) - 1] == '.' ? "" : ".");
    log_throttled(&keeper->news, LOG_LEVEL_WARNING, "%s", keeper->status.remark.text);
}

struct keeper_status keeper_status(const struct keeper *keeper)
{
    struct keeper_status status = keeper->status;
    status.has_file = keeper->path != NULL;
    status.is_putting_aside = keeper->job.task == TASK_PUT_ASIDE;
    status.has_unsaved_changes = status.is_putting_aside || has_changes(keeper);
    status.is_saving = keeper->job.task == TASK_SAVE || keeper->to_save;
    return status;
}
