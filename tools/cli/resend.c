/* `scoot replay --as original`: a recording's own packets, in their own time. */
#include "tools/cli/resend.h"
#include "proto/os/clock.h"
#include "server/record/replayer.h"
#include "tools/cli/outlet.h"
#include "tools/cli/progress.h"

/* Each sender gets a socket of its own, so that the daemon still tells them apart by port. */
struct resending {
    struct outlet *model;
    struct {
        struct address from;
        struct outlet outlet;
    } senders[MAX_SENDERS];
    size_t count;
    int64_t start_us;
    double speed;
    struct replayer replayer;
};

static uint16_t port_for(const struct resending *r, int inlet)
{
    const struct show *show = engine_show(r->replayer.engine);
    bool is_known = inlet > 0 && (size_t)inlet <= show->sources.count;
    int own = is_known ? show_source_at(show, (size_t)inlet - 1)->port : 0;
    return r->model->to.port ? r->model->to.port : own ? (uint16_t)own : DEFAULT_OSC_PORT;
}

static struct outlet *outlet_for(struct resending *r, const struct arrival *arrival)
{
    if (r->model->is_server)
        return r->model;
    struct address from = arrival->from;
    uint16_t port = port_for(r, arrival->inlet);
    for (size_t i = 0; i < r->count && i < MAX_SENDERS; i++)
        if (host_equal(r->senders[i].from.host, from.host) && r->senders[i].from.port == from.port &&
            r->senders[i].outlet.to.port == port)
            return &r->senders[i].outlet;
    size_t i = r->count++ % MAX_SENDERS;
    if (r->count > MAX_SENDERS)
        outlet_close(&r->senders[i].outlet);
    struct error error;
    r->senders[i].from = from;
    r->senders[i].outlet = *r->model;
    r->senders[i].outlet.to.port = port;
    r->senders[i].outlet.has_warned = r->count > 1;
    outlet_open(&r->senders[i].outlet, &error);
    return &r->senders[i].outlet;
}

static void wait_for(const struct resending *r, int64_t early_us)
{
    clock_sleep_until(r->start_us + (int64_t)((double)(tick_to_us(r->replayer.ticks) - early_us) / r->speed));
}

static void on_input(void *context, const struct input *input)
{
    struct resending *r = context;
    if (input->kind != INPUT_PACKET)
        return;
    wait_for(r, input->early_us);
    outlet_send(outlet_for(r, &input->packet), input->packet.format, input->packet.data, input->packet.size);
}

static bool is_addressable(struct outlet probe, struct error *error)
{
    probe.is_tcp = false;
    probe.to.port = DEFAULT_OSC_PORT;
    bool ok = outlet_open(&probe, error);
    outlet_close(&probe);
    return ok;
}

bool resend(const struct feed_flags *flags, struct outlet *model, double seconds,
            const volatile sig_atomic_t *must_stop, struct error *error)
{
    static struct resending r;
    r = (struct resending){model, .speed = flags->speed};
    struct progress progress = {0};
    int64_t first_us = clock_now_us();
    bool ok = model->is_server || is_addressable(*model, error);
    for (bool goes_on = ok; goes_on; replayer_free(&r.replayer)) {
        r.replayer = (struct replayer){SIMD_SCALAR, .only_tracks = true, stderr, on_input, &r};
        ok = replayer_open(&r.replayer, flags->log, error) &&
             replayer_seek(&r.replayer, flags->log_options.from, error);
        r.start_us = clock_now_us();
        while (
            (goes_on = ok && !*must_stop && (double)(clock_now_us() - first_us) < seconds * US_PER_SECOND) &&
            replayer_step(&r.replayer)) {
            progress_show(&progress, replayer_progress(&r.replayer), "%zu people",
                          engine_visitors(r.replayer.engine)->count);
            wait_for(&r, US_PER_SECOND / TICKS_PER_SECOND);
        }
        goes_on &= flags->loops && r.replayer.ticks > 0;
    }
    progress_end(&progress);
    for (size_t i = 0; i < r.count && i < MAX_SENDERS; i++)
        outlet_close(&r.senders[i].outlet);
    return ok;
}
