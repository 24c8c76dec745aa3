#include "server/record/recorder.h"

#include "proto/os/clock.h"
#include "proto/os/process.h"
#include "server/record/shelf.h"

#include <stdlib.h>
#include <sys/queue.h>
#include <time.h>

enum {
    MAX_BLOCK_BYTES = 4 << 20,
    MAX_QUEUED_BYTES = 32 << 20, /* beside one block of any size */
    MAX_SEGMENT_BYTES = 64 << 20,
    MAX_QUEUED_BLOCKS = 300, /* which may hold assets that nothing else needs any more */
    SLOW_BLOCKS = 10,
    DELETION_TOLD_US = 60000000,
    RETRY_TICKS = 5 * TICKS_PER_SECOND,
    STOP_PATIENCE_S = 3,
};

struct recorded_block {
    struct journal journal;
    bool begins_segment;
    int64_t local_s;
    STAILQ_ENTRY(recorded_block) link;
};

struct recorder {
    /* The caller's. */
    struct journal journal;
    struct wall_time now;
    uint64_t run, segment_limit_bytes;
    int64_t segment_ticks, segment_began;
    bool is_losing;

    /* The writer's. */
    pthread_t thread;
    struct shelf shelf;

    /* Shared, under the lock. */
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    STAILQ_HEAD(, recorded_block) queue;
    size_t queued_blocks, queued_bytes; /* with the one being written, but not the start of a segment */
    uint64_t segment_bytes, head_bytes;
    uint64_t deletions;
    int64_t deleted_us;
    bool must_stop, has_failed;
    struct recorder_status status;
};

static void write_block(struct recorder *recorder, const struct recorded_block *block)
{
    struct shelf *shelf = &recorder->shelf;
    struct error problem = {""};
    bool is_wanted = block->begins_segment || shelf->fd >= 0;
    bool ok = is_wanted && (!block->begins_segment || shelf_begin(shelf, block->local_s, &problem)) &&
              shelf_append(shelf, &block->journal, &problem);

    pthread_mutex_lock(&recorder->lock);
    recorder->queued_blocks--;
    recorder->queued_bytes -= block->begins_segment ? 0 : block->journal.records.size;
    recorder->segment_bytes = shelf->segment_bytes;
    if (block->begins_segment)
        recorder->head_bytes = shelf->segment_bytes;
    uint64_t deletions = shelf->deletions + shelf->annex.deletions;
    if (deletions > recorder->deletions)
        recorder->deleted_us = clock_now_us();
    recorder->deletions = deletions;
    recorder->status.bytes = shelf->older_bytes + shelf->segment_bytes;
    recorder->status.asset_bytes = shelf->annex.bytes;
    recorder->status.lacks_room_for_assets = shelf->annex.is_too_small;
    if (is_wanted) {
        recorder->has_failed = !ok;
        recorder->status.problem = problem;
    }
    pthread_mutex_unlock(&recorder->lock);
}

static void *write_blocks(void *context)
{
    struct recorder *recorder = context;
    for (;;) {
        pthread_mutex_lock(&recorder->lock);
        while (STAILQ_EMPTY(&recorder->queue) && !recorder->must_stop)
            pthread_cond_wait(&recorder->has_work, &recorder->lock);
        struct recorded_block *block = STAILQ_FIRST(&recorder->queue);
        if (block)
            STAILQ_REMOVE_HEAD(&recorder->queue, link);
        pthread_mutex_unlock(&recorder->lock);
        if (!block)
            return NULL;
        write_block(recorder, block);
        journal_free(&block->journal);
        free(block);
    }
}

/* Hands over what has gathered, and starts the next block with the time. */
static void hand_over(struct recorder *recorder, const struct engine *engine, bool begins_segment)
{
    assets_share(&recorder->journal.assets, &engine_show(engine)->assets);
    assets_share(&recorder->journal.assets, &engine_draft(engine)->assets);
    pthread_mutex_lock(&recorder->lock);
    recorder->is_losing |=
        recorder->queued_bytes > MAX_QUEUED_BYTES || recorder->queued_blocks > MAX_QUEUED_BLOCKS;
    if (!recorder->is_losing) {
        struct recorded_block *block = memory_zeroed(1, sizeof *block);
        *block = (struct recorded_block){recorder->journal, begins_segment,
                                         recorder->now.utc_us / US_PER_SECOND + recorder->now.offset_s};
        recorder->journal = (struct journal){0};
        recorder->queued_blocks++;
        recorder->queued_bytes += begins_segment ? 0 : block->journal.records.size;
        STAILQ_INSERT_TAIL(&recorder->queue, block, link);
        pthread_cond_signal(&recorder->has_work);
    }
    pthread_mutex_unlock(&recorder->lock);
    journal_free(&recorder->journal);
    journal_write_time(&recorder->journal, engine_now(engine), recorder->now);
}

static void begin_segment(struct recorder *recorder, const struct engine *engine, bool follows_loss)
{
    recorder->is_losing = false;
    recorder->segment_began = engine_now(engine);
    journal_write_head(&recorder->journal, engine_now(engine),
                       (struct segment_head){ENGINE_REVISION, recorder->run, follows_loss});
    journal_write_state(&recorder->journal, engine);
    hand_over(recorder, engine, true);
}

struct recorder *recorder_start(const char *folder, const struct show_record *settings,
                                const struct engine *engine, struct wall_time now)
{
    struct recorder *recorder = memory_zeroed(1, sizeof *recorder);
    uint64_t max_bytes = (uint64_t)((double)settings->size_mb * 1e6);
    recorder->shelf = shelf_make(folder, max_bytes, (uint64_t)((double)settings->assets_mb * 1e6));
    recorder->status.folder = recorder->shelf.folder;
    recorder->segment_limit_bytes = max_bytes / 4 < MAX_SEGMENT_BYTES ? max_bytes / 4 : MAX_SEGMENT_BYTES;
    recorder->segment_ticks = seconds_to_ticks(settings->segment_s);
    recorder->now = now;
    recorder->run = (uint64_t)now.utc_us;
    STAILQ_INIT(&recorder->queue);
    pthread_mutex_init(&recorder->lock, NULL);
    pthread_cond_init(&recorder->has_work, NULL);
    recorder->thread = thread_start(write_blocks, recorder);

    journal_write_time(&recorder->journal, engine_now(engine), now);
    begin_segment(recorder, engine, false);
    return recorder;
}

void recorder_stop(struct recorder *recorder, const struct engine *engine)
{
    journal_write_time(&recorder->journal, engine_now(engine), recorder->now);
    hand_over(recorder, engine, false);
    pthread_mutex_lock(&recorder->lock);
    recorder->must_stop = true;
    pthread_cond_signal(&recorder->has_work);
    pthread_mutex_unlock(&recorder->lock);

    /* A writer that is stuck keeps its memory until the process ends. */
    if (pthread_timedjoin_np(recorder->thread, NULL,
                             &(struct timespec){.tv_sec = time(NULL) + 1 + STOP_PATIENCE_S}) != 0)
        return;
    shelf_free(&recorder->shelf);
    journal_free(&recorder->journal);
    free(recorder);
}

void recorder_input(struct recorder *recorder, const struct engine *engine, const struct input *input)
{
    journal_write_input(&recorder->journal, engine_now(engine), input);
    if (recorder->journal.records.size > MAX_BLOCK_BYTES)
        hand_over(recorder, engine, false);
}

void recorder_tick(struct recorder *recorder, const struct engine *engine, struct wall_time now)
{
    recorder->now = now;
    journal_write_stops(&recorder->journal, engine);
    if (engine_now(engine) % TICKS_PER_SECOND != 0)
        return;
    pthread_mutex_lock(&recorder->lock);
    /* A snapshot is large, so no second one joins a queue that has not moved. */
    bool is_idle = recorder->queued_blocks == 0;
    bool is_broken = recorder->has_failed || recorder->is_losing;
    /* However large a snapshot is, the segments must not be all snapshots. */
    bool is_full = recorder->segment_bytes > recorder->segment_limit_bytes &&
                   recorder->segment_bytes > 2 * recorder->head_bytes;
    pthread_mutex_unlock(&recorder->lock);

    journal_write_hash(&recorder->journal, engine);
    hand_over(recorder, engine, false);
    int64_t age = engine_now(engine) - recorder->segment_began;
    if (is_idle && (is_broken ? age >= RETRY_TICKS : is_full || age >= recorder->segment_ticks))
        begin_segment(recorder, engine, is_broken);
}

struct recorder_status recorder_status(struct recorder *recorder)
{
    pthread_mutex_lock(&recorder->lock);
    struct recorder_status status = recorder->status;
    if (!recorder->has_failed && (recorder->is_losing || recorder->queued_blocks > SLOW_BLOCKS))
        error_set(&status.problem, "the disk is too slow to keep up, in %s", status.folder);
    status.was_deleted = recorder->deletions > 0 && clock_now_us() - recorder->deleted_us < DELETION_TOLD_US;
    pthread_mutex_unlock(&recorder->lock);
    return status;
}
