#include "proto/image/encode.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

bool image_save_png(const struct bitmap *picture, const char *path, struct error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)picture->width,
                     .height = (png_uint_32)picture->height,
                     .format = PNG_FORMAT_RGBA};
    /* Not libpng's own way to a file, which removes it after a failure, even if it is a device. */
    FILE *file = fopen(path, "wbe");
    if (!file)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    bool is_encoded = png_image_write_to_stdio(&png, file, false, picture->pixels, 0, NULL);
    bool is_written = !ferror(file);
    if (fclose(file) != 0 || !is_written)
        return error_set(error, "cannot write %s: %s", path, strerror(errno));
    return is_encoded || error_set(error, "cannot write %s: %s", path, png.message);
}
