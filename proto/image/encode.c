#include "proto/image/encode.h"

#include "proto/base/memory.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* It needs stdio.h before it. */
#include <jpeglib.h>

static png_image png_of(const struct bitmap *picture)
{
    return (png_image){.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGBA};
}

bool image_save_png(const struct bitmap *picture, const char *path, struct error *error)
{
    png_image png = png_of(picture);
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

void image_write_png(const struct bitmap *picture, struct buffer *out)
{
    png_image png = png_of(picture);
    png.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *bytes = memory_zeroed(size, 1);
    if (png_image_write_to_memory(&png, bytes, &size, false, picture->pixels, 0, NULL))
        buffer_bytes(out, bytes, size);
    free(bytes);
}

void image_write_jpeg(const struct bitmap *picture, int quality, struct buffer *out)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = (JDIMENSION)picture->width;
    jpeg.image_height = (JDIMENSION)picture->height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < picture->height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){bitmap_pixel(picture, 0, y)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    buffer_bytes(out, bytes, size);
    free(bytes);
}
