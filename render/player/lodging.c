#include "render/player/lodging.h"

#include "proto/base/text.h"

#include <string.h>
#include <strings.h>

const struct display *displays_find(const struct displays *displays, const char *name)
{
    for (const struct display *d = displays->items; d < displays->items + displays->count && name[0]; d++)
        if (strcasecmp(d->connector, name) == 0 || strcmp(d->place, name) == 0)
            return d;
    return NULL;
}

const struct display *lodging_choose(struct lodging *lodging, const char *asked,
                                     const struct displays *displays, size_t expected, bool shows_all)
{
    if (strcmp(lodging->asked, asked) != 0) {
        *lodging = (struct lodging){0};
        text_copy(lodging->asked, sizeof lodging->asked, asked);
    }
    int number = display_name_to_number(asked);
    if (number == NOT_A_NUMBER)
        return displays_find(displays, asked);

    bool one_was_late = displays->count > lodging->most_seen && lodging->most_seen < expected;
    if ((!lodging->name[0] || one_was_late) && (size_t)number < displays->count) {
        const struct display *counted = &displays->items[number];
        text_copy(lodging->name, sizeof lodging->name,
                  counted->connector[0] ? counted->connector : counted->place);
    }
    if (!lodging->first_name[0])
        memcpy(lodging->first_name, lodging->name, sizeof lodging->name);
    if (displays->count > lodging->most_seen)
        lodging->most_seen = displays->count;
    const struct display *display = displays_find(displays, lodging->name);
    return display || !shows_all ? display : displays_find(displays, lodging->first_name);
}
