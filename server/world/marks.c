#include "server/world/marks.h"

struct marks marks_make(struct layer *layer, size_t count)
{
    float *moving = layer_array(layer, 3 * count, float);
    struct marks marks = {(uint32_t)count, moving, moving + count, moving + 2 * count};
    marks.scale = arena_array(&layer->arena, count, sizeof *marks.scale);
    marks.color = arena_array(&layer->arena, count, sizeof *marks.color);
    for (size_t i = 0; i < count; i++) {
        marks_move(&marks, i, rect_centre(layer->settings->region));
        marks.level[i] = marks.scale[i] = 1;
        marks.color[i] = color_pack(COLOR_WHITE);
    }
    return marks;
}

void marks_archive(const struct marks *marks, struct archive *archive)
{
    archive_array(archive, marks->x, marks->count);
    archive_array(archive, marks->y, marks->count);
    archive_array(archive, marks->level, marks->count);
}

struct batch batch_part(struct batch batch, size_t first, size_t count)
{
    const struct points *all = &batch.points;
    batch.points = (struct points){(uint32_t)count, all->x + first, all->y + first, all->level + first};
    batch.scale += first;
    batch.color += first;
    return batch;
}
