/* Several sprites in one picture, a row for each, so that one batch can draw them all in any order. For a
 * flock each has a row for every bend, and swims along it. */
#pragma once

#include "server/assets/asset.h"
#include "server/world/pictures.h"

enum { MAX_SPRITE_FILES = 16, MAX_SPRITE_FRAMES = 64, SWIM_BENDS = 7, SWIM_STROKES = 12 };

struct sprite_sheet {
    struct pictures_named files; /* with none, our own fish in the palette's colours */
    int frames;
    float swimmer_px; /* the length at which they swim; 0 if they do not */
    struct palette palette;
};

/* It points to the sheet. */
struct recipe sprite_sheet_recipe(const struct sprite_sheet *sheet);

int sprite_sheet_kinds(const struct sprite_sheet *sheet);
int sprite_sheet_columns(const struct sprite_sheet *sheet);
