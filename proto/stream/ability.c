#include "proto/stream/ability.h"

#include "proto/base/memory.h"

#include <string.h>

static const char *const NAMES[] = {"looks",  "assets", "counts",  "angles", "sizes", "colors",
                                    "frames", "fields", "shaders", "films",  "swaps", "sound"};
_Static_assert(ABLE_ALL + 1 == 1 << COUNT_OF(NAMES), "every ability has a name");

unsigned batch_demands(const struct batch *batch)
{
    const struct points *points = &batch->points;
    return (batch->capacity ? ABLE_COUNTS : 0U) | (points->angle ? ABLE_ANGLES : 0U) |
           (points->size ? ABLE_SIZES : 0U) |
           (points->red || points->green || points->blue ? ABLE_COLORS : 0U) |
           (points->frame ? ABLE_FRAMES : 0U) | (batch->swaps_image ? ABLE_SWAPS : 0U) |
           (batch->style.shape == SHAPE_FIELD ? ABLE_FIELDS : 0U) |
           (shape_is_shader(batch->style.shape) ? ABLE_SHADERS : 0U) |
           (batch->image && batch->image->encoding == IMAGE_FILM ? ABLE_FILMS : 0U);
}

unsigned frame_demands(const struct frame *frame)
{
    unsigned demands = 0;
    for (size_t i = 0; i < frame->repertoire_count; i++) {
        demands |= frame->repertoire[i]->is_restyled ? ABLE_LOOKS : 0U;
        for (size_t j = 0; j < frame->repertoire[i]->batch_count; j++)
            demands |= batch_demands(&frame->repertoire[i]->batches[j]);
    }
    return demands;
}

void abilities_write(unsigned abilities, struct buffer *out)
{
    for (; abilities; abilities &= abilities - 1)
        buffer_name(out, ability_name(abilities));
}

unsigned abilities_read(struct reader *in)
{
    unsigned abilities = 0;
    while (in->left > 0 && !in->failed) {
        char name[32];
        reader_name(in, name, sizeof name);
        for (unsigned i = 0; i < COUNT_OF(NAMES); i++)
            abilities |= strcmp(name, NAMES[i]) == 0 ? 1U << i : 0;
    }
    return abilities;
}

const char *ability_name(unsigned abilities)
{
    return NAMES[__builtin_ctz(abilities)];
}
