#include "server/world/trails.h"

#include <assert.h>

enum { MAX_SEGMENTS = 48 };

struct trails trails_make(struct layer *layer, const struct marks *heads, float seconds)
{
    size_t ticks = (size_t)greater(seconds * TICKS_PER_SECOND, 1);
    size_t count = seconds > 0 ? heads->count : 0;
    struct trails trails = {.heads = heads, .ticks_apart = (ticks + MAX_SEGMENTS - 1) / MAX_SEGMENTS};
    trails.run = ticks / trails.ticks_apart + 1;
    trails.length = ticks + 1;
    assert(trails.run > 1 && trails.length > 1);
    trails.lines = marks_make(layer, count * trails.run);
    trails.history = layer_array(layer, count * trails.length, vec2);

    for (size_t head = 0; head < count; head++) {
        for (size_t tick = 0; tick < trails.length; tick++)
            trails.history[head * trails.length + tick] = marks_at(heads, head);
        for (size_t i = 0, mark = head * trails.run; i < trails.run; i++, mark++) {
            float left = 1 - (float)i / (float)(trails.run - 1);
            trails.lines.scale[mark] = heads->scale[head] * (0.3f + 0.7f * left);
            trails.lines.color[mark] =
                color_pack(color_fade(color_unpack(heads->color[head]), left * sqrtf(left)));
        }
    }
    trails_follow(&trails, 0);
    return trails;
}

/* Every tick is remembered, so that each point of a line glides along the path rather than hopping. */
void trails_follow(const struct trails *trails, int64_t tick)
{
    size_t newest = (size_t)tick % trails->length;
    for (size_t head = 0; head < trails->lines.count / trails->run; head++) {
        vec2 *history = trails->history + head * trails->length;
        history[newest] = marks_at(trails->heads, head);
        for (size_t i = 0, at = newest; i < trails->run; i++) {
            marks_move(&trails->lines, head * trails->run + i, history[at]);
            at += (at < trails->ticks_apart ? trails->length : 0) - trails->ticks_apart;
        }
    }
}

void trails_archive(const struct trails *trails, struct archive *archive)
{
    marks_archive(&trails->lines, archive);
    archive_array(archive, trails->history, trails->lines.count / trails->run * trails->length);
}

struct batch trails_batch(const struct trails *trails, float width, float opacity)
{
    return marks_batch(&trails->lines, (struct style){.shape = SHAPE_STRIPS,
                                                      .brush = BRUSH_GLOW,
                                                      .blend = BLEND_ADD,
                                                      .run = (uint32_t)trails->run,
                                                      .size_px = {width, width},
                                                      .ramp = faint(opacity)});
}
