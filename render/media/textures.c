#include "render/media/textures.h"

#include "proto/base/random.h"
#include "proto/image/decode.h"
#include "proto/os/log.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LEVELS = 14, MAX_EXACT_SIZES = 4, MAX_EXACT_SIDE_PX = 4096 };

struct texture_chain {
    uint64_t image_id;
    struct texture levels[MAX_LEVELS]; /* made as they are needed */
    struct exact_size {
        struct texture texture;
        bool was_used; /* since the last pruning */
    } exact[MAX_EXACT_SIZES];
    struct texture_chain *next;
};

struct bitmap image_decode(const struct image *image)
{
    struct bitmap bitmap = {0};
    if (image->encoding == IMAGE_RGBA) {
        bitmap = bitmap_make(image->width, image->height);
        memcpy(bitmap.pixels, image->data, bitmap_size(&bitmap));
        return bitmap;
    }
    struct image found = *image;
    struct error error;
    if (!image_decode_file(&found, MAX_IMAGE_SIDE_PX, &bitmap, &error))
        log_error("cannot decode an image of the show: %s", error.text);
    return bitmap;
}

/* Filtering mixes in the colour of invisible pixels, usually black. Give them a visible neighbour's. */
static void bleed_edges(struct bitmap *bitmap)
{
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            for (int i = 0; i < 9 && bitmap_pixel(bitmap, x, y)[3] == 0; i++) {
                struct color neighbour = bitmap_get(bitmap, x + i % 3 - 1, y + i / 3 - 1);
                if (neighbour.a > 0)
                    bitmap_set(bitmap, x, y, color_fade(neighbour, 0));
            }
        }
    }
}

static struct texture_chain *chain_for(struct textures *textures, const struct image *image)
{
    for (struct texture_chain *chain = textures->first; chain; chain = chain->next)
        if (chain->image_id == image->id)
            return chain;
    struct texture_chain *chain = memory_zeroed(1, sizeof *chain);
    *chain = (struct texture_chain){.image_id = image->id, .next = textures->first};
    textures->first = chain;
    struct bitmap *full = &chain->levels[0].bitmap;
    *full = image_decode(image);
    if (image->encoding == IMAGE_FILE)
        bleed_edges(full);
    return chain;
}

const struct texture *textures_get(struct textures *textures, const struct image *image, float width_px)
{
    struct texture_chain *chain = chain_for(textures, image);
    struct texture *level = chain->levels;
    if (!level->bitmap.pixels)
        return NULL;
    for (;
         level + 1 < chain->levels + MAX_LEVELS && (float)level->bitmap.width >= 1.9f * greater(width_px, 2);
         level++)
        if (!level[1].bitmap.pixels)
            level[1].bitmap = bitmap_halved(&level->bitmap);
    level->id = hash_u64(image->id, (uint64_t)(level - chain->levels));
    return level;
}

const struct texture *textures_get_exact(struct textures *textures, const struct image *image, vec2 size_px)
{
    const struct texture *nearest = textures_get(textures, image, size_px.x);
    if (!nearest || greater(size_px.x, size_px.y) > MAX_EXACT_SIDE_PX)
        return nearest;
    int width = (int)size_px.x;
    int height = (int)size_px.y;
    if (nearest->bitmap.width == width && nearest->bitmap.height == height)
        return nearest;

    uint64_t id = hash_u64(hash_u64(nearest->id, (uint64_t)width), (uint64_t)height);
    struct exact_size *sizes = chain_for(textures, image)->exact;
    struct exact_size *found = NULL;
    for (struct exact_size *size = sizes; size < sizes + MAX_EXACT_SIZES; size++)
        if (size->texture.bitmap.pixels ? size->texture.id == id : !found)
            found = size;
    if (!found)
        return nearest;
    if (!found->texture.bitmap.pixels)
        found->texture = (struct texture){id, bitmap_resized(&nearest->bitmap, width, height)};
    found->was_used = true;
    return &found->texture;
}

static void prune_exact_sizes(struct texture_chain *chain, bool keep_used)
{
    for (struct exact_size *size = chain->exact; size < chain->exact + MAX_EXACT_SIZES; size++) {
        if (!(keep_used && size->was_used))
            bitmap_free(&size->texture.bitmap);
        size->was_used = false;
    }
}

void textures_prune(struct textures *textures, const struct decoder *decoder)
{
    for (struct texture_chain **link = &textures->first; *link;) {
        struct texture_chain *chain = *link;
        bool is_kept = decoder && decoder_image(decoder, chain->image_id);
        prune_exact_sizes(chain, is_kept);
        if (is_kept) {
            link = &chain->next;
            continue;
        }
        *link = chain->next;
        for (size_t i = 0; i < MAX_LEVELS; i++)
            bitmap_free(&chain->levels[i].bitmap);
        free(chain);
    }
}
