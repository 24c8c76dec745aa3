/* A picture, a film, or a folder's pictures in turn. */
#include "proto/base/text.h"
#include "server/world/layer.h"
#include "server/world/poster.h"

#include <stdio.h>
#include <string.h>

struct image_settings {
    struct show_layer layer;
    const struct asset *file;
    struct pictures_named slides;
    enum fit fit;
    float slide_s, fade_s, volume;
};

/* The coming one is listed unseen, so that renderers get it ahead. */
enum place { GOING, SHOWING, COMING, PLACES };

/* Slides are remembered by name, so that the show goes on from where it was when files come and go. */
struct slides {
    char going[256], showing[256];
    int64_t shown_ticks;
    struct poster posters[PLACES];
};

#define S struct image_settings
#define FIT_PARAM                                                 \
    PARAM_CHOICE(S, fit, "fit", "cover", "stretch|cover|contain", \
                 "cover fills the region and is cropped; contain shows all of it.")
static const struct param IMAGE_PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_OF(IMAGE, const struct asset *, S, file, "file", PARAM_REQUIRED,
             "A folder is a slide show, in order of name.", OR_FILM, OR_SEVERAL),
    FIT_PARAM,
    PARAM_NUMBER(S, slide_s, "seconds", "10", 0.1, 86400, "s", "How long each slide stays."),
    PARAM_NUMBER(S, fade_s, "fade", "1", 0, 60, "s",
                 "How long one slide takes to replace another, up to half of that."),
    {0},
};
static const struct param VIDEO_PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_OF(IMAGE, const struct asset *, S, file, "file", PARAM_REQUIRED, "The film.", OR_FILM),
    FIT_PARAM,
    PARAM_NUMBER(S, volume, "volume", "1", 0, 4, "", "Multiplies the level of its own sound."),
    {0},
};
#undef FIT_PARAM
#undef S

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct image_settings *s = (struct image_settings *)element;
    s->slides = assets_unfold(&show->assets, s->file, &show->arena);
    return show_layer_finish(&s->layer, show, 0, error);
}

static void create(struct layer *layer)
{
    struct slides *slides = layer->state = layer_array(layer, 1, struct slides);
    slides->posters[SHOWING].level = 1;
}

static const char *name_of(const struct image_settings *s, size_t slide)
{
    const char *name = s->slides.items[slide]->name;
    return strrchr(name, '/') ? strrchr(name, '/') + 1 : asset_label(name);
}

/* The slide of that name, or else the one that would follow it. */
static size_t find(const struct image_settings *s, const char *name)
{
    size_t slide = 0;
    while (slide < s->slides.count && text_compare_naturally(name_of(s, slide), name) < 0)
        slide++;
    return slide < s->slides.count ? slide : 0;
}

static void draw_slide(struct layer *layer, struct poster *poster, size_t slide)
{
    const struct image_settings *s = layer_settings(layer);
    const struct image *image = &s->slides.items[slide]->image;
    struct rect region = s->layer.region;
    /* Only a renderer knows a film's proportions. */
    bool is_film = image->encoding == IMAGE_FILM;
    struct rect picture = is_film ? region : fit_picture(s->fit, region, image_proportions(image));
    picture = rect_around(rect_centre(region), asset_limit_size((vec2){picture.width, picture.height}));
    struct batch batch =
        poster_batch(poster, image, picture,
                     (vec2){lesser(picture.width, region.width), lesser(picture.height, region.height)});
    batch.style.fit = is_film ? s->fit : FIT_STRETCH;
    layer_draw(layer, batch);
}

static void dress(struct layer *layer)
{
    const struct image_settings *s = layer_settings(layer);
    struct slides *slides = layer->state;
    size_t showing = find(s, slides->showing);
    if (s->file->image.encoding == IMAGE_FILM)
        layer->loop = (struct cue){s->file->image.id, .gain = s->volume * s->layer.opacity, .kind = CUE_FILM};
    if (s->slides.count > 1)
        draw_slide(layer, &slides->posters[GOING], find(s, slides->going));
    if (s->slides.count > 0)
        draw_slide(layer, &slides->posters[SHOWING], showing);
    if (s->slides.count > 1)
        draw_slide(layer, &slides->posters[COMING], (showing + 1) % s->slides.count);
}

static void turn_to(struct layer *layer, size_t going, size_t showing)
{
    const struct image_settings *s = layer_settings(layer);
    struct slides *slides = layer->state;
    snprintf(slides->going, sizeof slides->going, "%s", name_of(s, going));
    snprintf(slides->showing, sizeof slides->showing, "%s", name_of(s, showing));
    slides->shown_ticks = 0;
    layer->wants_dress = true;
}

static void step(struct layer *layer, const struct step *step)
{
    const struct image_settings *s = layer_settings(layer);
    struct slides *slides = layer->state;
    size_t count = s->slides.count;
    if (count > 0 && !*slides->showing)
        turn_to(layer, 0, 0);
    if (count > 1 && slides->shown_ticks >= seconds_to_ticks(s->slide_s)) {
        size_t showing = find(s, slides->showing);
        turn_to(layer, showing, (showing + 1) % count);
    }
    slides->shown_ticks++;
    float faded = (float)slides->shown_ticks * TICK_S / greater(lesser(s->fade_s, s->slide_s / 2), TICK_S);
    bool is_changing = faded < 1 && count > 1 && strcmp(slides->going, slides->showing) != 0 &&
                       strcmp(slides->going, name_of(s, find(s, slides->going))) == 0;
    float share = is_changing ? faded : 1;
    /* The one below stays until it is nearly hidden, or what lies behind both would show. */
    slides->posters[GOING].level = 1 - smoothstep(0.6f, 1, share);
    slides->posters[SHOWING].level = smoothstep(0, 1, share);
}

#define S struct slides
static const struct layout SLIDES_LAYOUT =
    PART_LAYOUT(S, FIELD(S, going), FIELD(S, showing), TICKS_FIELD(S, shown_ticks));
#undef S

static void archive_state(struct layer *layer, struct archive *archive)
{
    archive_records(archive, &SLIDES_LAYOUT, layer->state, 1);
    layer->wants_dress |= archive_is_loading(archive);
}

static uint64_t hash_state(const struct layer *layer, uint64_t hash)
{
    const struct slides *slides = layer->state;
    return hash_bytes(hash, slides->showing, strlen(slides->showing));
}

const struct layer_type LAYER_IMAGE = {{"image", "A picture, or a slide show of a folder.",
                                        sizeof(struct image_settings), IMAGE_PARAMS, NULL, finish},
                                       create,
                                       dress,
                                       step,
                                       archive_state,
                                       1,
                                       hash_state};
const struct layer_type LAYER_VIDEO = {{"video",
                                        "A film. It loops, and begins anew whenever its scene comes on.",
                                        sizeof(struct image_settings), VIDEO_PARAMS, NULL, finish},
                                       create,
                                       dress,
                                       step,
                                       archive_state,
                                       1,
                                       hash_state};
