#include "server/daemon/builder.h"

#include "server/world/workshop.h"

#include <malloc.h>

static void clear_away(uv_work_t *request)
{
    workshop_destroy(((struct builder *)request->data)->workshop);
    /* Each worker has a heap of its own, which would stay as large as the most that it ever built. */
    malloc_trim(0);
}

static void on_cleared(uv_work_t *request, int status)
{
    ((struct builder *)request->data)->workshop = NULL;
}

static void build(uv_work_t *request)
{
    struct builder *builder = request->data;
    while (!builder->is_closed && workshop_build_next(builder->workshop))
        continue;
}

static void on_built(uv_work_t *request, int status)
{
    struct builder *builder = request->data;
    /* A later draft that lacked nothing may have overtaken this one. */
    if (!builder->is_closed && engine_changes(builder->engine).stagings == builder->planned_at)
        builder->on_input(builder->context, &(struct input){INPUT_STAGE, .workshop = builder->workshop});
    uv_queue_work(builder->loop, request, clear_away, on_cleared);
}

void builder_poll(struct builder *builder)
{
    const struct engine *engine = builder->engine;
    if (builder->workshop || engine_draft(engine) == engine_show(engine))
        return;
    builder->workshop = engine_plan(engine, engine_draft(engine));
    builder->planned_at = engine_changes(engine).stagings;
    builder->work.data = builder;
    uv_queue_work(builder->loop, &builder->work, build, on_built);
}

void builder_close(struct builder *builder)
{
    builder->is_closed = true;
}
