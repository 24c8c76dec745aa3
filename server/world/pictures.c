#include "server/world/pictures.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"

#include <stdatomic.h>
#include <stdlib.h>

struct picture {
    uint64_t origin; /* a hash of its recipe */
    struct image image;
    atomic_int holders;
};

static uint64_t origin_of(const struct recipe *recipe)
{
    uint64_t hash = hash_bytes(recipe->seed, &recipe->paint, sizeof recipe->paint);
    hash = hash_bytes(hash, &recipe->size_px, sizeof recipe->size_px);
    return hash_bytes(hash, recipe->palette.colors, (size_t)recipe->palette.count * sizeof(struct color));
}

static struct picture *find(const struct pictures *pictures, uint64_t origin)
{
    for (size_t i = 0; i < pictures->count; i++)
        if (pictures->items[i]->origin == origin)
            return pictures->items[i];
    return NULL;
}

static void hold(struct pictures *pictures, struct picture *picture)
{
    if (find(pictures, picture->origin))
        return;
    pictures->items =
        memory_reserve(pictures->items, &pictures->capacity, pictures->count + 1, sizeof(struct picture *));
    pictures->items[pictures->count++] = picture;
    picture->holders++;
}

static struct picture *paint(const struct recipe *recipe)
{
    struct bitmap bitmap = recipe->paint(recipe);
    struct picture *picture = memory_zeroed(1, sizeof *picture);
    picture->origin = origin_of(recipe);
    picture->image = (struct image){
        .id = image_id_of(hash_bytes((uint64_t)bitmap.width, bitmap.pixels, bitmap_size(&bitmap))),
        .encoding = IMAGE_RGBA,
        .width = bitmap.width,
        .height = bitmap.height,
        .orientation = 1,
        .data = bitmap.pixels,
        .size = bitmap_size(&bitmap),
    };
    return picture;
}

const struct image *pictures_get(struct pictures *pictures, struct pictures *at_hand,
                                 const struct recipe *recipe)
{
    struct picture *picture = find(at_hand, origin_of(recipe));
    if (!picture)
        picture = paint(recipe);
    hold(at_hand, picture);
    hold(pictures, picture);
    return &picture->image;
}

void pictures_share(struct pictures *pictures, const struct pictures *from)
{
    for (size_t i = 0; i < from->count; i++)
        hold(pictures, from->items[i]);
}

void pictures_free(struct pictures *pictures)
{
    for (size_t i = 0; i < pictures->count; i++) {
        if (--pictures->items[i]->holders > 0)
            continue;
        free((void *)pictures->items[i]->image.data);
        free(pictures->items[i]);
    }
    free(pictures->items);
}
