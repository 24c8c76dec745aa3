#include "server/daemon/memo.h"

#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/stream/envelope.h"
#include "proto/wire/packet_writer.h"
#include "server/driver/show_file.h"
#include "server/driver/spare.h"
#include "server/world/layer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    RESUME_S = 5 * 60,
    /* The date is renewed only after this much running, so changes that make the daemon crash as it starts
     * grow too old to come back. */
    RENEW_TICKS = 30 * TICKS_PER_SECOND,
    /* A few changes are noted at once, but a fader must not wear the disk out. */
    GAP_TICKS = TICKS_PER_SECOND / 2,
    BURST_TICKS = 20 * GAP_TICKS,
    MAX_MEMO_BYTES = 2 * MAX_SHOW_BYTES,
};

/* The file is `u64` seconds since 1970, and then these, each in an envelope. */
enum entry {
    ENTRY_CHANGES = 0x53484f57, /* "SHOW": `u64` a hash of the file's text, and the changed text */
    ENTRY_CONTROL = 0x4354524c, /* "CTRL": an OSC message */
    ENTRY_REMARK = 0x4e4f5445,  /* "NOTE": a sentence, from a daemon that was stopped */
};

struct memo {
    uv_loop_t *loop;
    const char *show_path;
    const struct engine *engine;
    struct keeper *keeper;
    input_handler *on_input;
    void *context;

    int lock;               /* on the folder; -1 if there is none, or it is another daemon's */
    const char *first_held; /* the scene that the command line holds, or "auto" */
    struct buffer path;
    struct buffer entries; /* as they are in the file */
    uint64_t revision;     /* of the engine, when they were worked out */
    int64_t written_tick, next_tick;
    struct error last_problem;
    struct throttle complaints;

    /* The worker's, with `entries`, while it is writing. */
    uv_work_t work;
    bool is_writing;
    struct error problem;
};

static const char *held_name(const struct engine *engine)
{
    const char *held = engine_desk(engine).held_scene;
    return held ? held : "auto";
}

static uint64_t hash_saved(const struct memo *memo)
{
    const struct buffer *xml = &keeper_saved(memo->keeper)->xml;
    return hash_bytes(0, xml->data, xml->size);
}

static void write_entry(struct buffer *out, enum entry type, const void *data, size_t size)
{
    size_t mark = envelope_begin(out, type);
    buffer_bytes(out, data, size);
    envelope_end(out, mark);
}

/* A packet each, so that a scene that has gone does not take the blackout with it. */
static void write_control(struct buffer *out, const char *address, const char *types,
                          const union osc_value *values)
{
    size_t mark = envelope_begin(out, ENTRY_CONTROL);
    packet_write_alone(address, types, values, out);
    envelope_end(out, mark);
}

static void write_entries(const struct memo *memo, struct buffer *out)
{
    const struct engine *engine = memo->engine;
    vec2 target_px = engine_desk(engine).aids.target_px;
    if (keeper_status(memo->keeper).has_unsaved_changes) {
        size_t mark = envelope_begin(out, ENTRY_CHANGES);
        buffer_u64(out, hash_saved(memo));
        buffer_bytes(out, engine_draft(engine)->xml.data, engine_draft(engine)->xml.size);
        envelope_end(out, mark);
    }
    if (strcmp(held_name(engine), memo->first_held) != 0)
        write_control(out, "/scoot/scene", "s", &(union osc_value){.s = held_name(engine)});
    if (engine_desk(engine).is_blacked_out)
        write_control(out, "/scoot/blackout", "i", &(union osc_value){.i = 1});
    if (engine_desk(engine).aids.shows_test_card)
        write_control(out, "/scoot/testcard", "i", &(union osc_value){.i = 1});
    if (engine_desk(engine).aids.shows_target)
        write_control(out, "/scoot/target", "ff",
                      (union osc_value[]){{.f = target_px.x}, {.f = target_px.y}});
}

static void write_file(uv_work_t *request)
{
    struct memo *memo = request->data;
    const char *path = buffer_text(&memo->path);
    struct buffer file = {0};
    buffer_u64(&file, (uint64_t)time(NULL));
    buffer_bytes(&file, memo->entries.data, memo->entries.size);
    memo->problem = (struct error){""};
    if (memo->entries.size == 0)
        unlink(path);
    else if (spare_make_folder(memo->show_path, &memo->problem))
        file_replace(path, file.data, file.size, file_private_mode(path), &memo->problem);
    buffer_free(&file);
}

static void on_written(uv_work_t *request, int status)
{
    struct memo *memo = request->data;
    memo->is_writing = false;
    memo->last_problem = memo->problem;
    if (memo->problem.text[0])
        log_throttled(&memo->complaints, LOG_LEVEL_WARNING, "a crash would lose what is not saved: %s",
                      memo->problem.text);
}

static uint64_t revision_of(const struct memo *memo)
{
    struct desk desk = engine_desk(memo->engine);
    const char *held = held_name(memo->engine);
    const uint64_t facts[] = {engine_changes(memo->engine).drafts,
                              keeper_status(memo->keeper).saves,
                              desk.is_blacked_out,
                              desk.aids.shows_test_card,
                              desk.aids.shows_target,
                              hash_bytes(0, held, strlen(held))};
    return hash_bytes(hash_bytes(0, facts, sizeof facts), &desk.aids.target_px, sizeof(vec2));
}

void memo_poll(struct memo *memo)
{
    int64_t tick = engine_now(memo->engine);
    bool is_old = memo->entries.size > 0 && tick - memo->written_tick >= RENEW_TICKS;
    /* Changes that are being put aside have no other copy yet. */
    if (memo->lock < 0 || memo->is_writing || tick < memo->next_tick ||
        keeper_status(memo->keeper).is_putting_aside || (!is_old && memo->revision == revision_of(memo)))
        return;
    memo->revision = revision_of(memo);
    struct buffer before = memo->entries;
    memo->entries = (struct buffer){0};
    write_entries(memo, &memo->entries);
    memo->is_writing = is_old || !buffer_equal(&before, &memo->entries);
    buffer_free(&before);
    if (!memo->is_writing)
        return;
    memo->written_tick = tick;
    memo->next_tick =
        (memo->next_tick > tick - BURST_TICKS ? memo->next_tick : tick - BURST_TICKS) + GAP_TICKS;
    uv_queue_work(memo->loop, &memo->work, write_file, on_written);
}

/* Returns false if they no longer fit the file. */
static bool resume_changes(struct memo *memo, uint64_t base, struct reader text)
{
    struct error ignored;
    const struct show_origin origin = {"the changed show", text.at, text.left,
                                       .inherited = &keeper_saved(memo->keeper)->assets};
    struct show *show = base == hash_saved(memo) ? show_read(&origin, LAYER_SCHEMAS, &ignored) : NULL;
    if (show)
        memo->on_input(memo->context, &(struct input){INPUT_SHOW, .show = show});
    return show != NULL;
}

static void take_changes(struct memo *memo, struct reader body, bool is_recent, struct error *remark)
{
    uint64_t base = reader_u64(&body);
    const struct buffer text = {(uint8_t *)body.at, body.left};
    /* The crash may have come just after they were saved. */
    if (buffer_equal(&text, &keeper_saved(memo->keeper)->xml) ||
        (is_recent && resume_changes(memo, base, body)))
        return;
    show_file_put_aside(memo->show_path, &text, remark);
    error_prefix(remark, "The daemon had crashed or lost power, and the changes that had not been saved ");
}

static void take_entries(struct memo *memo, struct reader in, bool is_recent)
{
    struct error remark = {""};
    for (struct envelope entry; envelope_read(&in, &entry);) {
        struct arrival packet = {PACKET_OSC, {HOST_LOOPBACK}, entry.body.at, entry.body.left};
        if (entry.type == ENTRY_REMARK)
            error_set(&remark, "%.*s", (int)entry.body.left, (const char *)entry.body.at);
        else if (entry.type == ENTRY_CHANGES)
            take_changes(memo, entry.body, is_recent, &remark);
        else if (entry.type == ENTRY_CONTROL && is_recent)
            memo->on_input(memo->context, &(struct input){INPUT_CONTROL, .packet = packet});
        if (!remark.text[0])
            error_set(&remark, is_recent
                                   ? "The daemon crashed or lost power, and has carried on as it was: with "
                                     "any blackout, held scene and unsaved changes"
                                   : "The daemon crashed or lost power more than a few minutes ago, so any "
                                     "blackout or held scene has ended");
    }
    if (remark.text[0])
        keeper_remark(memo->keeper, remark.text);
}

static void read_file(struct memo *memo)
{
    struct buffer file = {0};
    struct error ignored;
    file_read(buffer_text(&memo->path), MAX_MEMO_BYTES, &file, &ignored);
    struct reader in = reader_over(file.data, file.size);
    /* The clock may have been set back a little, and the date is as old as its last renewal. */
    uint64_t shifted_age_s = (uint64_t)time(NULL) + RESUME_S - reader_u64(&in);
    buffer_bytes(&memo->entries, in.at, in.left);
    take_entries(memo, in, shifted_age_s <= 2 * RESUME_S + RENEW_TICKS / TICKS_PER_SECOND);
    buffer_free(&file);
}

struct memo *memo_open(uv_loop_t *loop, const char *show_path, const struct engine *engine,
                       struct keeper *keeper, input_handler *on_input, void *context)
{
    struct memo *memo = memory_zeroed(1, sizeof *memo);
    *memo = (struct memo){loop,
                          show_path,
                          engine,
                          keeper,
                          on_input,
                          context,
                          .first_held = memory_text(held_name(engine)),
                          .path = spare_path(show_path, "memo"),
                          .next_tick = -BURST_TICKS,
                          .work.data = memo};
    struct buffer folder = spare_path(show_path, "");
    spare_make_folder(show_path, &memo->last_problem);
    if (folder_claim(buffer_text(&folder), &memo->lock) && memo->lock >= 0) {
        folder_sweep(buffer_text(&folder));
        read_file(memo);
    }
    buffer_free(&folder);
    return memo;
}

struct error memo_problem(const struct memo *memo)
{
    return memo->last_problem;
}

void memo_close(struct memo *memo)
{
    struct error remark;
    memo->entries.size = 0;
    if (keeper_status(memo->keeper).has_unsaved_changes) {
        show_file_put_aside(memo->show_path, &engine_draft(memo->engine)->xml, &remark);
        log_warning("the changes that had not been saved %s", remark.text);
        error_prefix(&remark, "When the daemon was stopped, the changes that had not been saved ");
        write_entry(&memo->entries, ENTRY_REMARK, remark.text, strlen(remark.text));
    }
    if (memo->lock >= 0) {
        write_file(&memo->work);
        close(memo->lock);
    }
    free((void *)memo->first_held);
    buffer_free(&memo->path);
    buffer_free(&memo->entries);
    free(memo);
}
