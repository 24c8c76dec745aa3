#include "server/assets/wording.h"

#include "proto/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool wording_order(struct wording *wording, struct assets *assets, const struct asset **picture,
                   struct error *error)
{
    if (text_has_ending(wording->font, ".ttf|.otf|.ttc|.otc|.woff|.woff2")) {
        const struct asset *file = assets_get(assets, wording->font, USE_AS_IT_IS, error);
        if (!file)
            return error_prefix(error, "the font %s: ", wording->font);
        wording->font_id = file->image.id;
    }
    struct buffer name = {0};
    buffer_printf(&name, "%c%" PRIu64 " %d %d %d %d %u %" PRIu32 "\n%s\n%s", ASSET_WORDING, wording->font_id,
                  wording->size_px, wording->width_px, wording->height_px, wording->spacing_percent,
                  wording->align, wording->color, wording->font, wording->text);
    struct error cause;
    *picture = assets_get(assets, buffer_text(&name), USE_AS_PICTURE, &cause);
    buffer_free(&name);
    return *picture || !assets->load || error_set(error, "%s", cause.text);
}

struct wording wording_read(char *name)
{
    struct wording wording = {.font_id = strtoull(name + 1, &name, 10)};
    int *numbers[] = {&wording.size_px, &wording.width_px, &wording.height_px, &wording.spacing_percent};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = (int)strtol(name, &name, 10);
    wording.align = (enum align)strtoul(name, &name, 10);
    wording.color = (uint32_t)strtoul(name, &name, 10);
    name++;
    wording.font = strsep(&name, "\n");
    wording.text = name;
    return wording;
}
