#include "render/media/levels.h"

#include "proto/base/random.h"
#include "proto/image/decode.h"
#include "proto/os/log.h"

#include <string.h>

static struct bitmap decode(const struct image *image)
{
    struct bitmap bitmap = {0};
    struct image found = *image;
    struct error error;
    if (image->encoding == IMAGE_RGBA) {
        bitmap = bitmap_make(image->width, image->height);
        memcpy(bitmap.pixels, image->data, bitmap_size(&bitmap));
    } else if (!image_decode_file(&found, &bitmap, &error)) {
        log_error("cannot decode an image of the show: %s", error.text);
    }
    bitmap_bleed(&bitmap);
    return bitmap;
}

struct levels levels_make(const struct image *image, float greatest_width_px)
{
    struct levels levels = {.count = 0};
    for (struct bitmap level = decode(image), half; level.pixels; level = half) {
        bool is_last = !level_is_excess(level.width, 0) || levels.count + 1 == MAX_LEVELS;
        half = is_last ? (struct bitmap){0} : bitmap_halved(&level);
        if (level_is_excess(level.width, greatest_width_px)) {
            levels.dropped_width = level.width;
            bitmap_free(&level);
        } else {
            levels.items[levels.count++] =
                (struct texture){hash_u64(image->id, (uint64_t)level.width), level};
        }
    }
    return levels;
}

void levels_free(struct levels *levels)
{
    while (levels->count > 0)
        bitmap_free(&levels->items[--levels->count].bitmap);
}
