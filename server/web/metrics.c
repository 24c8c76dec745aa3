/* /metrics, in Prometheus's text format. */
#include "server/web/status.h"

#include <string.h>

static void declare(struct buffer *out, const char *name, const char *help)
{
    buffer_printf(out, "# HELP scoot_%s %s\n# TYPE scoot_%s %s\n", name, help, name,
                  strstr(name, "_total") ? "counter" : "gauge");
}

static void write_label(struct buffer *out, const char *label, const char *value)
{
    buffer_printf(out, "%s=\"", label);
    for (; *value; value++)
        buffer_printf(out, *value == '"' || *value == '\\' ? "\\%c" : "%c", *value);
    buffer_u8(out, '"');
}

static void write_labelled(struct buffer *out, const char *name, const char *label, const char *value,
                           double number)
{
    buffer_printf(out, "scoot_%s{", name);
    write_label(out, label, value);
    buffer_printf(out, "} %.15g\n", number);
}

/* Senders come and go on ever new ports, so they are summed by their name, which lasts. */
static void write_sources(const struct engine *engine, struct buffer *out)
{
    struct sender_view senders[MAX_SENDERS];
    size_t count = engine_census(engine).sender_count;
    for (size_t i = 0; i < count; i++)
        senders[i] = engine_sender(engine, i, 0);
    declare(out, "source_packets_per_second", "Packets in the last second.");
    for (size_t i = 0; i < count; i++) {
        uint64_t rate = 0;
        bool is_first = true;
        for (size_t j = 0; j < count; j++) {
            bool is_same = strcmp(senders[i].label, senders[j].label) == 0;
            rate += is_same ? senders[j].rate_hz : 0;
            is_first &= !(is_same && j < i);
        }
        if (is_first)
            write_labelled(out, "source_packets_per_second", "source", senders[i].label, (double)rate);
    }
}

static void write_scripts(const struct engine *engine, struct buffer *out)
{
    static const char *const metrics[][2] = {
        {"script_tick_seconds", "What a tick of it has lately cost."},
        {"script_memory_bytes", "With garbage that is still to be collected."},
        {"script_stops", "How often it has stopped in a row."}};
    struct script_view script;
    for (size_t metric = 0; metric < COUNT_OF(metrics); metric++) {
        declare(out, metrics[metric][0], metrics[metric][1]);
        for (size_t i = 0; engine_script(engine, i, &script); i++) {
            const double values[] = {(double)script.tick_us / US_PER_SECOND, (double)script.bytes,
                                     script.stops};
            struct error name;
            error_set(&name, "%s/%s", script.scene, script.name);
            write_labelled(out, metrics[metric][0], "script", name.text, values[metric]);
        }
    }
}

static void write_projector(const struct projector_view *projector, const char *name, const char *label,
                            const char *value, double number, struct buffer *out)
{
    buffer_printf(out, "scoot_%s{", name);
    write_label(out, "projector", projector->name);
    buffer_printf(out, ",%s=\"%s\"} %.15g\n", label, value, number);
}

static void write_projectors(const struct projectors *all, struct buffer *out)
{
    struct projector_view views[MAX_PROJECTORS];
    struct projector_view *end = views;
    for (size_t i = 0; i < all->count; i++)
        *end++ = projectors_view(all, i);
    declare(out, "projector_power", "1 for the state that a projector is in.");
    for (const struct projector_view *p = views; p < end; p++)
        write_projector(p, "projector_power", "state", PJLINK_POWER_NAMES[p->state.power], 1, out);
    declare(out, "projector_lamp_hours", "As the projector counts them.");
    for (const struct projector_view *p = views; p < end; p++)
        for (size_t i = 0; i < p->state.lamp_count; i++)
            write_projector(p, "projector_lamp_hours", "lamp", (char[]){(char)('1' + i), 0},
                            p->state.lamp_hours[i], out);
    declare(out, "projector_warning", "1 for a warning of the projector's own, and 2 for an error.");
    for (const struct projector_view *p = views; p < end; p++)
        for (size_t i = 0; i < PJLINK_PARTS; i++)
            write_projector(p, "projector_warning", "part", PJLINK_PART_NAMES[i], p->state.troubles[i], out);
}

void metrics_write(const struct daemon *daemon, struct buffer *out)
{
    const struct engine *engine = daemon->engine;
    const struct census census = engine_census(engine);
    struct health health;
    daemon_assess(daemon, &health);
    const struct {
        const char *name, *help;
        double value;
    } plain[] = {
        {"healthy", "1 if there is no reason for concern.", health.reasons.count == 0},
        {"open", "1 within opening hours.", engine_desk(engine).is_open},
        {"visitors", "Visible nodes.", (double)engine_visitors(engine)->count},
        {"visits_today", "Real people, as the ledger has them.", (double)clerk_visits_today(&daemon->clerk)},
        {"entered_total", "Visitors who have entered.", (double)census.entered},
        {"left_total", "Visitors who have left.", (double)census.left},
        {"overflow_total", "People who found every node taken.", (double)census.overflow},
        {"packets_total", "Packets from trackers.", (double)census.packets},
        {"ignored_total", "Packets in no known dialect.", (double)census.ignored},
        {"renderers", "Connected renderers.", (double)daemon->renderers.count},
        {"ticks_total", "Ticks taken.", (double)engine_now(engine)},
        {"dropped_ticks_total", "Ticks dropped after stalls.", (double)daemon->ticker.pacer.dropped},
        {"tick_seconds", "The mean cost of a tick.", (double)daemon->ticker.cost_us / 1e6},
        {"tick_lateness_p99_seconds", "Of the last ten seconds' ticks.",
         (double)ticker_lateness_p99_us(&daemon->ticker) / 1e6},
    };
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        declare(out, plain[i].name, plain[i].help);
        buffer_printf(out, "scoot_%s %.15g\n", plain[i].name, plain[i].value);
    }
    declare(out, "rejected_total", "Packets refused.");
    for (enum fault_kind kind = 0; kind < FAULT_KIND_COUNT; kind++)
        write_labelled(out, "rejected_total", "reason", fault_name(kind),
                       (double)census.rejected_by_kind[kind]);
    declare(out, "scene", "1 for the scene on stage.");
    write_labelled(out, "scene", "scene", engine_desk(engine).scene, 1);
    declare(out, "zone_visitors", "Visitors in a zone.");
    for (size_t i = 0; i < engine_show(engine)->zones.count; i++)
        write_labelled(out, "zone_visitors", "zone", show_zone_at(engine_show(engine), i)->name,
                       engine_zone_count(engine, i));
    write_sources(engine, out);
    write_scripts(daemon->engine, out);
    write_projectors(&daemon->projectors, out);
}
