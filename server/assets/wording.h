/* Words and how to set them. They are spelt out as an asset's name, and that asset is their picture. So they
 * are set once, and are then stored, recorded and sent like any other picture. */
#pragma once

#include "server/assets/asset.h"

enum align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT };

/* Lengths are in the picture's own pixels. */
struct wording {
    const char *text;
    const char *font; /* a name, or a file that is among the same assets */
    uint64_t font_id; /* of that file, or 0 */
    int size_px;      /* it is made smaller if the words do not fit */
    int width_px, height_px;
    int spacing_percent;
    enum align align;
    uint32_t color;
};

/* The picture has this much room on every side, for what overhangs its lines. */
static inline int wording_margin_px(const struct wording *wording)
{
    return 1 + wording->size_px / 4;
}

bool wording_names_file(const char *font);
/* Adds a font that is a file to the set, and gives its id; or 0 for an installed one. */
bool wording_find_font(const char *font, struct assets *assets, uint64_t *id, struct error *error);
/* Appends the name of its picture. */
void wording_name(const struct wording *wording, struct buffer *out);
/* Fills in the font's id, and sets *picture. That is NULL if the set cannot make it: see `lacks_wording`. */
bool wording_order(struct wording *wording, struct assets *assets, const struct asset **picture,
                   struct error *error);
/* It points into the name, and changes that. */
struct wording wording_read(char *name);
