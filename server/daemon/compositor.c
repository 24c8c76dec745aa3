#include "server/daemon/compositor.h"

enum { GAP_TICKS = 4 };

static void set(uv_work_t *request)
{
    words_set(&((struct compositor *)request->data)->order);
}

static void on_set(uv_work_t *request, int status)
{
    struct compositor *compositor = request->data;
    engine_take_words(compositor->engine, &compositor->order);
    word_order_free(&compositor->order);
}

void compositor_poll(struct compositor *compositor)
{
    if (compositor->order.list.size > 0 || engine_now(compositor->engine) < compositor->next_tick)
        return;
    engine_order_words(compositor->engine, &compositor->order);
    if (compositor->order.list.size == 0)
        return;
    compositor->next_tick = engine_now(compositor->engine) + GAP_TICKS;
    compositor->work.data = compositor;
    uv_queue_work(compositor->loop, &compositor->work, set, on_set);
}
