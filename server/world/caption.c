#include "server/world/caption.h"

#include <string.h>

void caption_want(struct caption *caption, const struct wording *wording)
{
    caption->wanted.size = 0;
    if (wording)
        wording_name(wording, &caption->wanted);
    const struct asset *picture = caption_picture(caption);
    caption->is_set = !wording || (picture && strcmp(picture->name, buffer_text(&caption->wanted)) == 0);
}

const struct asset *caption_picture(const struct caption *caption)
{
    return caption->held.count > 0 ? caption->held.items[0] : NULL;
}

void caption_take(struct caption *caption, const char *name, const struct assets *pictures)
{
    assets_free(&caption->held);
    assets_borrow(&caption->held, pictures, name, 0);
    caption->is_set = strcmp(name, buffer_text(&caption->wanted)) == 0;
}

void caption_free(struct caption *caption)
{
    buffer_free(&caption->wanted);
    assets_free(&caption->held);
}

void word_order_free(struct word_order *order)
{
    buffer_free(&order->list);
    assets_free(&order->pictures);
    *order = (struct word_order){0};
}
