#include "server/assets/asset.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/image/decode.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PREVIEW_SIDE_PX = 1024, MEMBER_PREVIEW_SIDE_PX = 256 };

static const char LIST_MARK[] = "\0list";

uint64_t asset_id_of(const void *data, size_t size)
{
    return image_id_of(hash_bytes(0, data, size));
}

static bool is_named_as_sound(const char *name)
{
    return text_has_ending(name, ".wav|.ogg|.oga|.opus|.mp3|.flac|.m4a|.aif|.aiff");
}

bool asset_name_is_picture(const char *name)
{
    return text_has_ending(name, ".png|.jpg|.jpeg|.svg|.svgz|.webp|.gif|.tif|.tiff|.heic|.heif|.avif|.bmp");
}

bool asset_name_is_film(const char *name)
{
    return *name != ASSET_WORDING &&
           (is_named_as_sound(name) ||
            text_has_ending(name, ".mp4|.m4v|.mov|.mkv|.webm|.avi|.mpg|.mpeg|.ts|.mts|.mxf|.ogv|.wmv"));
}

const char *asset_label(const char *name)
{
    return *name == ASSET_WORDING ? "a text" : name + (*name == ASSET_MEMBER);
}

static struct asset *asset_create(const char *name, struct image image, struct bitmap preview)
{
    struct asset *asset = memory_zeroed(1, sizeof *asset);
    asset->image = image;
    asset->preview = preview;
    asset->name = memory_text(name);
    return asset;
}

static struct asset *find(const struct assets *assets, const char *name, uint64_t id)
{
    for (size_t i = 0; assets && i < assets->count; i++)
        if ((id == 0 || assets->items[i]->image.id == id) && strcmp(assets->items[i]->name, name) == 0)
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

const struct asset *assets_borrow(struct assets *assets, const struct assets *from, const char *name,
                                  uint64_t id)
{
    struct asset *asset = find(from, name, id);
    return asset ? hold(assets, asset) : NULL;
}

const struct asset *assets_find(const struct assets *assets, const char *name, uint64_t id)
{
    return find(assets, name, id);
}

static struct reader list_in(const struct image *image)
{
    bool is_list = image->encoding == IMAGE_OTHER && image->size > sizeof LIST_MARK &&
                   memcmp(image->data, LIST_MARK, sizeof LIST_MARK) == 0;
    return is_list ? reader_over(image->data + sizeof LIST_MARK, image->size - sizeof LIST_MARK)
                   : (struct reader){0};
}

const struct asset *assets_add(struct assets *assets, const char *name, struct buffer *bytes,
                               struct error *error)
{
    struct image image = {asset_id_of(bytes->data, bytes->size), .data = bytes->data, .size = bytes->size};
    const struct asset *known = assets_borrow(assets, assets->inherited, name, image.id);
    if (known) {
        buffer_free(bytes);
        return known;
    }
    struct bitmap preview = {0};
    image.encoding = image_is_png_or_jpeg(&image) ? IMAGE_FILE : IMAGE_OTHER;
    if (image.encoding == IMAGE_FILE &&
        !image_decode_preview(&image, *name == ASSET_MEMBER ? MEMBER_PREVIEW_SIDE_PX : PREVIEW_SIDE_PX,
                              &preview, error))
        return NULL;
    *bytes = (struct buffer){0};
    struct asset *asset = asset_create(name, image, preview);
    struct reader list = list_in(&image);
    if (list.left > 0)
        error_set(&asset->caveat, "%s", reader_text(&list));
    return hold(assets, asset);
}

const struct asset *assets_add_film(struct assets *assets, const char *name, uint64_t id, int file,
                                    size_t size)
{
    return hold(assets,
                asset_create(name,
                             (struct image){id, IMAGE_FILM, !is_named_as_sound(name), 1, 1, NULL, size, file},
                             (struct bitmap){0}));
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

void assets_add_blank(struct assets *assets, const char *name, uint64_t id)
{
    if (*name != ASSET_WORDING && is_named_as_sound(name)) {
        hold(assets,
             asset_create(name, (struct image){id, IMAGE_FILM, .size = 1, .file = -1}, (struct bitmap){0}));
        return;
    }
    const struct color grey = {0.5f, 0.5f, 0.5f, 1};
    struct bitmap pixel = bitmap_make(1, 1);
    struct bitmap preview = bitmap_make(1, 1);
    bitmap_set(&pixel, 0, 0, grey);
    bitmap_set(&preview, 0, 0, grey);
    struct image image = {id, IMAGE_RGBA, 1, 1, .orientation = 1, pixel.pixels, bitmap_size(&pixel)};
    hold(assets, asset_create(name, image, preview));
}

const struct asset *assets_get(struct assets *assets, const char *name, enum asset_use use,
                               struct error *error)
{
    const struct asset *asset = find(assets, name, 0);
    if (!asset && assets->load)
        return assets->load(assets->context, assets, name, use, error);
    if (!asset)
        asset = assets_borrow(assets, assets->inherited, name, 0);
    if (!asset)
        error_set(error, "this file is not at hand, and only the show file can name a new one");
    assets->lacks_wording |= !asset && *name == ASSET_WORDING;
    return asset;
}

void assets_share(struct assets *assets, const struct assets *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (!find(assets, from->items[i]->name, from->items[i]->image.id))
            hold(assets, from->items[i]);
}

bool assets_are_same(const struct assets *a, const struct assets *b)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; i < a->count && is_same; i++)
        is_same = find(b, a->items[i]->name, a->items[i]->image.id);
    return is_same;
}

bool assets_has_new_caveat(const struct assets *assets, size_t index)
{
    const char *caveat = assets->items[index]->caveat.text;
    bool is_new = *caveat;
    for (size_t i = 0; i < index && is_new; i++)
        is_new = strcmp(assets->items[i]->caveat.text, caveat) != 0;
    return is_new;
}

void assets_free(struct assets *assets)
{
    for (size_t i = 0; i < assets->count; i++) {
        struct asset *asset = assets->items[i];
        if (--asset->holders > 0)
            continue;
        if (asset->image.encoding == IMAGE_FILM)
            close(asset->image.file);
        free((void *)asset->image.data);
        bitmap_free(&asset->preview);
        free(asset->name);
        free(asset);
    }
    if (assets->prepared)
        assets_free(assets->prepared);
    free(assets->prepared);
    free(assets->items);
    *assets = (struct assets){0};
}

void asset_list_begin(struct buffer *list, const char *caveat)
{
    buffer_bytes(list, LIST_MARK, sizeof LIST_MARK);
    buffer_bytes(list, caveat, strlen(caveat) + 1);
}

void asset_list_add(struct buffer *list, const struct asset *member)
{
    buffer_u64(list, member->image.id);
    buffer_bytes(list, member->name, strlen(member->name) + 1);
}

bool asset_is_list(const struct asset *asset)
{
    return list_in(&asset->image).left > 0;
}

struct pictures_named assets_unfold(struct assets *assets, const struct asset *asset, struct arena *arena)
{
    struct reader list = asset ? list_in(&asset->image) : (struct reader){0};
    struct pictures_named all = {
        arena_array(arena, 1 + list.left / sizeof(uint64_t), sizeof(struct asset *))};
    if (list.left == 0) {
        all.items[0] = asset;
        all.count = asset != NULL;
        return all;
    }
    for (reader_text(&list); list.left > 0 && !list.failed;) {
        uint64_t id = reader_u64(&list);
        const char *name = reader_text(&list);
        const struct asset *member = find(assets, name, id);
        member = member ? member : assets_borrow(assets, assets->inherited, name, id);
        if (member && member->preview.pixels)
            all.items[all.count++] = member;
    }
    return all;
}
