#include "server/record/replayer.h"

#include "proto/base/text.h"
#include "proto/os/file.h"
#include "server/driver/show_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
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
        struct buffer name = {0};
        buffer_printf(&name, "%s%s%s", path, count < 0 ? "" : "/", count < 0 ? "" : entries[i]->d_name);
        r->paths[i] = arena_adopt(&r->arena, buffer_text(&name));
        uint32_t version = version_of(r->paths[i]);
        newest = version > newest ? version : newest;
    }
    segment_list_free(entries, count);
    if (newest > RECORD_VERSION)
        return error_set(error, "%s has format version %u, from a later Scoot; this one reads %d", path,
                         newest, RECORD_VERSION);
    return newest > 0 || error_set(error, "%s is not a Scoot recording", path);
}

void replayer_free(struct replayer *r)
{
    if (r->engine)
        engine_destroy(r->engine);

    segment_reader_free(&r->reader);
    buffer_free(&r->segment);
    buffer_free(&r->files);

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
    fprintf(r->remarks, "%s: %s\n", r->paths[r->next_segment - 1], sentence.text);
}

static void note_damage(struct replayer *r, const char *what)
{
    remark(r, "damaged at byte %zu, after tick %" PRId64 ": %s", r->reader.bad_offset,
           r->engine ? r->engine->tick : 0, what);
    r->damages++;
    r->is_exact = r->is_in_head = false;
}

static bool load_next_segment(struct replayer *r)
{
    if (r->next_segment == r->segment_count)
        return false;
    struct error error;
    r->segment.size = 0;
    bool ok = file_read(r->paths[r->next_segment++], STREAM_MAX_BODY_BYTES, &r->segment, &error);
    r->reader = (struct segment_reader){r->segment.data, ok ? r->segment.size : 0, .block = r->reader.block};
    if (!ok)
        note_damage(r, error.text);
    else if (r->segment.size == 0)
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
    r->engine = engine_create(show, NULL, r->simd, &error);
    r->engines++;
    r->is_untouched = true;
    r->engine->only_tracks = r->only_tracks;
    r->engine->tick = tick;
}

static void take_head(struct replayer *r, struct record record)
{
    struct segment_head head = journal_read_head(record);
    bool is_same_run = r->engine && head.run == r->head.run;
    if (is_same_run && record.tick > r->engine->tick)
        remark(r, "%s: ticks %" PRId64 " to %" PRId64 " are missing before it",
               head.follows_loss ? "warning" : "damage", r->engine->tick, record.tick);
    else if (is_same_run && record.tick < r->engine->tick)
        remark(r, "damage: it goes back to tick %" PRId64 "; is it a copy of another segment?", record.tick);
    r->damages += is_same_run && record.tick != r->engine->tick && !head.follows_loss;
    if (head.signature != engine_signature() && !r->has_foreign_part)
        remark(r, "it was made by another revision of the engine: its inputs replay, but hashes are not "
                  "comparable");
    r->has_foreign_part |= head.signature != engine_signature();
    /* An engine that has followed the run so far goes on, and is so checked against the next segment too. */
    r->is_in_head = true;
    r->goes_on = is_same_run && record.tick == r->engine->tick &&
                 (r->is_exact || head.signature != engine_signature());
    r->later_runs += r->engine && !is_same_run;
    r->head = head;
}

static void take_show(struct replayer *r, struct record record)
{
    struct error error;
    struct show *show = r->is_in_head && r->goes_on ? NULL : journal_read_show(record, &r->files, &error);
    r->files.size = 0;
    if (!show && !(r->is_in_head && r->goes_on))
        note_damage(r, error.text);
    else if (show && (r->is_in_head || !r->engine))
        replace_engine(r, show, record.tick);
    else if (show)
        engine_input(r->engine, &(struct input){.kind = INPUT_SHOW, .show = show}, NULL);
}

static void take_snapshot(struct replayer *r, struct record record)
{
    bool is_needed = r->is_in_head && !r->goes_on;
    r->is_in_head = false;
    if (!is_needed)
        return;
    r->is_exact = r->head.signature == engine_signature();
    struct archive archive = {.in = record.body};
    archive.in.failed = !r->is_untouched;
    r->is_untouched = false;
    if (r->is_exact && !archive.in.failed)
        engine_archive(r->engine, &archive);
    if (r->is_exact && (archive.in.failed || archive.in.left > 0 || r->engine->tick != record.tick)) {
        engine_destroy(r->engine);
        r->engine = NULL;
        note_damage(r, "its snapshot does not fit its show");
    }
}

static void take_hash(struct replayer *r, struct record record)
{
    if (!r->is_exact || r->only_tracks)
        return;
    r->is_exact = reader_u64(&record.body) == engine_hash(r->engine);
    r->matches += r->is_exact;
    r->mismatches += !r->is_exact;
    if (!r->is_exact)
        remark(r, "the state first differs at tick %" PRId64 ", the first hash after the fault", record.tick);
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
    } else if (record.type == RECORD_FILE) {
        size_t mark = envelope_begin(&r->files, RECORD_FILE);
        buffer_bytes(&r->files, record.body.at, record.body.left);
        envelope_end(&r->files, mark);
    } else if (record.type == RECORD_SHOW) {
        take_show(r, record);
    } else if (!r->engine) {
        struct error error;
        remark(r, "its show is lost, so the built-in one stands in");
        replace_engine(r, show_file_load(NULL, &error), record.tick);
        r->is_in_head = false;
        r->has_record = true;
    } else if (record.type == RECORD_DESK && r->is_in_head && !r->goes_on) {
        journal_read_desk(record, r->engine);
    } else if (record.type == RECORD_SNAPSHOT) {
        take_snapshot(r, record);
    } else if (record.type == RECORD_HASH) {
        take_hash(r, record);
    } else if (record.type == RECORD_PACKET || record.type == RECORD_CONTROL || record.type == RECORD_FAULT ||
               record.type == RECORD_CLOCK) {
        take_input(r, record);
    }
}

/* Whether the record in hand waits for the engine to take more ticks. */
static bool is_ahead(struct replayer *r)
{
    /* A segment's first block opens with the time and its head, whichever tick the engine is at. */
    bool opens_segment = r->reader.bad_offset == SIGNATURE_BYTES;
    if (!r->engine || opens_segment || r->record.tick == r->engine->tick)
        return false;
    if (r->record.tick > r->engine->tick && r->record.tick - r->engine->tick <= MAX_LEAP_TICKS)
        return true;
    if (r->is_exact)
        note_damage(r, "the ticks do not follow on");
    /* Every sender is timed by the old ticks, so the tracking starts afresh. */
    tracker_free(&r->engine->tracker);
    tracker_init(&r->engine->tracker, r->engine->show);
    r->engine->tick = r->record.tick;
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
