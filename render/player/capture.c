#include "render/player/capture.h"

#include <string.h>

struct bitmap capture_letterbox(struct bitmap picture, int width, int height)
{
    if (picture.width == width && picture.height == height)
        return picture;
    struct bitmap whole = bitmap_make(width, height);
    for (size_t alpha = 3; alpha < bitmap_size(&whole); alpha += 4)
        whole.pixels[alpha] = UINT8_MAX;
    for (int y = 0; y < picture.height; y++)
        memcpy(bitmap_pixel(&whole, (width - picture.width) / 2, (height - picture.height) / 2 + y),
               bitmap_pixel(&picture, 0, y), 4 * (size_t)picture.width);
    bitmap_free(&picture);
    return whole;
}
