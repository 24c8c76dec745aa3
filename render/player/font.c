#include "render/player/font.h"

#include "proto/os/log.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>

enum { FIRST_GLYPH = ' ', GLYPH_COUNT = 95, MARGIN_PX = 1 };

static TTF_Font *open_monospace(int size_px)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"monospace");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    FcChar8 *path;
    TTF_Font *font = NULL;
    if (match && FcPatternGetString(match, FC_FILE, 0, &path) == FcResultMatch)
        font = TTF_OpenFont((const char *)path, size_px);
    if (match)
        FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return font;
}

static void render_glyphs(struct font *font, TTF_Font *face)
{
    int advance = 0;
    TTF_GlyphMetrics(face, 'M', NULL, NULL, NULL, NULL, &advance);
    int cell_width = advance + 2 * MARGIN_PX;
    struct bitmap *bitmap = &font->glyphs.levels.items[font->glyphs.levels.count++].bitmap;
    *bitmap = bitmap_make(GLYPH_COUNT * cell_width, TTF_FontHeight(face));
    font->cell_px = (vec2){(float)advance, (float)bitmap->height};
    SDL_Surface *row = SDL_CreateRGBSurfaceWithFormatFrom(bitmap->pixels, bitmap->width, bitmap->height, 32,
                                                          4 * bitmap->width, SDL_PIXELFORMAT_RGBA32);
    for (int i = 0; i < GLYPH_COUNT; i++) {
        SDL_Surface *glyph =
            TTF_RenderGlyph_Blended(face, (Uint16)(FIRST_GLYPH + i), (SDL_Color){255, 255, 255, 255});
        SDL_SetSurfaceBlendMode(glyph, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(glyph, NULL, row, &(SDL_Rect){.x = i * cell_width + MARGIN_PX});
        SDL_FreeSurface(glyph);
    }
    SDL_FreeSurface(row);
}

void font_load(struct font *font, int size_px)
{
    *font = (struct font){.glyphs.levels.items[0].id = (uint64_t)size_px};
    TTF_Font *face = TTF_Init() == 0 ? open_monospace(size_px) : NULL;
    if (face) {
        render_glyphs(font, face);
        TTF_CloseFont(face);
    } else {
        log_warning("the overlay has no text, because no font is installed; fonts-dejavu-core would do");
    }
    TTF_Quit();
}

void font_free(struct font *font)
{
    levels_free(&font->glyphs.levels);
}

void font_draw(struct font *font, struct doodle *doodle, vec2 corner, const char *text, struct color color)
{
    vec2 half = {font->cell_px.x / 2 + MARGIN_PX, font->cell_px.y / 2};
    vec2 first = vec2_add((vec2){floorf(corner.x), floorf(corner.y)}, half);
    for (size_t i = 0; text[i] && font->glyphs.levels.count > 0; i++) {
        int glyph = text[i] - FIRST_GLYPH;
        if (glyph > 0 && glyph < GLYPH_COUNT)
            doodle_stamp(doodle, (struct stamp){&font->glyphs, GLYPH_COUNT, (uint32_t)glyph},
                         (vec2){first.x + (float)i * font->cell_px.x, first.y}, half, color);
    }
}
