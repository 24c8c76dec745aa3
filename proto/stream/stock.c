#include "proto/stream/stock.h"

#include "proto/base/memory.h"

#include <stdlib.h>

struct stocked *stocked_hold(struct stocked *asset)
{
    asset->holders++;
    return asset;
}

void stocked_release(struct stocked *asset)
{
    if (--asset->holders > 0)
        return;
    buffer_free(&asset->bytes);
    free(asset);
}

static void write_head(const struct image *image, struct buffer *out)
{
    buffer_u64(out, image->id);
    buffer_u8(out, (uint8_t)image->encoding);
    buffer_u8(out, (uint8_t)image->orientation);
    buffer_u32(out, (uint32_t)image->width);
    buffer_u32(out, (uint32_t)image->height);
}

void image_write(const struct image *image, struct buffer *out)
{
    write_head(image, out);
    buffer_bytes(out, image->data, image->size);
}

void image_write_need(const struct image *image, struct buffer *out)
{
    write_head(image, out);
    buffer_u64(out, image->size);
}

static struct image read_head(struct reader *in)
{
    struct image image = {.id = reader_u64(in)};
    image.encoding = reader_u8(in);
    image.orientation = reader_u8(in);
    image.width = (int)(reader_u32(in) & INT32_MAX);
    image.height = (int)(reader_u32(in) & INT32_MAX);
    return image;
}

static size_t pixel_bytes(const struct image *image)
{
    return 4 * (size_t)image->width * (size_t)image->height;
}

static bool is_valid(const struct image *image)
{
    if (image->encoding == IMAGE_FILM)
        return image->size >= 1 && image->size <= MAX_FILM_BYTES;
    return image->encoding <= IMAGE_SHADER && image->width >= 1 && image->width <= MAX_IMAGE_SIDE_PX &&
           image->height >= 1 && image->height <= MAX_IMAGE_SIDE_PX && image->size >= 1 &&
           image->size <= MAX_IMAGE_BYTES &&
           (image->encoding != IMAGE_RGBA || image->size == pixel_bytes(image));
}

static size_t index_of(const struct stock *stock, uint64_t id)
{
    size_t i = 0;
    while (i < stock->count && stock->items[i]->image.id != id)
        i++;
    return i;
}

/* Returns its place, which may be a new one. */
static size_t admit(struct stock *stock, const struct image *image, struct reader *in)
{
    size_t i = index_of(stock, image->id);
    in->failed |= !is_valid(image) || i == MAX_STOCK;
    if (!in->failed && i == stock->count) {
        stock->items[stock->count++] = stocked_hold(memory_zeroed(1, sizeof(struct stocked)));
        stock->items[i]->image = *image;
    }
    return i;
}

static void append(struct stocked *asset, uint64_t offset, const uint8_t *bytes, size_t size,
                   struct reader *in)
{
    if (asset->image.data || asset->image.encoding == IMAGE_FILM)
        return;
    in->failed |= offset != asset->bytes.size || size > asset->image.size - offset;
    if (in->failed)
        return;
    buffer_bytes(&asset->bytes, bytes, size);
    if (asset->bytes.size == asset->image.size)
        asset->image.data = asset->bytes.data;
}

uint64_t stock_take_image(struct stock *stock, struct reader *in)
{
    struct image image = read_head(in);
    image.size = image.encoding == IMAGE_RGBA ? pixel_bytes(&image) : in->left;
    const uint8_t *bytes = reader_bytes(in, image.size);
    size_t i = admit(stock, &image, in);
    if (!in->failed)
        append(stock->items[i], 0, bytes, image.size, in);
    return image.id;
}

void stock_take_needs(struct stock *stock, struct reader *in)
{
    for (size_t i = 0; i < stock->count; i++)
        stock->items[i]->is_listed = false;
    size_t count = reader_u32(in);
    in->failed |= count > MAX_NEEDED_ASSETS;
    for (size_t listed = 0; count > 0 && !in->failed; count--) {
        struct image image = read_head(in);
        image.size = reader_u64(in);
        /* A type from a later release is passed over, and so are its parts. */
        if (image.encoding > IMAGE_FILM)
            continue;
        size_t i = admit(stock, &image, in);
        in->failed |= i < listed;
        if (in->failed)
            return;
        struct stocked *asset = stock->items[i];
        asset->is_listed = true;
        stock->items[i] = stock->items[listed];
        stock->items[listed++] = asset;
    }
}

void stock_take_part(struct stock *stock, struct reader *in)
{
    size_t i = index_of(stock, reader_u64(in));
    uint64_t offset = reader_u64(in);
    if (i == stock->count || in->failed)
        return;
    if (stock->items[i]->image.encoding != IMAGE_FILM)
        append(stock->items[i], offset, in->at, in->left, in);
    else if (stock->on_film_part)
        stock->on_film_part(stock->context, &stock->items[i]->image, offset, *in);
}

bool stock_has_film(const struct stock *stock, uint64_t id)
{
    size_t i = index_of(stock, id);
    return i < stock->count && stock->items[i]->image.encoding == IMAGE_FILM;
}

struct stocked *stock_find(const struct stock *stock, uint64_t id)
{
    size_t i = index_of(stock, id);
    return i < stock->count && stock->items[i]->image.data ? stock->items[i] : NULL;
}

void stock_sift(struct stock *stock, bool (*is_in_use)(const void *context, uint64_t id), const void *context)
{
    for (size_t i = stock->count; i-- > 0 && !stock->items[i]->is_listed;) {
        if (stock->items[i]->image.data && is_in_use(context, stock->items[i]->image.id))
            continue;
        stocked_release(stock->items[i]);
        stock->items[i] = stock->items[--stock->count];
    }
}

static bool is_always_in_use(const void *context, uint64_t id)
{
    return true;
}

void stock_unlist(struct stock *stock)
{
    for (size_t i = 0; i < stock->count; i++)
        stock->items[i]->is_listed = false;
    stock_sift(stock, is_always_in_use, NULL);
}

void stock_free(struct stock *stock)
{
    while (stock->count > 0)
        stocked_release(stock->items[--stock->count]);
}
