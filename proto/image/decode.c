#include "proto/image/decode.h"

#include "proto/base/memory.h"
#include "proto/limits.h"

#include <limits.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jerror.h>
#include <jpeglib.h>
#include <libexif/exif-data.h>
#include <png.h>

bool image_is_within_reason(unsigned width, unsigned height, struct error *error)
{
    return (double)width * height <= MAX_ORIGINAL_PIXELS ||
           error_set(error, "the image is %ux%u, past the limit of %d million pixels", width, height,
                     MAX_ORIGINAL_PIXELS / 1000000);
}

struct request {
    int max_side_px;
    bool takes_any; /* and not only a file that is ready to send */
};

static bool set_size(struct image *image, unsigned width, unsigned height, struct request request,
                     struct error *error)
{
    if (!request.takes_any && (width > MAX_IMAGE_SIDE_PX || height > MAX_IMAGE_SIDE_PX))
        return error_set(error, "the image is %ux%u, past the limit of %d px a side", width, height,
                         MAX_IMAGE_SIDE_PX);
    image->width = (int)width;
    image->height = (int)height;
    return image_is_within_reason(width, height, error);
}

static void on_png_error(png_structp png, png_const_charp message)
{
    png_longjmp(png, 1);
}

static void on_png_warning(png_structp png, png_const_charp message)
{
}

/* libpng's simple calls do not give it. */
static void read_png_profile(const struct image *image, struct original *original)
{
    FILE *file = fmemopen((void *)image->data, image->size, "r");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, on_png_warning);
    png_infop info = png_create_info_struct(png);
    png_bytep profile;
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_init_io(png, file);
        png_read_info(png, info);
        if (png_get_iCCP(png, info, &(png_charp){NULL}, &(int){0}, &profile, &original->profile_size))
            original->profile =
                memcpy(memory_zeroed(original->profile_size, 1), profile, original->profile_size);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static bool decode_png(struct image *image, struct request request, struct original *original,
                       struct error *error)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, image->data, image->size))
        return error_set(error, "the PNG is damaged: %s", png.message);
    if (!set_size(image, png.width, png.height, request, error)) {
        png_image_free(&png);
        return false;
    }
    png.format = PNG_FORMAT_RGBA;
    /* Or libpng takes 16-bit values for linear light, and brightens them. */
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    original->pixels = bitmap_make(image->width, image->height);
    if (!png_image_finish_read(&png, NULL, original->pixels.pixels, 0, NULL))
        return error_set(error, "the PNG is damaged: %s", png.message);
    read_png_profile(image, original);
    return true;
}

struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
};

static void on_jpeg_error(j_common_ptr jpeg)
{
    longjmp(((struct jpeg_reader *)jpeg->client_data)->escape, 1);
}

/* libjpeg only warns of a cut file, and fills the rest with grey. */
static void on_jpeg_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF)
        on_jpeg_error(jpeg);
}

static bool read_jpeg(struct jpeg_reader *reader, struct image *image, struct request request,
                      struct original *original, struct error *error)
{
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    if (setjmp(reader->escape)) {
        char message[JMSG_LENGTH_MAX];
        reader->errors.format_message((j_common_ptr)jpeg, message);
        return error_set(error, "the JPEG is damaged: %s", message);
    }
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, image->data, image->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    original->is_ink = jpeg->num_components == 4;
    if (original->is_ink && !request.takes_any)
        return error_set(error, "the JPEG is in CMYK");
    if (!set_size(image, jpeg->image_width, jpeg->image_height, request, error))
        return false;
    jpeg_read_icc_profile(jpeg, &original->profile, &original->profile_size);
    jpeg->out_color_space = original->is_ink ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg->scale_denom = 1;
    while (jpeg->image_width / jpeg->scale_denom > (unsigned)request.max_side_px)
        jpeg->scale_denom *= 2;
    jpeg_start_decompress(jpeg);
    original->pixels = bitmap_make((int)jpeg->output_width, (int)jpeg->output_height);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = bitmap_pixel(&original->pixels, 0, (int)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

/* Phones store a photograph as the sensor saw it, with a note of which way is up. */
static int exif_orientation(const struct image *image)
{
    ExifData *exif = exif_data_new_from_data(image->data, (unsigned)image->size);
    if (!exif)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation =
        entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 1;
    exif_data_unref(exif);
    return orientation <= 8 ? orientation : 1;
}

static bool decode_jpeg(struct image *image, struct request request, struct original *original,
                        struct error *error)
{
    struct jpeg_reader reader = {.jpeg.client_data = &reader};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_jpeg_error;
    reader.errors.emit_message = on_jpeg_message;
    bool ok = read_jpeg(&reader, image, request, original, error);
    jpeg_destroy_decompress(&reader.jpeg);
    image->orientation = exif_orientation(image);
    return ok;
}

static bool starts_with(const struct image *image, const char *mark)
{
    return image->size >= strlen(mark) && memcmp(image->data, mark, strlen(mark)) == 0;
}

bool image_is_png_or_jpeg(const struct image *image)
{
    return starts_with(image, "\x89PNG") || starts_with(image, "\xff\xd8");
}

/* After a failure, `original` is empty. */
static bool decode(struct image *image, struct request request, struct original *original,
                   struct error *error)
{
    *original = (struct original){0};
    image->orientation = 1;
    if (!image_is_png_or_jpeg(image))
        return error_set(error, "the file is neither a PNG nor a JPEG");
    if (!(starts_with(image, "\x89PNG") ? decode_png : decode_jpeg)(image, request, original, error)) {
        bitmap_free(&original->pixels);
        free(original->profile);
        *original = (struct original){0};
        return false;
    }
    bitmap_reduce(&original->pixels, request.takes_any ? INT_MAX : request.max_side_px);
    bitmap_orient(&original->pixels, image->orientation);
    return true;
}

bool image_decode_file(struct image *image, struct bitmap *pixels, struct error *error)
{
    struct original original;
    bool ok = decode(image, (struct request){MAX_IMAGE_SIDE_PX}, &original, error);
    *pixels = original_to_srgb(original);
    return ok;
}

bool image_decode_preview(struct image *image, int max_side_px, struct bitmap *pixels, struct error *error)
{
    struct original original;
    bool ok = decode(image, (struct request){max_side_px}, &original, error);
    *pixels = original.pixels;
    free(original.profile);
    return ok;
}

bool image_decode_original(struct image *image, struct original *original, struct error *error)
{
    return decode(image, (struct request){MAX_IMAGE_SIDE_PX, true}, original, error);
}
