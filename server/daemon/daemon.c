#include "server/daemon/daemon.h"

#include "proto/os/clock.h"
#include "server/driver/script_news.h"
#include "server/world/layer.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { RECENT_DROP_S = 5, PROJECTOR_TICKS = TICKS_PER_SECOND / 4 };

bool daemon_is_loopback_only(const struct daemon *daemon)
{
    return !daemon->config.listen.address.is_set || host_is_loopback(daemon->config.listen.address.host);
}

void daemon_assess(const struct daemon *daemon, struct health *health)
{
    int64_t last_drop_us = daemon->ticker.last_drop_us;
    struct surroundings surroundings = {
        .osc_port = daemon->ports[PORT_OSC].number,
        .xml_port = daemon->ports[PORT_XML].number,
        .is_loopback_only = daemon_is_loopback_only(daemon),
        .absent_host = {!port_can_use(daemon->config.listen.address), daemon->config.listen.address.host},
        .keeping = keeper_status(daemon->keeper),
        .links = daemon->links,
        .sensors = &daemon->sensors,
        .renderers = &daemon->renderers,
        .ledger_problem = daemon->clerk.problem,
        .ledger_damage = daemon->clerk.ledger.damage,
        .lights = &daemon->lights,
        .projectors = &daemon->projectors,
        .spares_equipment = daemon->config.spares_equipment,
        .is_supervised = heartbeat_is_awaited(),
        .is_dropping_ticks =
            last_drop_us > 0 && clock_now_us() - last_drop_us < RECENT_DROP_S * US_PER_SECOND,
    };
    if (daemon->memo)
        surroundings.memo_problem = memo_problem(daemon->memo);
    if (daemon->recorder)
        surroundings.recording = recorder_status(daemon->recorder);
    health_assess(health, daemon->engine, &surroundings);
}

static bool deliver(struct daemon *daemon, struct input *input, struct fault *fault)
{
    int64_t now_us = clock_now_us();
    int64_t early_us = pacer_deadline_us(&daemon->ticker.pacer) - now_us;
    struct show *before = show_hold(engine_draft(daemon->engine));
    input->early_us = early_us > 0 ? early_us : 0;
    if (daemon->recorder)
        recorder_input(daemon->recorder, daemon->engine, input);
    bool ok = engine_input(daemon->engine, input, fault);
    const struct show *after = engine_draft(daemon->engine);
    if (after != before || (!ok && fault->kind == FAULT_BAD_CONTROL))
        damper_note_edit(&daemon->damper, now_us, clock_now_us());
    if (after->meaning != before->meaning && input->kind != INPUT_SHOW) {
        undo_note_edit(&daemon->undo, before, &input->packet, now_us);
        keeper_note_edit(daemon->keeper);
    }
    show_release(before);
    return ok;
}

bool daemon_undo(struct daemon *daemon)
{
    damper_flush(&daemon->damper);
    struct show *earlier = undo_take(&daemon->undo);
    if (!earlier)
        return false;
    /* Its files may have changed since. */
    struct show *renewed = show_read(&(struct show_origin){NULL, earlier->xml.data, earlier->xml.size,
                                                           .inherited = &keeper_saved(daemon->keeper)->assets,
                                                           .before = earlier},
                                     LAYER_SCHEMAS, &(struct error){""});
    show_release(renewed ? earlier : NULL);
    return deliver(daemon, &(struct input){INPUT_SHOW, .show = renewed ? renewed : earlier},
                   &(struct fault){0});
}

/* No edit can be taken back past a change in the file's text, since that would take back the file's too. */
static void take_from_file(void *context, struct input *input)
{
    struct daemon *daemon = context;
    if (!buffer_equal(&input->show->xml, &engine_draft(daemon->engine)->xml))
        undo_free(&daemon->undo);
    daemon_take(context, input);
}

void daemon_take_now(void *context, struct input *input)
{
    struct daemon *daemon = context;
    struct fault fault;
    if (!deliver(daemon, input, &fault))
        log_throttled(&daemon->refusals[fault.kind], LOG_LEVEL_WARNING, "refused input from %s: %s",
                      address_to_text(input->packet.from).text, fault.cause.text);
}

bool daemon_input(struct daemon *daemon, struct input *input, struct fault *fault)
{
    damper_flush(&daemon->damper);
    return deliver(daemon, input, fault);
}

void daemon_take(void *context, struct input *input)
{
    struct daemon *daemon = context;
    if (!sensors_hear(&daemon->sensors, input))
        damper_take(&daemon->damper, input, clock_now_us());
}

static void tell_time(struct daemon *daemon, struct wall_time now)
{
    int minute = wall_time_minute(now);
    if (minute != engine_desk(daemon->engine).local_minute)
        daemon_take(daemon, &(struct input){.kind = INPUT_CLOCK, .local_minute = minute});
}

static void renew_links(struct daemon *daemon)
{
    const struct engine *engine = daemon->engine;
    if (daemon->links_show != engine_changes(engine).stagings &&
        !links_match(daemon->links, engine_show(engine))) {
        links_close(daemon->links, engine, engine_show(engine));
        daemon->links = links_open(engine_show(engine), daemon->config.listen.address, &daemon->loop,
                                   daemon->intake, &daemon->websockets);
    }
    if (daemon->links_show != engine_changes(engine).stagings)
        sensors_follow(&daemon->sensors, engine_show(engine));
    daemon->links_show = engine_changes(engine).stagings;
}

static void review_health(struct daemon *daemon)
{
    struct health health;
    daemon_assess(daemon, &health);
    bool is_settled = verdict_review(&daemon->verdict, &health);
    if (!hook_poll(&daemon->hook, daemon->verdict.is_unwell) || !is_settled)
        return;
    struct buffer reasons = {0};
    for (size_t i = 0; i < health.reasons.count; i++)
        buffer_printf(&reasons, "%s%s", i ? "\n" : "", health.reasons.items[i].text);
    hook_run(&daemon->hook, engine_show(daemon->engine)->hook.command, buffer_text(&reasons),
             daemon->config.show_path, &daemon->loop);
    buffer_free(&reasons);
}

static void work_equipment(struct daemon *daemon, struct wall_time now)
{
    lights_send(&daemon->lights, daemon->engine, &daemon->loop, clock_now_us());
    if (engine_now(daemon->engine) % PROJECTOR_TICKS == 0)
        projectors_poll(&daemon->projectors, daemon->engine, now.utc_us / US_PER_SECOND);
}

static void keep_watch(struct daemon *daemon)
{
    struct error summary;
    script_news_log(daemon->engine);
    heartbeat_beat(&daemon->heartbeat);
    history_tick(&daemon->history, daemon->engine);
    if (clerk_tick(&daemon->clerk, daemon->engine, daemon->verdict.is_unwell, &summary))
        log_info("%s", summary.text);
    if (engine_now(daemon->engine) % TICKS_PER_SECOND == 0)
        review_health(daemon);
}

static void on_tick(void *context)
{
    struct daemon *daemon = context;
    struct wall_time now = wall_time_now();
    tell_time(daemon, now);
    engine_tick(daemon->engine);
    if (daemon->recorder)
        recorder_tick(daemon->recorder, daemon->engine, now);

    struct frame frame = engine_frame(daemon->engine);
    frame.step_us = daemon->ticker.cost_us;
    renderers_publish(&daemon->renderers, &frame, engine_show(daemon->engine)->audio.screen);
    renew_links(daemon);
    links_tick(daemon->links, daemon->engine);
    sensors_poll(&daemon->sensors);
    keep_watch(daemon);
    if (!daemon->config.spares_equipment)
        work_equipment(daemon, now);
    daemon->after_tick(daemon->after_tick_context);
    damper_poll(&daemon->damper, clock_now_us());
    builder_poll(&daemon->builder);
    compositor_poll(&daemon->compositor);
    keeper_poll(daemon->keeper);
    memo_poll(daemon->memo);
}

static void on_signal(uv_signal_t *signal, int number)
{
    if (number == SIGHUP)
        keeper_reload(((struct daemon *)signal->data)->keeper, false);
    else
        uv_stop(signal->loop);
}

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static void do_nothing(uv_work_t *request)
{
}

/* They start with the first work, and inherit this mask. Otherwise a second signal could reach one of them
 * while the daemon is tidying up, and end it there. */
static void start_workers(struct daemon *daemon)
{
    static uv_work_t first;
    sigset_t ours;
    sigset_t before;
    sigemptyset(&ours);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&ours, SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &ours, &before);
    uv_queue_work(&daemon->loop, &first, do_nothing, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static bool bind_ports(struct daemon *daemon, struct error *error)
{
    const struct show_listen *listen = &daemon->config.listen;
    if (!daemon->config.has_run_before && !port_can_use(listen->address))
        return error_set(error, "cannot listen on %s, which is not an address of this machine",
                         host_to_text(listen->address.host).text);
    return port_bind(&daemon->ports[PORT_OSC], "OSC", listen->address, listen->osc_port, true, error) &&
           port_bind(&daemon->ports[PORT_XML], "XML", listen->address, listen->xml_port, true, error) &&
           port_bind(&daemon->ports[PORT_STREAM], "stream", listen->address, listen->stream_port, false,
                     error) &&
           port_bind(&daemon->ports[PORT_HTTP], "HTTP", listen->address, listen->http_port, false, error);
}

bool daemon_open(struct daemon *daemon, struct engine *engine, const struct daemon_config *config,
                 struct error *error)
{
    *daemon = (struct daemon){.engine = engine,
                              .config = *config,
                              .damper = {engine, daemon_take_now, daemon},
                              .started_us = wall_time_now().utc_us};
    if (uv_loop_init(&daemon->loop) != 0)
        abort();
    start_workers(daemon);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(&daemon->loop, &daemon->signals[i]);
        uv_signal_start(&daemon->signals[i], on_signal, SIGNALS[i]);
        daemon->signals[i].data = daemon;
    }
    daemon->keeper =
        keeper_create(&daemon->loop, daemon->config.show_path, daemon->engine, take_from_file, daemon);
    daemon->intake = intake_create(&daemon->loop, daemon_take, daemon);
    if (!bind_ports(daemon, error))
        return false;
    intake_listen(daemon->intake, &daemon->ports[PORT_OSC], PACKET_OSC, 0);
    intake_listen(daemon->intake, &daemon->ports[PORT_XML], PACKET_XML, 0);
    daemon->links = links_open(engine_show(daemon->engine), daemon->config.listen.address, &daemon->loop,
                               daemon->intake, &daemon->websockets);
    if (daemon->links->problem.text[0] && !daemon->config.has_run_before)
        return error_set(error, "%s", daemon->links->problem.text);
    daemon->sensors = (struct sensors){&daemon->loop, daemon->intake, daemon->config.show_path};
    sensors_follow(&daemon->sensors, engine_show(daemon->engine));
    renderers_open(&daemon->renderers, &daemon->loop, &daemon->ports[PORT_STREAM], daemon_take, daemon);
    return true;
}

static bool start(struct daemon *daemon, struct error *error)
{
    /* Only now, so that a second daemon that finds the ports taken leaves the first one's files alone. */
    keeper_start(daemon->keeper, &daemon->config.refusal);
    daemon->memo = memo_open(&daemon->loop, daemon->config.show_path, daemon->engine, daemon->keeper,
                             daemon_take, daemon);
    if (daemon->config.remark.text[0])
        keeper_remark(daemon->keeper, daemon->config.remark.text);
    daemon->builder = (struct builder){&daemon->loop, daemon->engine, daemon_take, daemon};
    daemon->compositor = (struct compositor){&daemon->loop, daemon->engine};
    daemon->projectors = (struct projectors){daemon->config.show_path, daemon_take, daemon};
    lights_init(&daemon->lights, daemon->config.show_path);
    clerk_open(&daemon->clerk, &daemon->loop, daemon->config.show_path);
    if (daemon->config.record_folder)
        daemon->recorder = recorder_start(daemon->config.record_folder, &engine_show(daemon->engine)->record,
                                          daemon->engine, wall_time_now());
    return ticker_start(&daemon->ticker, &daemon->loop, on_tick, daemon, error);
}

static void announce(const struct daemon *daemon)
{
    const struct port *ports = daemon->ports;
    if (daemon_is_loopback_only(daemon))
        log_info("listening on this machine only; to let other machines in, use --bind 0.0.0.0 or put "
                 "<listen address=\"0.0.0.0\"/> in the show");
    else
        log_info("listening on %s, open to other machines",
                 host_to_text(daemon->config.listen.address.host).text);
    if (daemon->recorder)
        log_info("recording in %s", daemon->config.record_folder);
    printf("ready osc=%u xml=%u stream=%u http=%u\n", ports[PORT_OSC].number, ports[PORT_XML].number,
           ports[PORT_STREAM].number, ports[PORT_HTTP].number);
    fflush(stdout);
}

bool daemon_run(struct daemon *daemon, void (*after_tick)(void *context), void *context, struct error *error)
{
    daemon->after_tick = after_tick;
    daemon->after_tick_context = context;
    if (!start(daemon, error))
        return false;
    announce(daemon);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);
    log_info("stopping");
    return true;
}

void daemon_close(struct daemon *daemon)
{
    sensors_close(&daemon->sensors);
    /* A second signal during the tidying must not change the exit status. */
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
    for (size_t i = 0; i < COUNT_OF(daemon->signals); i++)
        uv_close((uv_handle_t *)&daemon->signals[i], NULL);
    for (size_t i = 0; i < PORT_COUNT; i++)
        port_close(&daemon->ports[i]);
    if (daemon->links)
        links_close(daemon->links, daemon->engine, NULL);
    intake_destroy(daemon->intake);
    projectors_close(&daemon->projectors);
    lights_close(&daemon->lights);
    damper_flush(&daemon->damper);
    ticker_stop(&daemon->ticker);
    keeper_close(daemon->keeper);
    builder_close(&daemon->builder);
    hook_close(&daemon->hook);
    clerk_end_stays(&daemon->clerk, daemon->engine);
    if (daemon->recorder)
        recorder_stop(daemon->recorder, daemon->engine);
    websockets_close(&daemon->websockets);
    if (daemon->renderers.encoder)
        renderers_close(&daemon->renderers);
    uv_run(&daemon->loop, UV_RUN_DEFAULT);
}

void daemon_free(struct daemon *daemon)
{
    if (daemon->memo)
        memo_close(daemon->memo);
    clerk_close(&daemon->clerk);
    undo_free(&daemon->undo);
    damper_free(&daemon->damper);
    keeper_destroy(daemon->keeper);
    websockets_free(&daemon->websockets);
    int status = uv_loop_close(&daemon->loop);
    assert(status == 0);
}
