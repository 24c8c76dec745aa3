/* Every number here is release 1's, and stays so whatever becomes of the structs. Version 1 of each section
 * is those structs without their statistics. */
#include "server/record/release_1.h"

#include "server/world/scene.h"

#include <stdlib.h>
#include <string.h>

enum {
    CLOCK_BYTES = 20,
    WHEREABOUTS_BYTES = 135428,
    TRACKER_COUNTS_BYTES = 136,
    SENDER_BYTES = 8 + 272,
    SENDER_COUNTS_BYTES = 200,
    CHANNELS_BYTES = 288,
    POINT_BYTES = 8 + 32 + 88 + 4,
    NODE_BYTES = 208,
    STAGING_BYTES = 88,
    GHOSTS_BYTES = 40 * 48 + 8 + 4,
    MARK_BYTES = 12,
    NO_VERSION = INT32_MAX, /* of a section that nothing can load */
};

struct migration {
    struct reader in;
    struct buffer *out;
};

static void copy(struct migration *m, size_t size)
{
    const uint8_t *bytes = reader_bytes(&m->in, size);
    if (bytes)
        buffer_bytes(m->out, bytes, size);
}

static size_t copy_count(struct migration *m)
{
    uint32_t count = 0;
    if (m->in.left >= sizeof count)
        memcpy(&count, m->in.at, sizeof count);
    copy(m, sizeof count);
    return m->in.failed ? 0 : count;
}

static void copy_section(struct migration *m, const char *name, size_t size)
{
    size_t mark = snapshot_begin_section(m->out, name, 1);
    copy(m, size);
    snapshot_end_section(m->out, mark);
}

static void migrate_events(struct migration *m)
{
    size_t mark = snapshot_begin_section(m->out, "events", 1);
    copy(m, WHEREABOUTS_BYTES);
    reader_bytes(&m->in, 4);
    buffer_u64(m->out, 0);
    snapshot_end_section(m->out, mark);
}

static void migrate_tracker(struct migration *m, const struct show *show)
{
    size_t mark = snapshot_begin_section(m->out, "tracker", 1);
    reader_bytes(&m->in, TRACKER_COUNTS_BYTES);
    copy(m, 8);
    reader_bytes(&m->in, 16);
    for (size_t senders = copy_count(m); senders > 0 && !m->in.failed; senders--) {
        copy(m, SENDER_BYTES);
        reader_bytes(&m->in, SENDER_COUNTS_BYTES);
        copy(m, CHANNELS_BYTES);
        copy(m, copy_count(m) * POINT_BYTES);
        copy(m, copy_count(m) * 4);
    }
    for (int slot = 0; slot < show->nodes.max; slot++) {
        copy(m, NODE_BYTES);
        copy(m, copy_count(m) * 8);
    }
    copy(m, copy_count(m) * 8);
    snapshot_end_section(m->out, mark);
}

static const void *value_of(const struct element *element, const char *name)
{
    return param_field(schema_find_param(element->schema, name), element);
}

static size_t trail_bytes(const struct element *layer)
{
    float seconds = *(const float *)value_of(layer, "trail");
    size_t ticks = (size_t)greater(seconds * 60, 1);
    return seconds > 0 ? MARK_BYTES * (ticks / ((ticks + 47) / 48) + 1) + 8 * (ticks + 1) : 0;
}

static size_t count_listed(const struct element *layer, const char *name)
{
    size_t count = 0;
    for (const struct child *child = layer->schema->children; child->max; child++) {
        struct element *only;
        count +=
            !name || strcmp(child->schema->name, name) == 0 ? schema_children(layer, child, &only).count : 0;
    }
    return count;
}

static size_t ragdoll_bytes(const struct element *layer)
{
    static const struct {
        const char *one, *many;
        int usual;
        size_t points, marks, more_bytes;
    } toys[] = {{"rope", "ropes", 36, 14, 28},
                {"cloth", "cloths", 4, 126, 224},
                {"figure", "figures", 5, 14, 26, 8},
                {"ball", "balls", 22, 1, 1}};
    size_t size = 0;
    for (size_t i = 0; i < COUNT_OF(toys); i++) {
        int unlisted = count_listed(layer, NULL) > 0 ? 0 : toys[i].usual;
        if (schema_is_given(layer, toys[i].many))
            unlisted = *(const int *)value_of(layer, toys[i].many);
        size += ((size_t)unlisted + count_listed(layer, toys[i].one)) *
                ((24 + MARK_BYTES) * toys[i].points + MARK_BYTES * toys[i].marks + toys[i].more_bytes);
    }
    return size;
}

/* Nothing in the snapshot says where a layer ends, so it is worked out as release 1 would have built it. */
static size_t layer_bytes(const struct show_layer *layer)
{
    const struct element *element = &layer->element;
    const char *kind = element->schema->name;
    size_t count = layer->object_count;
    size_t blocks = (count + 63) / 64;
    if (strcmp(kind, "tiles") == 0 || strcmp(kind, "flinch") == 0)
        return blocks * (64 * 16 + 20);
    if (strcmp(kind, "swarm") == 0)
        return blocks * (64 * 28 + 20);
    if (strcmp(kind, "eye") == 0)
        return 48 + count * (24 + 241 * MARK_BYTES);
    if (strcmp(kind, "wells") == 0)
        return count * (48 + 4 * MARK_BYTES + trail_bytes(element));
    if (strcmp(kind, "orbits") == 0)
        return count * (32 + MARK_BYTES + trail_bytes(element));
    if (strcmp(kind, "halos") == 0)
        return count * (MARK_BYTES + 8);
    if (strcmp(kind, "ragdoll") == 0)
        return ragdoll_bytes(element);
    if (strcmp(kind, "wave") != 0)
        return 0;
    size_t surfaces = (size_t) * (const int *)value_of(element, "count");
    return count * (8 + MARK_BYTES) + surfaces * (256 * 24 + 644 * MARK_BYTES) +
           (640 * (12 + MARK_BYTES) + 8);
}

/* A scene's own section, or one of its layers'. */
struct piece {
    const struct show_scene *scene;
    const struct show_layer *layer;
    size_t size;
};

static size_t list_pieces(const struct show *show, struct piece *pieces)
{
    size_t count = 0;
    for (size_t i = 0; i < show->scenes.count; i++) {
        const struct show_scene *scene = show_scene_at(show, i);
        pieces[count++] = (struct piece){scene, NULL, 8};
        for (size_t j = 0; j < scene->layers.count; j++)
            pieces[count++] =
                (struct piece){scene, show_layer_at(scene, j), 8 + layer_bytes(show_layer_at(scene, j))};
    }
    return count;
}

static bool is_cut_from_an_image(const struct piece *piece)
{
    const struct element *element = piece->layer ? &piece->layer->element : NULL;
    return element && schema_find_param(element->schema, "shape") && schema_is_given(element, "shape");
}

/* If the sizes do not add up, some layer has another number of objects today. That is most likely one that is
 * cut from an image. So those, and all between them, start afresh; or every layer, if there is no such one.
 */
static void migrate_scenes(struct migration *m, const struct show *show)
{
    struct piece *pieces = memory_zeroed(show->scenes.count * (1 + MAX_SCENE_LAYERS), sizeof *pieces);
    size_t count = list_pieces(show, pieces);
    size_t surplus = m->in.left;
    size_t first = count;
    size_t last = count - 1;
    for (size_t i = 0; i < count; i++) {
        surplus -= pieces[i].size;
        first = first == count && is_cut_from_an_image(&pieces[i]) ? i : first;
        last = is_cut_from_an_image(&pieces[i]) ? i : last;
    }
    first = first < count ? first : 0;

    size_t passed_over = surplus;
    for (size_t i = 0; i < count; i++) {
        bool is_lost = surplus != 0 && i >= first && i <= last;
        size_t mark = snapshot_begin_section(m->out, scene_section(pieces[i].scene, pieces[i].layer).text,
                                             is_lost ? NO_VERSION : 1);
        if (pieces[i].layer)
            buffer_u64(m->out, 0);
        copy(m, is_lost ? 0 : pieces[i].size);
        snapshot_end_section(m->out, mark);
        passed_over += is_lost ? pieces[i].size : 0;
        if (is_lost && i == last)
            reader_bytes(&m->in, passed_over);
    }
    free(pieces);
}

bool release_1_migrate(struct reader snapshot, const struct show *show, struct buffer *out)
{
    struct migration m = {snapshot, out};
    copy_section(&m, "clock", CLOCK_BYTES);
    migrate_events(&m);
    migrate_tracker(&m, show);
    copy_section(&m, "staging", STAGING_BYTES);
    copy_section(&m, "ghosts", GHOSTS_BYTES);
    migrate_scenes(&m, show);
    return !m.in.failed && m.in.left == 0;
}
