#include "tests/support/rig.h"

#include "server/assets/files.h"

static struct rig the_rig;

static struct made_file {
    const char *path, *text;
} made_files[512];

void rig_file(const char *path, const char *text)
{
    struct made_file *file = made_files;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    assert_true(file < made_files + COUNT_OF(made_files) - 1);
    *file = (struct made_file){path, text};
}

static const struct asset *load_fixture(void *context, struct assets *assets, const char *name,
                                        enum asset_use use, struct error *error)
{
    const struct made_file *file = made_files;
    while (file->path && strcmp(file->path, name) != 0)
        file++;
    struct show_files files = {SCOOT_SOURCE_DIR "/tests/fixtures/"};
    struct buffer bytes = {0};
    if (file->path)
        buffer_bytes(&bytes, file->text, strlen(file->text));
    const struct asset *asset =
        file->path ? assets_add(assets, name, &bytes, error) : files_load(&files, assets, name, use, error);
    buffer_free(&files.watched);
    buffer_free(&bytes);
    return asset;
}

struct show *show_from_file(const struct buffer *xml, struct error *error)
{
    return show_read(&(struct show_origin){"show.xml", xml->data, xml->size, load_fixture}, LAYER_SCHEMAS,
                     error);
}

struct show *show_from(const char *body, struct error *error)
{
    struct buffer xml = {0};
    buffer_printf(&xml, "<show>%s</show>", body);
    struct show *show = show_from_file(&xml, error);
    buffer_free(&xml);
    return show;
}

const char *refusal_of(const char *body)
{
    static struct error error;
    if (show_from(body, &error))
        fail_msg("this was accepted: %.200s", body);
    return error.text;
}

static void on_packet(void *rig, enum packet_format format, const uint8_t *data, size_t size)
{
    rig_bytes(rig, format, data, size);
}

struct rig *rig_start_show(struct show *show, const char *scene, enum simd simd)
{
    struct rig *rig = &the_rig;
    if (rig->engine) {
        engine_destroy(rig->engine);

        packet_writer_free(&rig->writer);
    }
    struct error error;
    *rig = (struct rig){engine_create(show, (struct engine_config){simd, scene}, &error),
                        {HOST_LOOPBACK, 5000},
                        0,
                        {PACKET_OSC, on_packet, rig}};
    if (!rig->engine)
        fail_msg("%s", error.text);
    return rig;
}

struct rig *rig_start(const char *body_format, ...)
{
    char *body;
    va_list arguments;
    va_start(arguments, body_format);
    assert_true(vasprintf(&body, body_format, arguments) >= 0);
    va_end(arguments);

    struct error error;
    struct show *show = show_from(body, &error);
    free(body);
    if (!show)
        fail_msg("%s", error.text);
    return rig_start_show(show, NULL, simd_widest());
}

void rig_add(struct rig *rig, const char *address, const char *types, ...)
{
    union osc_value values[32];
    va_list arguments;
    va_start(arguments, types);
    for (size_t i = 0; types[i]; i++) {
        if (types[i] == 'f')
            values[i].f = (float)va_arg(arguments, double);
        else if (types[i] == 's')
            values[i].s = va_arg(arguments, const char *);
        else
            values[i].i = va_arg(arguments, int);
    }
    va_end(arguments);
    packet_write(&rig->writer, address, types, values);
}

bool rig_flush(struct rig *rig)
{
    packet_flush(&rig->writer);
    return rig->was_accepted;
}

bool rig_bytes(struct rig *rig, enum packet_format format, const void *data, size_t size)
{
    struct input input = {.kind = INPUT_PACKET,
                          .early_us = rig->early_us,
                          .packet = {format, rig->from, data, size, 0, rig->is_on_line}};
    rig->was_accepted = engine_input(rig->engine, &input, &rig->fault);
    return rig->was_accepted;
}

bool rig_xml(struct rig *rig, const char *document)
{
    return rig_bytes(rig, PACKET_XML, document, strlen(document));
}

void rig_tick(struct rig *rig, int ticks)
{
    for (int i = 0; i < ticks; i++)
        engine_tick(rig->engine);
}

const struct node *rig_node(const struct rig *rig, int64_t id)
{
    const struct node *slots = rig->engine->tracker.nodes.slots;
    for (const struct node *node = slots; node < slots + MAX_NODES; node++)
        if (node->visitor && node->id == id)
            return node;
    return NULL;
}

int rig_visible(const struct rig *rig)
{
    return (int)rig->engine->visitors.count;
}

void rig_step_world(struct rig *rig, const struct visitor *visitors, size_t count, int ticks)
{
    static struct visitors all;
    for (all.count = 0; all.count < count; all.count++) {
        all.items[all.count] = visitors[all.count];
        all.items[all.count].slot = (int)all.count;
    }
    for (int i = 0; i < ticks; i++)
        world_step(&rig->engine->world, &all, (struct attendance){count, count});
}

const struct points *rig_objects(const struct rig *rig, size_t layer)
{
    return &world_scene(&rig->engine->world)->layers[layer]->objects;
}

vec2 rig_object(const struct rig *rig, size_t layer, uint32_t index)
{
    const struct points *objects = rig_objects(rig, layer);
    const uint32_t *numbers = world_scene(&rig->engine->world)->layers[layer]->index;
    for (uint32_t i = 0; i < objects->count; i++)
        if ((numbers ? numbers[i] : i) == index)
            return (vec2){objects->x[i], objects->y[i]};
    return (vec2){NAN, NAN};
}

struct rig *rig_start_built_in(const char *scene, const char *more)
{
    struct buffer tour = read_whole_file(SCOOT_SOURCE_DIR "/server/shows/default.xml");
    char tag[64];
    snprintf(tag, sizeof tag, "<scene name=\"%s\"", scene);
    const char *start = strstr(buffer_text(&tour), tag);
    assert_non_null(start);
    struct rig *rig = rig_start("%.*s</scene>%s", (int)(strstr(start, "</scene>") - start), start, more);
    buffer_free(&tour);
    return rig;
}
