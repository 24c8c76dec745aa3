#include "render/player/capture.h"

#include <SDL_image.h>
#include <errno.h>
#include <stdio.h>

struct bitmap capture_letterbox(struct bitmap picture, int width, int height)
{
    if (picture.width == width && picture.height == height)
        return picture;
    struct bitmap whole = bitmap_make(width, height);
    for (size_t alpha = 3; alpha < bitmap_size(&whole); alpha += 4)
        whole.pixels[alpha] = SDL_ALPHA_OPAQUE;
    for (int y = 0; y < picture.height; y++)
        memcpy(bitmap_pixel(&whole, (width - picture.width) / 2, (height - picture.height) / 2 + y),
               bitmap_pixel(&picture, 0, y), 4 * (size_t)picture.width);
    bitmap_free(&picture);
    return whole;
}

bool capture_save_png(const struct bitmap *picture, const char *path, struct error *error)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        picture->pixels, picture->width, picture->height, 32, 4 * picture->width, SDL_PIXELFORMAT_RGBA32);
    bool is_encoded = surface && IMG_SavePNG_RW(surface, SDL_RWFromFP(file, SDL_FALSE), true) == 0;
    SDL_FreeSurface(surface);
    /* SDL does not notice a full disk. */
    bool is_written = !ferror(file);
    if (fclose(file) != 0 || !is_written)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    return is_encoded || error_set(error, "cannot write %s: %s", path, SDL_GetError());
}
