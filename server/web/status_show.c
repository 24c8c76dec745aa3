/* The part of the status that is about variables, rules, scripts, lights and projectors. */
#include "server/web/status.h"

#include "server/show/trigger.h"

static json_t *variables_json(const struct show *show)
{
    json_t *object = json_object();
    for (size_t i = 0; i < show->variables.count; i++) {
        const struct show_variable *variable = (const struct show_variable *)show->variables.items[i];
        json_object_set_new(object, variable->name, json_string(variable->value));
    }
    return object;
}

json_t *triggers_json(const struct engine *engine)
{
    struct buffer names = show_triggers(engine_show(engine));
    json_t *list = json_array();
    for (struct reader in = reader_over(names.data, names.size); in.left > 0;)
        json_array_append_new(list, json_string(reader_text(&in)));
    buffer_free(&names);
    return list;
}

static json_t *scripts_json(const struct engine *engine)
{
    json_t *list = json_array();
    struct script_view view;
    for (size_t i = 0; engine_script(engine, i, &view); i++)
        json_array_append_new(list,
                              json_pack("{ss ss ss ss so so si ss}", "scene", view.scene, "name", view.name,
                                        "file", view.file, "state",
                                        view.is_stopped    ? "stopped"
                                        : view.is_on_stage ? "running"
                                                           : "off stage",
                                        "ms", thousandths(view.tick_us / 1000), "bytes", whole(view.bytes),
                                        "stops", (int)view.stops, "problem", view.problem));
    return list;
}

static json_t *rules_json(const struct engine *engine)
{
    json_t *list = json_array();
    for (size_t i = 0; i < engine_show(engine)->rules.count; i++) {
        const struct show_rule *rule = show_rule_at(engine_show(engine), i);
        struct rule_view view = engine_rule(engine, i);
        json_array_append_new(
            list,
            json_pack("{ss si so so sb}", "name", rule_label(rule).text, "line", rule->element.line, "fired",
                      whole(view.times), "ago_s",
                      view.times ? whole((uint64_t)(engine_now(engine) - view.last_tick) / TICKS_PER_SECOND)
                                 : json_null(),
                      "waiting", view.is_waiting));
    }
    return list;
}

static json_t *lights_json(const struct daemon *daemon)
{
    const struct list *lights = &engine_show(daemon->engine)->lights;
    json_t *list = json_array();
    for (size_t i = 0; i < lights->count; i++) {
        const struct show_light *light = (const struct show_light *)lights->items[i];
        const struct universe *u = daemon->lights.first;
        while (u && !dmx_route_equal(&u->route, &light->route))
            u = u->next;
        json_array_append_new(list, json_pack("{ss ss si si so so sb}", "name", light->name, "to", light->to,
                                              "universe", light->universe, "channel", light->channel, "color",
                                              json_sprintf("#%06x", color_pack(light->color) >> 8), "level",
                                              thousandths(light->level), "sending",
                                              u && u->sent > 0 && !datagrams_problem(&u->out)));
    }
    return list;
}

static json_t *projector_json(struct projector_view projector)
{
    const struct pjlink_state *state = &projector.state;
    json_t *hours = json_array();
    json_t *warnings = json_object();
    for (size_t i = 0; i < state->lamp_count; i++)
        json_array_append_new(hours, json_integer(state->lamp_hours[i]));
    for (size_t i = 0; i < PJLINK_PARTS; i++)
        if (state->troubles[i])
            json_object_set_new(warnings, PJLINK_PART_NAMES[i],
                                json_string(state->troubles[i] == 1 ? "warning" : "error"));
    return json_pack("{ss ss ss so so ss}", "name", projector.name, "wanted",
                     projector.wants_on ? "on" : "off", "power", PJLINK_POWER_NAMES[state->power],
                     "lamp_hours", hours, "warnings", warnings, "problem", state->problem.text);
}

void status_add_show(json_t *status, const struct daemon *daemon)
{
    json_t *projectors = json_array();
    for (size_t i = 0; i < daemon->projectors.count; i++)
        json_array_append_new(projectors, projector_json(projectors_view(&daemon->projectors, i)));
    json_object_set_new(status, "variables", variables_json(engine_show(daemon->engine)));
    json_object_set_new(status, "triggers", triggers_json(daemon->engine));
    json_object_set_new(status, "rules", rules_json(daemon->engine));
    json_object_set_new(status, "scripts", scripts_json(daemon->engine));
    json_object_set_new(status, "lights", lights_json(daemon));
    json_object_set_new(status, "projectors", projectors);
}
