/* Plain ASCII text, in whichever monospaced font the system has. */
#pragma once

#include "render/player/doodle.h"

struct font {
    struct texture_chain glyphs; /* in one row; no level if the system has no font */
    vec2 cell_px;
};

void font_load(struct font *font, int size_px);
void font_free(struct font *font);

/* `corner` is the top left. Without a font, this draws nothing. */
void font_draw(struct font *font, struct doodle *doodle, vec2 corner, const char *text, struct color color);
