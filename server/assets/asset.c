#include "server/assets/asset.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/image/decode.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PREVIEW_SIDE_PX = 1024 };

uint64_t asset_id_of(const void *data, size_t size)
{
    return hash_bytes(0, data, size) | 1;
}

static struct asset *asset_create(const char *path, struct image image, struct bitmap preview)
{
    struct asset *asset = memory_zeroed(1, sizeof *asset);
    asset->image = image;
    asset->preview = preview;
    asset->path = memory_text(path);
    return asset;
}

/* An id of 0 stands for any. */
static struct asset *find(const struct assets *assets, const char *path, uint64_t id)
{
    for (size_t i = 0; assets && i < assets->count; i++)
        if ((id == 0 || assets->items[i]->image.id == id) && strcmp(assets->items[i]->path, path) == 0)
            return assets->items[i];
    return NULL;
}

static const struct asset *hold(struct assets *assets, struct asset *asset)
{
    assets->items =
        memory_reserve(assets->items, &assets->capacity, assets->count + 1, sizeof(struct asset *));
    asset->holders++;
    return assets->items[assets->count++] = asset;
}

const struct asset *assets_borrow(struct assets *assets, const struct assets *from, const char *path,
                                  uint64_t id)
{
    struct asset *asset = find(from, path, id);
    return asset ? hold(assets, asset) : NULL;
}

/* Every image has a zero byte near its start, and no text has one unless it says that it is UTF-16. */
static bool is_text(const struct buffer *file)
{
    return file->size > 0 && file->size <= MAX_TEXT_ASSET_BYTES &&
           (!memchr(file->data, 0, file->size) || text_is_utf16(file->data, file->size));
}

const struct asset *assets_add(struct assets *assets, const char *path, struct buffer file,
                               struct error *error)
{
    struct image image = {asset_id_of(file.data, file.size), IMAGE_FILE, .data = file.data,
                          .size = file.size};
    struct bitmap preview;
    const struct asset *known = assets_borrow(assets, assets->inherited, path, image.id);
    struct error cause;
    if (!known && image_decode_file(&image, MAX_PREVIEW_SIDE_PX, &preview, &cause))
        return hold(assets, asset_create(path, image, preview));
    if (!known && is_text(&file))
        return hold(assets,
                    asset_create(path,
                                 (struct image){image.id, IMAGE_TEXT, .data = file.data, .size = file.size},
                                 (struct bitmap){0}));
    if (!known)
        *error = cause;
    buffer_free(&file);
    return known;
}

const struct image *assets_keep_prepared(struct assets *assets, enum image_encoding encoding,
                                         struct buffer bytes)
{
    struct image image = {asset_id_of(bytes.data, bytes.size), encoding, 1, 1, 1, bytes.data, bytes.size};
    if (!assets->prepared)
        assets->prepared = memory_zeroed(1, sizeof *assets->prepared);
    const struct asset *known = find(assets->prepared, "", image.id);
    if (!known && assets->inherited)
        known = assets_borrow(assets->prepared, assets->inherited->prepared, "", image.id);
    if (known)
        buffer_free(&bytes);
    return &(known ? known : hold(assets->prepared, asset_create("", image, (struct bitmap){0})))->image;
}

void assets_add_blank(struct assets *assets, const char *path, uint64_t id)
{
    const struct color grey = {0.5f, 0.5f, 0.5f, 1};
    struct bitmap pixel = bitmap_make(1, 1);
    struct bitmap preview = bitmap_make(1, 1);
    bitmap_set(&pixel, 0, 0, grey);
    bitmap_set(&preview, 0, 0, grey);
    struct image image = {id, IMAGE_RGBA, 1, 1, .orientation = 1, pixel.pixels, bitmap_size(&pixel)};
    hold(assets, asset_create(path, image, preview));
}

const struct asset *assets_get(struct assets *assets, const char *path, struct error *error)
{
    const struct asset *asset = find(assets, path, 0);
    if (!asset && !assets->load)
        asset = assets_borrow(assets, assets->inherited, path, 0);
    if (asset)
        return asset;

    struct buffer file = {0};
    if (!assets->load)
        error_set(error, "this file is not at hand, and only the show file can name a new one");
    else if (assets->load(assets->context, path, &file, error))
        return assets_add(assets, path, file, error);
    buffer_free(&file);
    return NULL;
}

void assets_share(struct assets *assets, const struct assets *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (!find(assets, from->items[i]->path, from->items[i]->image.id))
            hold(assets, from->items[i]);
}

bool assets_are_same(const struct assets *a, const struct assets *b)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; i < a->count && is_same; i++)
        is_same = find(b, a->items[i]->path, a->items[i]->image.id);
    return is_same;
}

void assets_free(struct assets *assets)
{
    for (size_t i = 0; i < assets->count; i++) {
        struct asset *asset = assets->items[i];
        if (--asset->holders > 0)
            continue;
        free((void *)asset->image.data);
        bitmap_free(&asset->preview);
        free(asset->path);
        free(asset);
    }
    if (assets->prepared)
        assets_free(assets->prepared);
    free(assets->prepared);
    free(assets->items);
    *assets = (struct assets){0};
}
