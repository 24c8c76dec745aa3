/* Words in a region. They are set as a picture before the layer comes on stage. */
#include "server/assets/wording.h"
#include "server/world/layer.h"
#include "server/world/poster.h"

struct text_settings {
    struct show_layer layer;
    const char *text, *font;
    float size_px, spacing;
    struct color color;
    enum align align, vertical;
    const struct asset *picture;
    struct rect place; /* of that */
};

#define S struct text_settings
static const struct param PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_TEXT(S, text, "text", "",
               "The words, which usually stand between the tags. A new line there is one on stage.", PROSE,
               REBUILDS, .is_content = true),
    PARAM_TEXT(S, font, "font", "Sans", "A name, such as `DejaVu Sans Bold`, or a file.",
               .max = LONG_TEXT_BYTES, REBUILDS),
    PARAM_NUMBER(S, size_px, "size", "72", 2, 4000, "px",
                 "The size of the type. Words that do not fit the region are made smaller.", REBUILDS),
    PARAM_COLOR(S, color, "color", "#ffffff", "Their colour. Emoji keep their own.", REBUILDS),
    PARAM_CHOICE(S, align, "align", "center", "left|center|right", "Where the lines lie in the region.",
                 REBUILDS),
    PARAM_CHOICE(S, vertical, "valign", "middle", "top|middle|bottom", "The same, up and down.", REBUILDS),
    PARAM_NUMBER(S, spacing, "spacing", "1", 0.5, 4, "", "Multiplies the distance between lines.", REBUILDS),
    {0},
};
#undef S

/* The picture's pixels to each of the stage's: enough for a 4K output, if a picture can have so many. */
static float density_for(struct rect region, struct rect stage)
{
    const float output_px = 2160;
    const float most_px = 0.75f * MAX_IMAGE_SIDE_PX;
    return lesser(greater(output_px / lesser(stage.width, stage.height), 1),
                  most_px / greater(region.width, region.height));
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct text_settings *s = (struct text_settings *)element;
    if (!show_layer_finish(&s->layer, show, 0, error))
        return false;
    struct rect region = s->layer.region;
    float density = density_for(region, show_stage_rect(show));
    struct wording wording = {
        s->text,
        s->font,
        .size_px = (int)ceilf(lesser(s->size_px, lesser(region.height, 2 * region.width)) * density),
        (int)ceilf(region.width * density),
        (int)ceilf(region.height * density),
        (int)roundf(100 * s->spacing),
        s->align,
        color_pack(s->color)};
    if (*s->text && !wording_order(&wording, &show->assets, &s->picture, error))
        return false;
    if (!s->picture)
        return true;
    vec2 size = vec2_scale(image_proportions(&s->picture->image), 1 / density);
    struct rect room = rect_inset(region, -(float)wording_margin_px(&wording) / density);
    s->place = (struct rect){room.x + (room.width - size.x) * (float)s->align / 2,
                             room.y + (room.height - size.y) * (float)s->vertical / 2, size.x, size.y};
    return true;
}

static void create(struct layer *layer)
{
    struct poster *poster = layer->state = layer_array(layer, 1, struct poster);
    poster->level = 1;
}

static void dress(struct layer *layer)
{
    const struct text_settings *s = layer_settings(layer);
    if (!s->picture)
        return;
    struct batch batch =
        poster_batch(layer->state, &s->picture->image, s->place, (vec2){s->place.width, s->place.height});
    /* The words before stand in for a moment, and must not be stretched. */
    batch.style.fit = FIT_CONTAIN;
    layer_draw(layer, batch);
}

static void step(struct layer *layer, const struct step *step)
{
}

const struct layer_type LAYER_TEXT = {
    .schema = {.name = "text",
               .help = "Words in any script, wrapped in the region. They are never markup.",
               .size = sizeof(struct text_settings),
               .params = PARAMS,
               .finish = finish},
    .create = create,
    .dress = dress,
    .step = step,
    LAYER_WITHOUT_STATE,
};
