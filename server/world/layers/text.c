/* Words in a region. They are set as a picture before the layer comes on stage, and again as a caption when a
 * live value or a variable changes them. */
#include "proto/base/text.h"
#include "server/world/layer.h"
#include "server/world/poster.h"

#include <string.h>

struct text_settings {
    struct show_layer layer;
    const char *text, *font;
    float size_px, spacing;
    struct color color;
    enum align align, vertical;
    const struct asset *picture; /* of the words as the file has them */
    uint64_t font_id;
    const struct list *variables;
};

#define S struct text_settings
static const struct param PARAMS[] = {
    LAYER_PLACE_PARAMS(S),
    LAYER_BLEND_PARAMS(S, "normal"),
    PARAM_TEXT(S, text, "text", "",
               "The words, which usually stand between the tags. A new line there is one on stage. `{name}` "
               "shows a variable, and `{{` a brace.",
               PROSE, .is_content = true),
    PARAM_TEXT(S, font, "font", "Sans", "A name, such as `DejaVu Sans Bold`, or a file.",
               .max = LONG_TEXT_BYTES, REBUILDS),
    PARAM_NUMBER(S, size_px, "size", "72", 2, 4000, "px",
                 "The size of the type. Words that do not fit the region are made smaller."),
    PARAM_COLOR(S, color, "color", "#ffffff", "Their colour. Emoji keep their own."),
    PARAM_CHOICE(S, align, "align", "center", "left|center|right", "Where the lines lie in the region."),
    PARAM_CHOICE(S, vertical, "valign", "middle", "top|middle|bottom", "The same, up and down."),
    PARAM_NUMBER(S, spacing, "spacing", "1", 0.5, 4, "", "Multiplies the distance between lines."),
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

/* It points into `text`, which it fills. */
static struct wording wording_of(const struct text_settings *s, struct rect stage, struct buffer *text)
{
    struct rect region = s->layer.region;
    float density = density_for(region, stage);
    variables_expand(*s->variables, s->text, text, &(struct error){""});
    text->size = smaller(text->size, LONG_TEXT_BYTES);
    text_make_prose(buffer_text(text));
    return (struct wording){buffer_text(text),
                            s->font,
                            s->font_id,
                            (int)ceilf(lesser(s->size_px, lesser(region.height, 2 * region.width)) * density),
                            (int)ceilf(region.width * density),
                            (int)ceilf(region.height * density),
                            (int)roundf(100 * s->spacing),
                            s->align,
                            color_pack(s->color)};
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct text_settings *s = (struct text_settings *)element;
    s->variables = &show->variables;
    if (!show_layer_finish(&s->layer, show, 0, error) ||
        !wording_find_font(s->font, &show->assets, &s->font_id, error))
        return false;
    struct buffer text = {0};
    struct wording wording = wording_of(s, show_stage_rect(show), &text);
    bool ok = !*wording.text || wording_order(&wording, &show->assets, &s->picture, error);
    buffer_free(&text);
    return ok;
}

static bool settle(struct element *element, struct show *show, int *line, struct error *error)
{
    struct buffer text = {0};
    bool ok = variables_expand(show->variables, ((const struct text_settings *)element)->text, &text, error);
    buffer_free(&text);
    return ok || error_prefix(error, "<text>: ");
}

struct placard {
    struct poster poster;
    struct caption caption;
    bool has_changed;
};

static void create(struct layer *layer)
{
    struct placard *placard = layer->state = layer_array(layer, 1, struct placard);
    placard->poster.level = 1;
    layer->captions = &placard->caption;
    layer->caption_count = 1;
}

/* Until the right one comes, the one before stands in. */
static const struct asset *picture_for(struct placard *placard, const struct text_settings *s,
                                       const struct wording *wording)
{
    struct caption *caption = &placard->caption;
    caption_want(caption, *wording->text ? wording : NULL);
    bool is_the_files = s->picture && strcmp(s->picture->name, buffer_text(&caption->wanted)) == 0;
    placard->has_changed |= !is_the_files && (s->picture || *wording->text);
    if (!is_the_files && *wording->text)
        return caption_picture(caption) ? caption_picture(caption) : s->picture;
    caption_free(caption);
    return is_the_files ? s->picture : NULL;
}

static void dress(struct layer *layer)
{
    const struct text_settings *s = layer_settings(layer);
    struct placard *placard = layer->state;
    struct buffer text = {0};
    struct wording wording = wording_of(s, layer->stage, &text);
    const struct asset *picture = picture_for(placard, s, &wording);
    buffer_free(&text);
    if (!picture)
        return;
    float density = density_for(s->layer.region, layer->stage);
    vec2 size = vec2_scale(image_proportions(&picture->image), 1 / density);
    struct rect room = rect_inset(s->layer.region, -(float)wording_margin_px(&wording) / density);
    struct rect place = {room.x + (room.width - size.x) * (float)s->align / 2,
                         room.y + (room.height - size.y) * (float)s->vertical / 2, size.x, size.y};
    struct batch batch = poster_batch(&placard->poster, &picture->image, place, size);
    /* A renderer, too, lets the words before stand in for a moment, and they must not be stretched. */
    batch.style.fit = FIT_CONTAIN;
    /* A piece's home is sent only once, and the place of these words may move. */
    if (placard->has_changed)
        batch = (struct batch){{.brush = BRUSH_IMAGE, .size_px = size, .jump_px = 0.01f, .fit = FIT_COVER},
                               batch.points,
                               batch.image,
                               .swaps_image = true};
    layer_draw(layer, batch);
}

const struct layer_type LAYER_TEXT = {
    .schema = {.name = "text",
               .help = "Words in any script, wrapped in the region. They are never markup.",
               .size = sizeof(struct text_settings),
               .params = PARAMS,
               .finish = finish,
               .settle = settle},
    .create = create,
    .dress = dress,
    LAYER_WITHOUT_STATE,
};
