#include "server/web/oscquery.h"

#include "proto/base/text.h"
#include "server/show/path.h"
#include "server/web/status.h"

#include <string.h>

enum { READ_ONLY = 1, WRITE_ONLY = 2, READ_WRITE = 3 };

/* The controls that are not in the show file. */
static const struct {
    const char *name, *help;
} DESK[] = {{"scene", "The scene on stage. Choosing one holds it, and auto returns to the playlist."},
            {"blackout", "Fades the stage to black."},
            {"testcard", "Shows the test card on every screen."},
            {"count", "How many visitors there are."}};

static json_t *leaf(const char *type, json_t *value, json_t *range, int access)
{
    return json_pack("{ss s[o] so* si}", "TYPE", type, "VALUE", value, "RANGE",
                     range ? json_pack("[o]", range) : NULL, "ACCESS", access);
}

static json_t *desk_node(const struct engine *engine, size_t index)
{
    if (index == 1 || index == 2)
        return leaf("T",
                    json_boolean(index == 1 ? engine_desk(engine).is_blacked_out
                                            : engine_desk(engine).aids.shows_test_card),
                    NULL, READ_WRITE);
    if (index == 3)
        return leaf("i", json_integer((json_int_t)engine_visitors(engine)->count), NULL, READ_ONLY);
    json_t *names = json_pack("[s]", "auto");
    for (size_t i = 0; i < engine_draft(engine)->scenes.count; i++)
        json_array_append_new(names, json_string(show_scene_at(engine_draft(engine), i)->name));
    /* A choice counts at once, though its fade may have to wait for another. */
    struct desk desk = engine_desk(engine);
    return leaf("s", json_string(desk.held_scene ? desk.held_scene : desk.scene),
                json_pack("{so}", "VALS", names), READ_WRITE);
}

static json_t *choices_of(const struct param *param)
{
    json_t *choices = json_array();
    for (size_t i = 0; *param_choice(param, i).text; i++)
        json_array_append_new(choices, json_string(param_choice(param, i).text));
    return json_pack("{so}", "VALS", choices);
}

static json_t *range_of(const struct param *param)
{
    return json_pack("{sf sf}", "MIN", param->min, "MAX", param->max);
}

/* Numbers that may be auto or off, and lists, are text. Four numbers would be taken for a colour. */
static json_t *typed_node(const struct param *param, const struct element *owner, const char *text)
{
    bool is_plain = param->fallback && strcmp(param->fallback, PARAM_AUTO) != 0;
    double numbers[2] = {0};
    text_to_numbers(text, " ", numbers, 2);
    char color[16];
    if (param->type == PARAM_TYPE_NUMBER && is_plain)
        return leaf("f", json_real(numbers[0]), range_of(param), READ_WRITE);
    if (param->type == PARAM_TYPE_INTEGER && is_plain)
        return leaf("i", json_integer((json_int_t)numbers[0]),
                    json_pack("{sI sI}", "MIN", (json_int_t)param->min, "MAX", (json_int_t)param->max),
                    READ_WRITE);
    if (param->type == PARAM_TYPE_SWITCH)
        return leaf("T", json_boolean(*(const bool *)param_field(param, owner)), NULL, READ_WRITE);
    if (param->type == PARAM_TYPE_COLOR &&
        snprintf(color, sizeof color, "#%08X", color_pack(*(const struct color *)param_field(param, owner))))
        return leaf("r", json_string(color), NULL, READ_WRITE);
    if (param->type == PARAM_TYPE_PAIR || param->type == PARAM_TYPE_POINT)
        return json_pack("{ss s[ff] so* si}", "TYPE", "ff", "VALUE", numbers[0], numbers[1], "RANGE",
                         param->type == PARAM_TYPE_PAIR ? json_pack("[oo]", range_of(param), range_of(param))
                                                        : NULL,
                         "ACCESS", READ_WRITE);
    return leaf("s", json_string(text), param->choices ? choices_of(param) : NULL, READ_WRITE);
}

/* SCOOT has what the console needs beyond the standard. */
static json_t *param_node(const struct param *param, const struct element *owner)
{
    static const char *const kinds[PARAM_TYPE_COUNT] = {[PARAM_TYPE_PALETTE] = "palette",
                                                        [PARAM_TYPE_REGION] = "region",
                                                        [PARAM_TYPE_POLYGON] = "polygon",
                                                        [PARAM_TYPE_SIDES] = "sides",
                                                        [PARAM_TYPE_TIME] = "time"};
    struct buffer text = {0};
    param_format(param, owner, &text);
    json_t *node = typed_node(param, owner, buffer_text(&text));
    json_object_set_new(node, "SCOOT",
                        json_pack("{ss ss ss* ss* ss* ss sb sb}", "text", buffer_text(&text), "help",
                                  param->help, "unit", param->unit, "default",
                                  param->fallback == PARAM_REQUIRED ? NULL : param->fallback, "kind",
                                  param->is_prose ? "prose" : kinds[param->type], "takes",
                                  param_describe(param).text, "rebuilds", param->rebuilds, "removable",
                                  !param->fallback && schema_is_given(owner, param->name)));
    buffer_free(&text);
    return node;
}

/* Chataigne takes the description for a label, so it is only the name. */
static json_t *named(json_t *node, const char *folder, const char *name)
{
    json_object_set_new(node, "FULL_PATH", json_sprintf("%s/%s", folder, name));
    json_object_set_new(node, "DESCRIPTION", json_string(name));
    return node;
}

/* While a draft waits for its layers, the live values lie over the show on stage and not over it. */
static struct part in_force(const struct engine *engine, struct part part)
{
    const char *address;
    struct part live;
    struct part drafted;
    struct error ignored;
    for (size_t i = 0;
         engine_draft(engine) != engine_show(engine) && engine_live_value(engine, i, &address, &live); i++)
        if (path_find(engine_draft(engine), address, &drafted, &ignored) && drafted.param == part.param &&
            drafted.element == part.element)
            return live;
    return part;
}

struct listing {
    const struct engine *engine;
    const char *path;
    json_t *contents;
};

static json_t *part_node(const struct engine *engine, struct part part, const char *folder, const char *name);

static bool add_part(void *context, const char *name, struct part within)
{
    const struct listing *listing = context;
    if (!json_object_get(listing->contents, name))
        json_object_set_new(listing->contents, name, part_node(listing->engine, within, listing->path, name));
    return false;
}

static json_t *part_node(const struct engine *engine, struct part part, const char *folder, const char *name)
{
    if (part.param) {
        part = in_force(engine, part);
        json_t *node = named(param_node(part.param, part.element), folder, name);
        if (part.param->label && *part.param->label)
            json_object_set_new(node, "DESCRIPTION", json_string(part.param->label));
        return node;
    }
    const struct schema *schema = part.folder ? part.folder->schema : part.element->schema;
    json_t *node = named(json_pack("{si s{} s{ss ss sb ss*}}", "ACCESS", 0, "CONTENTS", "SCOOT", "element",
                                   schema->name, "help", schema->help, "folder", part.folder != NULL, "name",
                                   part.folder ? NULL : path_name_of(part.element)),
                         folder, name);
    path_list(part, add_part,
              &(struct listing){engine, json_string_value(json_object_get(node, "FULL_PATH")),
                                json_object_get(node, "CONTENTS")});
    return node;
}

/* What has no value to read. */
static void add_button(json_t *parent, const char *name, const char *type, const char *help)
{
    json_t *node = json_pack("{ss si s{ss}}", "TYPE", type, "ACCESS", WRITE_ONLY, "SCOOT", "help", help);
    json_object_set_new(json_object_get(parent, "CONTENTS"), name,
                        named(node, json_string_value(json_object_get(parent, "FULL_PATH")), name));
}

static void add_buttons(json_t *root, const struct engine *engine)
{
    add_button(root, "next", "I", "Moves the playlist on.");
    add_button(root, "go", "s", "Moves the playlist to a scene, without holding it.");
    json_t *folder =
        named(json_pack("{si s{} s{ss}}", "ACCESS", 0, "CONTENTS", "SCOOT", "help", "The show's triggers."),
              PATH_ROOT, "trigger");
    json_t *names = triggers_json(engine);
    for (size_t i = 0; i < json_array_size(names); i++)
        add_button(folder, json_string_value(json_array_get(names, i)), "I", "Sets off its rules.");
    json_object_set_new(json_object_get(root, "CONTENTS"), "trigger", folder);
    json_decref(names);
}

static json_t *whole_tree(const struct engine *engine)
{
    json_t *node = part_node(engine, (struct part){&engine_draft(engine)->element}, "", &PATH_ROOT[1]);
    for (size_t i = 0; i < COUNT_OF(DESK); i++) {
        json_t *control = named(desk_node(engine, i), PATH_ROOT, DESK[i].name);
        json_object_set_new(control, "SCOOT", json_pack("{ss}", "help", DESK[i].help));
        json_object_set_new(json_object_get(node, "CONTENTS"), DESK[i].name, control);
    }
    add_buttons(node, engine);
    return node;
}

static json_t *button_at(const struct engine *engine, char *path)
{
    json_t *root = json_pack("{ss s{}}", "FULL_PATH", PATH_ROOT, "CONTENTS");
    json_t *node = strncmp(path, PATH_ROOT "/", sizeof PATH_ROOT) == 0 ? root : NULL;
    add_buttons(root, engine);
    for (char *rest = path + sizeof PATH_ROOT; node && rest;)
        node = json_object_get(json_object_get(node, "CONTENTS"), strsep(&rest, "/"));
    json_incref(node);
    json_decref(root);
    return node;
}

/* NULL if there is none. */
static json_t *node_at(const struct engine *engine, const char *address, bool wants_groups,
                       struct error *error)
{
    char path[sizeof((struct request){0}).path];
    text_copy(path, sizeof path, address);
    if (*path && path[strlen(path) - 1] == '/')
        path[strlen(path) - 1] = '\0';
    if (wants_groups && !*path)
        return json_pack("{ss si s{so}}", "FULL_PATH", "/", "ACCESS", 0, "CONTENTS", &PATH_ROOT[1],
                         whole_tree(engine));
    if (wants_groups && strcmp(path, PATH_ROOT) == 0)
        return whole_tree(engine);
    for (size_t i = 0; i < COUNT_OF(DESK); i++)
        if (strncmp(path, PATH_ROOT "/", sizeof PATH_ROOT) == 0 &&
            strcmp(path + sizeof PATH_ROOT, DESK[i].name) == 0)
            return named(desk_node(engine, i), PATH_ROOT, DESK[i].name);

    struct part part;
    if (!path_find(engine_draft(engine), path, &part, error))
        return wants_groups ? button_at(engine, path) : NULL;
    if (!part.param && !wants_groups)
        return NULL;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    return part_node(engine, part, path, slash + 1);
}

static json_t *host_info(const struct daemon *daemon)
{
    return json_pack("{ss si ss s{sb sb sb sb sb sb}}", "NAME", "Scoot", "OSC_PORT",
                     daemon->ports[PORT_OSC].number, "OSC_TRANSPORT", "UDP", "EXTENSIONS", "ACCESS", true,
                     "VALUE", true, "RANGE", true, "DESCRIPTION", true, "TYPE", true, "LISTEN", true);
}

void oscquery_answer(const struct daemon *daemon, const struct request *request, struct response *response)
{
    static const char *const attributes[] = {"VALUE",       "TYPE",      "RANGE",   "ACCESS",
                                             "DESCRIPTION", "FULL_PATH", "CONTENTS"};
    if (strcmp(request->query, "HOST_INFO") == 0) {
        json_respond(response, 200, host_info(daemon));
        return;
    }
    struct error error;
    json_t *node = node_at(daemon->engine, request->path, true, &error);
    if (!node) {
        json_refuse(response, 404, error.text);
        return;
    }
    size_t known = 0;
    while (known < COUNT_OF(attributes) && strcmp(attributes[known], request->query) != 0)
        known++;
    if (!request->query[0])
        json_respond(response, 200, json_incref(node));
    else if (known == COUNT_OF(attributes))
        json_refuse(response, 400, "there is no such attribute");
    else if (!json_object_get(node, request->query))
        response->status = 204;
    else
        json_respond(response, 200, json_pack("{sO}", request->query, json_object_get(node, request->query)));
    json_decref(node);
}

bool oscquery_write_value(const struct engine *engine, const char *address, struct buffer *out)
{
    struct error error;
    json_t *node = node_at(engine, address, false, &error);
    if (!node)
        return false;
    char types[3] = {0};
    union osc_value values[2];
    for (size_t i = 0; i < json_array_size(json_object_get(node, "VALUE")); i++) {
        const json_t *value = json_array_get(json_object_get(node, "VALUE"), i);
        types[i] = json_string_value(json_object_get(node, "TYPE"))[i];
        if (types[i] == 'T')
            types[i] = json_is_true(value) ? 'T' : 'F';
        else if (types[i] == 's')
            values[i].s = json_string_value(value);
        else if (types[i] == 'f')
            values[i].f = (float)json_number_value(value);
        else
            values[i].i = (int32_t)(types[i] == 'r' ? strtoll(json_string_value(value) + 1, NULL, 16)
                                                    : json_integer_value(value));
    }
    packet_write_alone(address, types, values, out);
    json_decref(node);
    return true;
}
