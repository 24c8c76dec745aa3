/* What a rehearsal watches for. */
#include "tools/rehearsal/rehearsal.h"

#include <inttypes.h>
#include <malloc.h>

/* Buffers grow to their largest packet at first, and each sender that is remembered has a table. */
enum { ALLOWED_GROWTH_BYTES = 2 << 20 };

const char *const CHECK_NAMES[CHECK_COUNT] = {
    "all values are finite", "objects stay on stage", "no node sticks", "enters match leaves",
    "memory is flat",        "no rules run away",     "no script stops"};

#define FAIL(r, check, ...) ((r)->failed = (check), error_set(&(r)->failure, __VA_ARGS__))

static bool is_finite(const float *values, size_t count)
{
    int faults = 0;
    for (size_t i = 0; values && i < count; i++)
        faults |= !(fabsf(values[i]) < INFINITY);
    return !faults;
}

static bool is_between(const float *values, size_t count, float max)
{
    int faults = 0;
    for (size_t i = 0; i < count; i++)
        faults |= values[i] < 0 || values[i] > max;
    return !faults;
}

static void check_layer(struct rehearsal *r, const struct layer_view *layer)
{
    struct rect stage = show_stage_rect(engine_show(r->engine));
    const struct points *objects = &layer->objects;
    if (!is_between(objects->x, objects->count, stage.width) ||
        !is_between(objects->y, objects->count, stage.height))
        FAIL(r, CHECK_ON_STAGE, "an object of the layer %s is off the stage", layer->name);
    for (size_t i = 0; i <= layer->batch_count; i++) {
        const struct points *points = i < layer->batch_count ? &layer->batches[i].points : objects;
        if (!is_finite(points->x, points->count) || !is_finite(points->y, points->count) ||
            !is_finite(points->level, points->count))
            FAIL(r, CHECK_FINITE, "the layer %s has a value that is not finite", layer->name);
    }
}

void checks_after_tick(struct rehearsal *r)
{
    const struct engine *engine = r->engine;
    const struct census census = engine_census(engine);
    const struct visitors *visitors = engine_visitors(engine);
    struct event_list events = engine_events(engine);
    for (const struct event *event = events.items; event < events.items + events.count; event++) {
        r->balance += event->subject ? 0 : (event->kind == EVENT_ENTER) - (event->kind == EVENT_LEAVE);
        r->openings += event->kind == EVENT_OPEN;
    }
    if (engine_runaway(engine)->tick >= 0)
        FAIL(r, CHECK_RULES, "an action of %s", engine_runaway(engine)->detail.text);
    struct script_view script;
    for (size_t i = 0; engine_script(engine, i, &script); i++)
        if (script.stop_is_news)
            FAIL(r, CHECK_SCRIPTS, "%s", script.problem);
    if (r->balance != (int64_t)visitors->count || census.entered - census.left != visitors->count)
        FAIL(r, CHECK_BALANCE,
             "%zu nodes are visible, but the events leave %" PRId64 " and the counts %" PRId64,
             visitors->count, r->balance, (int64_t)(census.entered - census.left));
    for (const struct visitor *v = visitors->items; v < visitors->items + visitors->count; v++)
        if (!isfinite(v->position_px.x + v->position_px.y + v->velocity_px_s.x + v->velocity_px_s.y))
            FAIL(r, CHECK_FINITE, "the node in slot %d is not finite", v->slot);

    /* A value that is lost stays lost, so once a second will find it. */
    if (engine_now(engine) % TICKS_PER_SECOND != 0 || engine_frame(engine).brightness == 0)
        return;
    struct layer_view layer;
    for (size_t i = 0; engine_layer(engine, i, &layer); i++)
        check_layer(r, &layer);
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT(bugprone-reserved-identifier)
#endif

static size_t allocated_bytes(void)
{
#ifdef __SANITIZE_ADDRESS__
    return __sanitizer_get_current_allocated_bytes();
#else
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

void checks_at_rest(struct rehearsal *r)
{
    const struct census census = engine_census(r->engine);
    if (census.visible + census.waiting > 0)
        FAIL(r, CHECK_NOT_STUCK, "%d nodes are still there, long after the room emptied",
             census.visible + census.waiting);

    r->latest_bytes =
        allocated_bytes() - r->journal.records.capacity - census.sender_count * census.sender_bytes;
    if (r->settled_bytes == 0)
        r->settled_bytes = r->latest_bytes;
    if (r->latest_bytes > r->settled_bytes + ALLOWED_GROWTH_BYTES)
        FAIL(r, CHECK_MEMORY, "memory has grown from %zu to %zu kB", r->settled_bytes / 1000,
             r->latest_bytes / 1000);
}
