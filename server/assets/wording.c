#include "server/assets/wording.h"

#include "proto/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool wording_names_file(const char *font)
{
    return text_has_ending(font, ".ttf|.otf|.ttc|.otc|.woff|.woff2");
}

bool wording_find_font(const char *font, struct assets *assets, uint64_t *id, struct error *error)
{
    bool is_file = wording_names_file(font);
    const struct asset *file = is_file ? assets_get(assets, font, USE_AS_IT_IS, error) : NULL;
    *id = file ? file->image.id : 0;
    return file || !is_file || error_prefix(error, "the font %s: ", font);
}

void wording_name(const struct wording *wording, struct buffer *out)
{
    buffer_printf(out, "%c%" PRIu64 " %d %d %d %d %u %" PRIu32 "\n%s\n%s", ASSET_WORDING, wording->font_id,
                  wording->size_px, wording->width_px, wording->height_px, wording->spacing_percent,
                  wording->align, wording->color, wording->font, wording->text);
}

bool wording_order(struct wording *wording, struct assets *assets, const struct asset **picture,
                   struct error *error)
{
    if (!wording_find_font(wording->font, assets, &wording->font_id, error))
        return false;
    struct buffer name = {0};
    wording_name(wording, &name);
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
    name += *name != '\0';
    wording.font = strsep(&name, "\n");
    wording.text = name ? name : "";
    return wording;
}
