#include "server/daemon/builder.h"

#include "proto/os/log.h"
#include "server/assets/typeset.h"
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

static void begin_building(struct builder *builder, const struct show *show)
{
    builder->workshop = engine_plan(builder->engine, show);
    uv_queue_work(builder->loop, &builder->work, build, on_built);
}

static void typeset(uv_work_t *request)
{
    struct builder *builder = request->data;
    const struct show *unset = builder->unset;
    builder->typeset = show_read(&(struct show_origin){NULL, unset->xml.data, unset->xml.size, typeset_load,
                                                       .inherited = &unset->assets},
                                 LAYER_SCHEMAS, &builder->refusal);
}

static void on_typeset(uv_work_t *request, int status)
{
    struct builder *builder = request->data;
    const struct engine *engine = builder->engine;
    bool is_wanted = !builder->is_closed && engine_changes(engine).stagings == builder->planned_at;
    if (is_wanted && builder->typeset) {
        begin_building(builder, builder->typeset);
    } else if (is_wanted && engine_draft(engine) == builder->unset) {
        log_error("a change was taken back: %s", builder->refusal.text);
        builder->refused_meaning = builder->unset->meaning;
        builder->on_input(builder->context,
                          &(struct input){INPUT_SHOW, .show = show_hold(engine_show(engine))});
    }
    show_release(builder->typeset);
    show_release(builder->unset);
    builder->unset = NULL;
}

void builder_poll(struct builder *builder)
{
    const struct engine *engine = builder->engine;
    const struct show *draft = engine_draft(engine);
    if (builder->workshop || builder->unset)
        return;
    /* A spare copy may have been kept before its words were set, and so be on stage without them. */
    if (draft == engine_show(engine) &&
        (show_is_typeset(draft) || draft->meaning == builder->refused_meaning))
        return;
    builder->planned_at = engine_changes(engine).stagings;
    builder->work.data = builder;
    if (show_is_typeset(draft)) {
        begin_building(builder, draft);
    } else {
        builder->unset = show_hold(draft);
        uv_queue_work(builder->loop, &builder->work, typeset, on_typeset);
    }
}

void builder_close(struct builder *builder)
{
    builder->is_closed = true;
}
