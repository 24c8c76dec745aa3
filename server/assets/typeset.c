#include "server/assets/typeset.h"

#include "proto/image/encode.h"
#include "proto/os/file.h"
#include "server/assets/wording.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MAX_NAMED_GLYPHS = 5 };

static const float SHRINKING = 0.94f;

struct press {
    PangoFontMap *fonts;
    PangoFontDescription *font;
    PangoLayout *layout;
    struct buffer caveat;
};

/* Cairo remembers a font by its path, and never lets go of a configuration. So each file is opened once, for
 * good. */
struct font_file {
    uint64_t id;
    FcConfig *config;
    PangoFontDescription *font; /* NULL if it is damaged */
    struct font_file *next;
};

/* Fontconfig takes only a path, and the file that the asset was read from may have changed since. */
static void read_font_file(struct font_file *opened, const struct image *file)
{
    char path[32];
    int fd = memfd_create("font", MFD_CLOEXEC);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    opened->config = FcInitLoadConfigAndFonts();
    bool is_added = file_write_all(fd, file->data, file->size) &&
                    FcConfigAppFontAddFile(opened->config, (const FcChar8 *)path);
    const FcFontSet *added = FcConfigGetFonts(opened->config, FcSetApplication);
    if (!is_added || !added || added->nfont == 0) {
        close(fd);
        return;
    }
    /* A name of its own, or an installed font of the same name would come first. */
    FcPatternDel(added->fonts[0], FC_FAMILY);
    FcPatternAddString(added->fonts[0], FC_FAMILY, (const FcChar8 *)"Scoot File");
    opened->font = pango_fc_font_description_from_pattern(added->fonts[0], FALSE);
}

static bool open_font_file(struct press *press, const struct asset *file, struct error *error)
{
    static struct font_file *all;
    static GMutex lock;
    g_mutex_lock(&lock);
    struct font_file *opened = all;
    while (opened && opened->id != file->image.id)
        opened = opened->next;
    if (!opened) {
        opened = memory_zeroed(1, sizeof *opened);
        *opened = (struct font_file){file->image.id, .next = all};
        read_font_file(all = opened, &file->image);
    }
    g_mutex_unlock(&lock);
    press->font = pango_font_description_copy(opened->font);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(press->fonts), opened->config);
    return press->font || error_set(error, "the font %s is damaged, or is no font", file->name);
}

static void open_installed_font(struct press *press, const char *name)
{
    /* The end of a family's name may look like a style, as in Times New Roman. */
    PangoFontFamily **families;
    int count;
    size_t longest = 0;
    pango_font_map_list_families(press->fonts, &families, &count);
    for (int i = 0; i < count; i++) {
        const char *family = pango_font_family_get_name(families[i]);
        size_t length = strlen(family);
        if (length > longest && strncasecmp(family, name, length) == 0 && strchr(" ,", name[length]))
            longest = length;
    }
    g_free(families);
    struct buffer spelt = {0};
    buffer_printf(&spelt, "%.*s%s%s", (int)longest, name, longest ? "," : "", name + longest);
    press->font = pango_font_description_from_string(buffer_text(&spelt));
    spelt.size = longest;
    if (!longest || strcasecmp(pango_font_description_get_family(press->font), buffer_text(&spelt)) != 0)
        buffer_printf(&press->caveat, "The font \"%s\" is not installed, so another stands in. ", name);
    buffer_free(&spelt);
}

/* Returns the extent of its lines. */
static PangoRectangle lay_out(struct press *press, const struct wording *wording)
{
    static const PangoAlignment alignments[] = {PANGO_ALIGN_LEFT, PANGO_ALIGN_CENTER, PANGO_ALIGN_RIGHT};
    PangoContext *context = pango_font_map_create_context(press->fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    /* Or left and right would change places for a text that runs from the right. */
    pango_context_set_base_dir(context, PANGO_DIRECTION_NEUTRAL);
    PangoLayout *layout = press->layout = pango_layout_new(context);
    g_object_unref(context);

    pango_layout_set_text(layout, wording->text, -1);
    pango_layout_set_width(layout, wording->width_px * PANGO_SCALE);
    pango_layout_set_alignment(layout, alignments[wording->align]);
    pango_layout_set_line_spacing(layout, (float)wording->spacing_percent / 100);
    PangoRectangle extent;
    for (float size_px = (float)wording->size_px;;) {
        pango_font_description_set_absolute_size(press->font, (double)size_px * PANGO_SCALE);
        pango_layout_set_font_description(layout, press->font);
        pango_layout_get_pixel_extents(layout, NULL, &extent);
        float excess = greater((float)extent.width / (float)(wording->width_px + 1),
                               (float)extent.height / (float)wording->height_px);
        if (excess <= 1 || size_px < 2)
            return extent;
        size_px *= lesser(SHRINKING, 1 / sqrtf(excess));
    }
}

static void note_missing_glyphs(struct press *press)
{
    PangoLayoutIter *at = pango_layout_get_iter(press->layout);
    int count = 0;
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(at);
        for (int i = 0; run && i < run->glyphs->num_glyphs && count < MAX_NAMED_GLYPHS; i++) {
            PangoGlyph glyph = run->glyphs->glyphs[i].glyph;
            gunichar code = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
            char letter[8] = "";
            if (glyph == code || !g_unichar_validate(code))
                continue;
            g_unichar_to_utf8(code, letter);
            buffer_printf(&press->caveat, "%s %s (U+%04X)", count++ ? "," : "No font here has", letter, code);
        }
    } while (pango_layout_iter_next_run(at));
    pango_layout_iter_free(at);
    buffer_printf(&press->caveat, count ? ". Install one that does, or name its file. " : "");
}

static struct bitmap print(const struct press *press, const struct wording *wording, PangoRectangle extent)
{
    int margin = wording_margin_px(wording);
    struct bitmap bitmap = bitmap_make(MIN(extent.width + 2 * margin, MAX_IMAGE_SIDE_PX),
                                       MIN(extent.height + 2 * margin, MAX_IMAGE_SIDE_PX));
    struct color color = color_unpack(wording->color);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        bitmap.pixels, CAIRO_FORMAT_ARGB32, bitmap.width, bitmap.height, 4 * bitmap.width);
    cairo_t *cairo = cairo_create(surface);
    cairo_set_source_rgba(cairo, (double)color.r, (double)color.g, (double)color.b, (double)color.a);
    cairo_move_to(cairo, margin - extent.x, margin - extent.y);
    pango_cairo_show_layout(cairo, press->layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);

    /* Cairo's pixels are words of premultiplied ARGB. */
    for (uint8_t *pixel = bitmap.pixels; pixel < bitmap.pixels + bitmap_size(&bitmap); pixel += 4) {
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        struct color found = color_unpack(word << 8 | word >> 24);
        store_u32(pixel, word ? color_pack(color_shade(found, 1 / found.a)) : wording->color & ~0xffU);
    }
    return bitmap;
}

static const struct asset *set(struct press *press, struct assets *assets, const char *name,
                               const struct wording *wording, struct error *error)
{
    if (!wording->font_id)
        open_installed_font(press, wording->font);
    else if (!open_font_file(press, assets_find(assets, wording->font, wording->font_id), error))
        return NULL;
    PangoRectangle extent = lay_out(press, wording);
    note_missing_glyphs(press);
    struct bitmap picture = print(press, wording, extent);
    struct buffer file = {0};
    image_write_png(&picture, &file);
    struct asset *asset = (struct asset *)assets_add(assets, name, &file, error);
    if (asset && asset->holders == 1 && press->caveat.size > 0)
        error_set(&asset->caveat, "%.*s", (int)press->caveat.size - 1, buffer_text(&press->caveat));
    bitmap_free(&picture);
    buffer_free(&file);
    return asset;
}

const struct asset *typeset_load(void *context, struct assets *assets, const char *name, enum asset_use use,
                                 struct error *error)
{
    const struct asset *asset = assets_borrow(assets, assets->inherited, name, 0);
    if (!asset && *name != ASSET_WORDING)
        error_set(error, "this file is not at hand");
    if (asset || *name != ASSET_WORDING)
        return asset;
    char *copy = memory_text(name);
    struct wording wording = wording_read(copy);
    struct press press = {pango_cairo_font_map_new()};
    asset = set(&press, assets, name, &wording, error);
    if (press.layout)
        g_object_unref(press.layout);
    pango_font_description_free(press.font);
    g_object_unref(press.fonts);
    buffer_free(&press.caveat);
    free(copy);
    return asset;
}
