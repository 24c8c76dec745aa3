#include "server/record/replayer.h"

#include "proto/base/text.h"
#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "server/assets/store.h"
#include "server/driver/show_file.h"
#include "server/record/release_1.h"
#include "server/world/workshop.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

/* A block holds a second, so a longer leap means that some are missing. */
enum { MAX_LEAP_TICKS = 10 * TICKS_PER_SECOND };

static uint32_t version_of(const char *path)
{
    uint8_t start[SIGNATURE_BYTES];
    FILE *file = fopen(path, "rbe");
    size_t size = file ? fread(start, 1, sizeof start, file) : 0;
    if (file)
        fclose(file);
    return segment_read_signature(start, size);
}

bool is_recording(const char *path)
{
    struct dirent **entries;
    int count = segment_list(path, &entries);
    segment_list_free(entries, count);
    struct stat status;
    return count > 0 || (stat(path, &status) == 0 && S_ISREG(status.st_mode) && version_of(path) > 0);
}

bool replayer_open(struct replayer *r, const char *path, struct error *error)
{
    struct dirent **entries;
    int count = segment_list(path, &entries);
    if (count < 0 && errno != ENOTDIR)
        return error_set(error, "cannot open %s: %s", path, strerror(errno));
    r->segment_count = count < 0 ? 1 : (size_t)count;
    r->paths = arena_array(&r->arena, r->segment_count, sizeof(char *));
    uint32_t newest = 0;
    for (size_t i = 0; i < r->segment_count; i++) {
        struct buffer name = count < 0 ? path_beside(NULL, path) : path_in(path, entries[i]->d_name);
        r->paths[i] = arena_adopt(&r->arena, buffer_text(&name));
        uint32_t version = version_of(r->paths[i]);
        newest = version > newest ? version : newest;
    }
    segment_list_free(entries, count);
    struct buffer store = count < 0 ? path_beside(path, STORE_FOLDER) : path_in(path, STORE_FOLDER);
    r->store = arena_adopt(&r->arena, buffer_text(&store));
    if (newest > RECORD_VERSION)
        return error_set(error, "%s has format version %u, from a later Scoot; this one reads up to %d", path,
                         newest, RECORD_VERSION);
    return newest > 0 || error_set(error, "%s is not a Scoot recording", path);
}

void replayer_free(struct replayer *r)
{
    if (r->engine)
        engine_destroy(r->engine);
    segment_reader_free(&r->reader);
    assets_free(&r->assets);
    arena_free(&r->arena);
}

__attribute__((format(printf, 2, 3))) static void remark(const struct replayer *r, const char *format, ...)
{
    struct error sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    text_make_printable(sentence.text);
    if (r->remarks)
        fprintf(r->remarks, "%s: %s\n", r->paths[r->next_segment - 1], sentence.text);
}

static void note_damage(struct replayer *r, const char *what)
{
    remark(r, "damaged at byte %zu, after tick %" PRId64 ": %s", r->reader.bad_offset,
           r->engine ? engine_now(r->engine) : 0, what);
    r->damages++;
    r->is_exact = r->is_in_head = false;
}

static bool load_next_segment(struct replayer *r)
{
    if (r->next_segment == r->segment_count)
        return false;
    struct error error;
    if (!segment_open(&r->reader, r->paths[r->next_segment++], &error))
        note_damage(r, error.text);
    else if (r->reader.size == 0)
        remark(r, "warning: it is empty");
    return true;
}

static bool find_record(struct replayer *r)
{
    while (!r->has_record) {
        enum segment_news news = segment_next(&r->reader, &r->record);
        r->has_record = news == SEGMENT_RECORD;
        if (news == SEGMENT_DAMAGE) {
            note_damage(r, "a block cannot be read, and is passed over");
        } else if (news == SEGMENT_TORN) {
            remark(r, "warning: its tail is torn at byte %zu, as a crash leaves it", r->reader.bad_offset);
        } else if (news == SEGMENT_END && !load_next_segment(r)) {
            return false;
        }
    }
    return true;
}

static void replace_engine(struct replayer *r, struct show *show, int64_t tick)
{
    struct error error;
    if (r->engine)
        engine_destroy(r->engine);
    /* Since version 2, the recording says when an edit went on stage. */
    r->engine = engine_create(
        show,
        (struct engine_config){
            r->simd, NULL, tick, r->only_tracks, r->reader.version != 1, {clock_thread_us, LENIENCY_REPLAY}},
        &error);
    r->engines++;
    r->is_untouched = true;
    r->is_exact = false;
}

static void take_head(struct replayer *r, struct record record)
{
    struct segment_head head = journal_read_head(record);
    bool is_same_run = r->engine && head.run == r->head.run;
    int64_t tick = is_same_run ? engine_now(r->engine) : record.tick;
    if (record.tick > tick)
        remark(r, "%s: ticks %" PRId64 " to %" PRId64 " are missing before it",
               head.follows_loss ? "warning" : "damage", tick, record.tick);
    else if (record.tick < tick)
        remark(r, "damage: it goes back to tick %" PRId64 "; is it a copy of another segment?", record.tick);
    r->damages += record.tick != tick && !head.follows_loss;
    /* An engine that has followed the run so far goes on, and is so checked against the next segment too. */
    r->is_in_head = true;
    r->goes_on = is_same_run && record.tick == tick && r->is_exact;
    r->later_runs += r->engine && !is_same_run;
    r->head = head;
}

/* An engine that goes on from the segment before has that show already. */
static bool needs_show(const struct replayer *r)
{
    return !(r->is_in_head && r->goes_on);
}

static void take_assets(struct replayer *r, struct record record)
{
    if (!needs_show(r))
        return;
    struct error error;
    r->assets.inherited = r->engine ? &engine_draft(r->engine)->assets : NULL;
    if (record.type == RECORD_FILE) {
        const char *path = reader_text(&record.body);
        struct buffer file = {0};
        buffer_bytes(&file, record.body.at, record.body.left);
        assets_add(&r->assets, path, &file, &error);
        buffer_free(&file);
    } else if (!store_load(r->store, record.body, &r->assets, &error)) {
        remark(r, "%s. Grey stands in for it; a segment needs the folder " STORE_FOLDER " beside it",
               error.text);
        r->damages++;
    }
}

static void put_on_stage(struct engine *engine, struct show *show)
{
    struct workshop *workshop = engine_plan(engine, show);
    engine_input(engine, &(struct input){INPUT_STAGE, .workshop = workshop}, NULL);
    workshop_destroy(workshop);
    show_release(show);
}

static void take_show(struct replayer *r, struct record record)
{
    if (!needs_show(r))
        return;
    struct error error;
    struct show *show = journal_read_show(record, &r->assets, &error);
    assets_free(&r->assets);
    if (!show)
        note_damage(r, error.text);
    else if (r->is_in_head || !r->engine)
        replace_engine(r, show, record.tick);
    else if (record.type == RECORD_STAGE)
        put_on_stage(r->engine, show);
    else
        engine_input(r->engine, &(struct input){INPUT_SHOW, .show = show}, NULL);
}

static enum restoration restore(struct engine *engine, struct record record)
{
    if (record.type == RECORD_SNAPSHOT)
        return engine_restore(engine, record.body);
    struct buffer sections = {0};
    enum restoration outcome = release_1_migrate(record.body, engine_show(engine), &sections)
                                   ? engine_restore(engine, reader_over(sections.data, sections.size))
                                   : NOT_RESTORED;
    buffer_free(&sections);
    return outcome;
}

static void take_snapshot(struct replayer *r, struct record record)
{
    bool is_needed = r->is_in_head && !r->goes_on;
    r->is_in_head = false;
    if (!is_needed)
        return;
    enum restoration outcome = r->is_untouched ? restore(r->engine, record) : NOT_RESTORED;
    r->is_untouched = false;
    r->has_same_physics = outcome == RESTORED && r->head.revision == ENGINE_REVISION;
    r->is_exact = outcome != NOT_RESTORED && engine_now(r->engine) == record.tick;
    if (!r->is_exact) {
        replace_engine(r, show_hold(engine_show(r->engine)), record.tick);
        note_damage(r, "its snapshot does not fit its show");
    } else if (outcome == RESTORED_IN_PART && r->partings == 0) {
        remark(r, "this release makes a part of its show differently, and that part starts afresh");
    }
}

static void take_hash(struct replayer *r, struct record record)
{
    if (!r->is_exact || r->only_tracks)
        return;
    r->is_exact = reader_u64(&record.body) == engine_hash(r->engine);
    r->matches += r->is_exact;
    if (r->is_exact)
        return;
    if (r->has_same_physics)
        remark(r, "the state first differs at tick %" PRId64 ", the first hash after the fault", record.tick);
    else if (r->partings == 0)
        remark(r,
               "the physics has changed since it was made: %" PRIu64
               " hashes match, and it parts by tick %" PRId64,
               r->matches, record.tick);
    r->mismatches += r->has_same_physics;
    r->partings += !r->has_same_physics;
}

static void take_input(struct replayer *r, struct record record)
{
    struct input input;
    struct fault recorded;
    struct fault fault;
    if (!journal_read_input(record, &input, &recorded)) {
        note_damage(r, "an input is malformed");
        return;
    }
    r->is_untouched = false;
    if (r->on_input)
        r->on_input(r->context, &input);
    engine_input(r->engine, &input, &fault);
}

static void take_record(struct replayer *r, struct record record)
{
    if (record.type == RECORD_TIME) {
        r->time = journal_read_time(record);
        r->knows_time = true;
    } else if (record.type == RECORD_HEAD) {
        take_head(r, record);
    } else if (record.type == RECORD_FILE || record.type == RECORD_ASSETS) {
        take_assets(r, record);
    } else if (record.type == RECORD_SHOW || record.type == RECORD_STAGE) {
        take_show(r, record);
    } else if (!r->engine) {
        struct error error;
        remark(r, "its show is lost, so the built-in one stands in");
        replace_engine(r, show_file_load(NULL, &error), record.tick);
        r->is_in_head = false;
        r->has_record = true;
    } else if (record.type == RECORD_SNAPSHOT || record.type == RECORD_RAW_STATE) {
        take_snapshot(r, record);
    } else if (record.type == RECORD_HASH) {
        take_hash(r, record);
    } else if (record.type == RECORD_PACKET || record.type == RECORD_CONTROL || record.type == RECORD_FAULT ||
               record.type == RECORD_HANG_UP || record.type == RECORD_STOP || record.type == RECORD_CLOCK) {
        take_input(r, record);
    }
}

/* Whether the record in hand waits for the engine to take more ticks. */
static bool is_ahead(struct replayer *r)
{
    /* A segment's first block opens with the time and its head, whichever tick the engine is at. */
    bool opens_segment = r->reader.bad_offset == SIGNATURE_BYTES;
    if (!r->engine || opens_segment || r->record.tick == engine_now(r->engine))
        return false;
    if (r->record.tick > engine_now(r->engine) && r->record.tick - engine_now(r->engine) <= MAX_LEAP_TICKS)
        return true;
    if (r->is_exact)
        note_damage(r, "the ticks do not follow on");
    engine_input(r->engine, &(struct input){INPUT_LEAP, .tick = r->record.tick}, NULL);
    return false;
}

bool replayer_step(struct replayer *r)
{
    while (find_record(r)) {
        if (is_ahead(r)) {
            engine_tick(r->engine);
            r->time.utc_us += US_PER_SECOND / TICKS_PER_SECOND;
            r->ticks++;
            return true;
        }
        r->has_record = false;
        take_record(r, r->record);
    }
    return false;
}

double replayer_progress(const struct replayer *r)
{
    return ((double)r->next_segment - 1 + (double)r->reader.offset / (double)(r->reader.size + 1)) /
           (double)r->segment_count;
}
