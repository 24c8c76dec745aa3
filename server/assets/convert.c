#include "server/assets/convert.h"

#include "proto/base/text.h"
#include "proto/image/decode.h"
#include "proto/image/encode.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAWING_PIXELS = 16000000, /* an SVG gets twice as many as a 4K output has */
    LEAST_PHOTO_PIXELS = 4000000,
    PHOTO_QUALITY = 95,
};

struct sizing {
    bool is_drawing, is_refused;
    struct error *error;
};

static void on_size_known(GdkPixbufLoader *loader, int width, int height, void *context)
{
    struct sizing *sizing = context;
    double scale =
        fmin(sqrt(DRAWING_PIXELS / ((double)width * height)), (double)MAX_IMAGE_SIDE_PX / MAX(width, height));
    if (sizing->is_drawing) {
        gdk_pixbuf_loader_set_size(loader, (int)fmax(round(width * scale), 1),
                                   (int)fmax(round(height * scale), 1));
    } else if (!image_is_within_reason((unsigned)width, (unsigned)height, sizing->error)) {
        sizing->is_refused = true;
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    }
}

static void undo_premultiplying(const struct bitmap *pixels)
{
    for (uint8_t *pixel = pixels->pixels; pixel < pixels->pixels + bitmap_size(pixels); pixel += 4)
        for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++)
            pixel[channel] = (uint8_t)MIN((255 * pixel[channel] + pixel[3] / 2) / pixel[3], 255);
}

static void take_pixbuf(GdkPixbuf *pixbuf, GdkPixbufFormat *format, struct original *original)
{
    const char *orientation = gdk_pixbuf_get_option(pixbuf, "orientation");
    const char *profile = gdk_pixbuf_get_option(pixbuf, "icc-profile");
    GdkPixbuf *with_alpha = gdk_pixbuf_add_alpha(pixbuf, FALSE, 0, 0, 0);
    struct bitmap *pixels = &original->pixels;
    *pixels = bitmap_make(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf));
    for (int y = 0; y < pixels->height; y++)
        memcpy(bitmap_pixel(pixels, 0, y),
               gdk_pixbuf_read_pixels(with_alpha) + (ptrdiff_t)y * gdk_pixbuf_get_rowstride(with_alpha),
               4 * (size_t)pixels->width);
    g_object_unref(with_alpha);
    char *kind = gdk_pixbuf_format_get_name(format);
    if (strcmp(kind, "tiff") == 0)
        undo_premultiplying(pixels);
    g_free(kind);
    bitmap_orient(pixels, orientation ? (int)strtol(orientation, NULL, 10) : 1);
    gsize size = 0;
    original->profile = profile ? g_base64_decode(profile, &size) : NULL;
    original->profile_size = (unsigned)size;
}

/* Its loader would take half a file for a whole one. */
static bool is_cut_webp(const struct buffer *file)
{
    return file->size >= 8 && memcmp(file->data, "RIFF", 4) == 0 &&
           __builtin_bswap32(load_u32(file->data + 4)) > file->size - 8;
}

/* The loader has no folder to look in, and would leave such a picture out with no word. */
static bool links_to_picture(const struct buffer *file)
{
    GRegex *link = g_regex_new("<image\\b[^<>]*?href\\s*=\\s*[\"'](?!\\s*data:|#)", G_REGEX_RAW, 0, NULL);
    bool is_found = file->size > 0 &&
                    g_regex_match_full(link, (const char *)file->data, (gssize)file->size, 0, 0, NULL, NULL);
    g_regex_unref(link);
    return is_found;
}

static bool is_named_as_drawing(const char *name)
{
    return text_has_ending(name, ".svg|.svgz");
}

bool convert_vet(const char *name, const struct buffer *file, struct error *error)
{
    if (is_cut_webp(file))
        return error_set(error, "the picture is cut short");
    return !is_named_as_drawing(name) || !links_to_picture(file) ||
           error_set(error, "the SVG links to another picture; export it with its images embedded");
}

/* What a loader has to say comes back as its error. */
static void say_nothing(const char *domain, GLogLevelFlags level, const char *message, void *context)
{
}

static bool decode_other(const char *name, const struct buffer *file, struct original *original,
                         struct error *error)
{
    if (!convert_vet(name, file, error))
        return false;
    g_log_set_default_handler(say_nothing, NULL);
    /* Its start may be a long comment, by which no loader would know it. */
    struct sizing sizing = {is_named_as_drawing(name), .error = error};
    GError *cause = NULL;
    GdkPixbufLoader *loader =
        sizing.is_drawing ? gdk_pixbuf_loader_new_with_type("svg", &cause) : gdk_pixbuf_loader_new();
    if (loader) {
        g_signal_connect(loader, "size-prepared", G_CALLBACK(on_size_known), &sizing);
        if (file->size == 0 || gdk_pixbuf_loader_write(loader, file->data, file->size, &cause))
            gdk_pixbuf_loader_close(loader, &cause);
    }
    GdkPixbuf *pixbuf = cause || sizing.is_refused ? NULL : gdk_pixbuf_loader_get_pixbuf(loader);
    if (pixbuf)
        take_pixbuf(pixbuf, gdk_pixbuf_loader_get_format(loader), original);
    else if (g_error_matches(cause, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
        error_set(error, "the file is not a PNG, JPEG, SVG, WebP, GIF, TIFF or HEIC picture");
    else if (!sizing.is_refused)
        error_set(error, "the picture is damaged or cut short%s%s", cause ? ": " : "",
                  cause ? g_strchomp(cause->message) : "");
    g_clear_error(&cause);
    if (loader)
        g_object_unref(loader);
    return pixbuf != NULL;
}

bool convert_picture(const char *name, struct buffer *file, struct error *error)
{
    struct image image = {.data = file->data, .size = file->size};
    struct original original = {0};
    bool ok = image_is_png_or_jpeg(&image) ? image_decode_original(&image, &original, error)
                                           : decode_other(name, file, &original, error);
    struct bitmap pixels = original_to_srgb(original);
    if (ok) {
        bitmap_reduce(&pixels, MAX_IMAGE_SIDE_PX);
        buffer_free(file);
        if (pixels.width * pixels.height >= LEAST_PHOTO_PIXELS && bitmap_is_opaque(&pixels))
            image_write_jpeg(&pixels, PHOTO_QUALITY, file);
        else
            image_write_png(&pixels, file);
    }
    bitmap_free(&pixels);
    return ok;
}
