#include "tests/fuzz/fuzz.h"

#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "server/engine/control.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_SMALL_OBJECTS = 2000 };

/* Linked in place of the real one, which is too slow to build for every recording that has lost its show. */
static const unsigned char EMPTY_SHOW[] = "<show><scene/></show>";
const struct embedded_file BUILT_IN_SHOW[] = {{"empty.xml", EMPTY_SHOW, sizeof EMPTY_SHOW - 1}, {0}};

bool fuzz_next_part(struct reader *in, struct reader *part)
{
    if (in->left == 0)
        return false;
    const uint8_t *end = memmem(in->at, in->left, FUZZ_DIVIDER, strlen(FUZZ_DIVIDER));
    *part = reader_over(in->at, end ? (size_t)(end - in->at) : in->left);
    reader_bytes(in, part->left + (end ? strlen(FUZZ_DIVIDER) : 0));
    return true;
}

uint8_t *fuzz_exact_copy(const void *data, size_t size)
{
    uint8_t *copy = memory_zeroed(size, 1);
    return size > 0 ? memcpy(copy, data, size) : copy;
}

const char *fuzz_file(const void *data, size_t size)
{
    static char path[32];
    static int fd = -1;
    if (fd >= 0)
        close(fd);
    fd = memfd_create("input", MFD_CLOEXEC);
    bool is_written = file_write_all(fd, data, size);
    assert(fd >= 0 && is_written);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    return path;
}

FILE *fuzz_silence(void)
{
    static FILE *stream;
    if (!stream)
        stream = fopen("/dev/null", "we");
    return stream;
}

/* The name only chooses the kind, so that no input reaches for a file. */
static const struct asset *load_image(void *context, struct assets *assets, const char *name,
                                      enum asset_use use, struct error *error)
{
    const struct reader *image = context;
    size_t size;
    if (asset_name_is_film(name)) {
        int film = file_open(FIXTURES "/beep.wav", &size, error);
        return assets_add_film(assets, name, asset_id_of(name, strlen(name)), film, size);
    }
    struct buffer file = {0};
    buffer_bytes(&file, image->at, image->left);
    if (image->left == 0)
        file_read(strstr(name, ".jpg")   ? FIXTURES "/quarters.jpg"
                  : strstr(name, ".fs")  ? FIXTURES "/plain.fs"
                  : strstr(name, ".lua") ? FIXTURES "/state.lua"
                                         : FIXTURES "/quarters.png",
                  MAX_IMAGE_BYTES, &file, error);
    const struct asset *asset = assets_add(assets, name, &file, error);
    buffer_free(&file);
    return asset;
}

struct show *fuzz_read_show(struct reader xml, struct reader image)
{
    struct error error = {""};
    struct show *show = show_read(&(struct show_origin){"show.xml", xml.at, xml.left, load_image, &image},
                                  LAYER_SCHEMAS, &error);
    assert(show || error.text[0]);
    return show;
}

bool fuzz_is_small(const struct show *show)
{
    size_t objects = 0;
    for (size_t i = 0; i < show->scenes.count; i++)
        for (size_t j = 0; j < show_scene_at(show, i)->layers.count; j++)
            objects += show_layer_at(show_scene_at(show, i), j)->object_count;
    return objects <= MAX_SMALL_OBJECTS;
}

bool fuzz_stays_small(struct engine *engine, const struct arrival *arrival)
{
    struct fault fault;
    struct orders orders = {&engine->live, .edit = {engine->draft}};
    if (packet_decode(&engine->packet, arrival->format, arrival->data, arrival->size, &fault))
        control_read(&orders, &engine->packet, &fault.cause);
    bool is_small = !orders.changed || fuzz_is_small(orders.changed);
    orders_free(&orders);
    return is_small;
}

struct engine *fuzz_start_script(struct reader source)
{
    static const char xml[] = "<show><variable name='v'/><scene><script file='a'/></scene></show>";
    static const char node[] = "/scoot/node\0,iff\0\0\0\0\0\0\0\1\x3f\0\0\0\x3f\0\0";
    struct show *show = fuzz_read_show(reader_over(xml, sizeof xml - 1), source);
    struct engine *engine = show ? engine_create(show, (struct engine_config){SIMD_SCALAR}, NULL) : NULL;
    if (engine)
        engine_input(
            engine,
            &(struct input){.packet = {PACKET_OSC, {HOST_LOOPBACK}, (const uint8_t *)node, sizeof node}},
            &(struct fault){0});
    return engine;
}

/* Its layer's state begins with it. */
struct script *fuzz_script_of(const struct engine *engine)
{
    return world_scene(&engine->world)->layers[0]->state;
}

void fuzz_check_nodes(const struct engine *engine)
{
    const struct nodes *nodes = &engine->tracker.nodes;
    assert(nodes->entered - nodes->left == engine->visitors.count);
    assert(engine->visitors.count <= (size_t)engine->show->nodes.max);
    for (size_t i = 0; i < engine->visitors.count; i++) {
        const struct visitor *visitor = &engine->visitors.items[i];
        assert(isfinite(visitor->position_px.x) && isfinite(visitor->position_px.y));
        assert(isfinite(visitor->velocity_px_s.x) && isfinite(visitor->velocity_px_s.y));
    }
}
