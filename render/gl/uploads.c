#include "render/gl/uploads.h"

#include "proto/base/random.h"

#include <stdlib.h>

enum { EXIF_UPSIDE_DOWN = 4 };

struct upload {
    uint64_t key, picture;  /* the latest that asked for it */
    struct columns columns; /* an image has only its texture */
    struct upload *next;
};

static struct columns *find_or_add(struct uploads *uploads, uint64_t key)
{
    struct upload *upload = uploads->first;
    while (upload && upload->key != key)
        upload = upload->next;
    if (!upload) {
        upload = memory_zeroed(1, sizeof *upload);
        *upload = (struct upload){key, .next = uploads->first};
        uploads->first = upload;
    }
    upload->picture = uploads->picture;
    return &upload->columns;
}

static bool fits(const struct device *device, const struct bitmap *bitmap)
{
    return bitmap->width <= device->max_side && bitmap->height <= device->max_side;
}

static GLuint upload_image(const struct device *device, const struct bitmap *bitmap, enum image_use use)
{
    struct bitmap copy = {0};
    if (!fits(device, bitmap) || use >= IMAGE_FOR_ISF) {
        copy = bitmap_resized(bitmap, SDL_min(bitmap->width, device->max_side),
                              SDL_min(bitmap->height, device->max_side));
        bitmap_orient(&copy, use >= IMAGE_FOR_ISF ? EXIF_UPSIDE_DOWN : 1);
        bitmap = &copy;
    }
    GLuint texture = texture_create();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, bitmap->width, bitmap->height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 bitmap->pixels);
    bitmap_free(&copy);
    if (use == IMAGE_SCALED || use == IMAGE_FOR_TOY) {
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }
    if (use == IMAGE_FOR_TOY) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    }
    return texture;
}

GLuint uploads_image(struct uploads *uploads, const struct device *device, const struct texture *texture,
                     const struct texture_chain *chain, enum image_use use)
{
    for (size_t i = 0; chain && i < chain->levels.count && !fits(device, &texture->bitmap); i++)
        texture = &chain->levels.items[i];
    struct columns *image = find_or_add(uploads, hash_u64(texture->id, use));
    if (!image->texture)
        image->texture = upload_image(device, &texture->bitmap, use);
    return image->texture;
}

static void upload_layer(GLint layer, const void *numbers, uint32_t count)
{
    GLsizei rows = (GLsizei)(count / COLUMN_ROW);
    GLsizei rest = (GLsizei)(count % COLUMN_ROW);
    if (rows > 0)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, COLUMN_ROW, rows, 1, GL_RED_INTEGER, GL_INT,
                        numbers);
    if (rest > 0)
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, rows, layer, rest, 1, 1, GL_RED_INTEGER, GL_INT,
                        (const uint32_t *)numbers + (size_t)rows * COLUMN_ROW);
}

/* Returns how many there are. */
static GLint assign_layers(struct columns *columns, const struct batch *batch, const struct motion *motion)
{
    GLint sizes[LAYER_KINDS] = {[LAYER_HOME] = batch->home_x ? 2 : 0,
                                [LAYER_SCALE] = batch->scale != NULL,
                                [LAYER_COLOR] = batch->color != NULL,
                                [LAYER_CHANCE] = batch->style.turn > 0};
    GLint count = 0;
    for (int kind = 0; kind < LAYER_KINDS; kind++) {
        GLint size = kind < COLUMN_KINDS && motion->columns[kind].value ? 2 : sizes[kind];
        columns->layers[kind] = size ? count : -1;
        count += size;
    }
    return count;
}

/* A turning sprite's three numbers, to ten bits each, and whether its hash is odd. */
static void upload_chances(GLint layer, uint32_t count)
{
    uint32_t *chances = memory_zeroed(count, sizeof *chances);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t own = hash_u64(0, i);
        chances[i] =
            (uint32_t)(own >> 54 | (own << 20) >> 54 << 10 | (own << 40) >> 54 << 20 | (own & 1) << 30);
    }
    upload_layer(layer, chances, count);
    free(chances);
}

static void upload_fixed(struct columns *columns, const struct batch *batch, const struct motion *motion,
                         uint32_t count)
{
    GLint layers = assign_layers(columns, batch, motion);
    if (!columns->texture)
        glGenTextures(1, &columns->texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, columns->texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R32I, (GLsizei)smaller(count, COLUMN_ROW),
                 (GLsizei)((count + COLUMN_ROW - 1) / COLUMN_ROW), layers, 0, GL_RED_INTEGER, GL_INT, NULL);
    if (batch->home_x) {
        upload_layer(columns->layers[LAYER_HOME], batch->home_x, count);
        upload_layer(columns->layers[LAYER_HOME] + 1, batch->home_y, count);
    }
    if (batch->scale)
        upload_layer(columns->layers[LAYER_SCALE], batch->scale, count);
    if (batch->color)
        upload_layer(columns->layers[LAYER_COLOR], batch->color, count);
    if (batch->style.turn > 0)
        upload_chances(columns->layers[LAYER_CHANCE], count);
    columns->largest_scale = batch->scale ? 0 : 1;
    for (size_t i = 0; batch->scale && i < count; i++)
        columns->largest_scale = greater(columns->largest_scale, batch->scale[i]);
    free(columns->is_block_stirred);
    columns->is_block_stirred = memory_zeroed(count / STIR_BLOCK + 1, sizeof(bool));
}

/* It errs towards yes, so that it holds for any moment of the tick and needs no square root. */
static bool may_be_stirred(const struct batch *batch, const struct motion *motion, size_t first, size_t end)
{
    const struct style *style = &batch->style;
    float per_px = batch->home_x && style->stir_distance_px > 0 ? 1 / style->stir_distance_px : 0;
    float per_step = (per_px + (style->stir_speed_px_s > 0 ? TICKS_PER_SECOND / style->stir_speed_px_s : 0)) /
                     UNITS_PER_PX;
    const int32_t *x = (const int32_t *)motion->x.value;
    const int32_t *y = (const int32_t *)motion->y.value;
    const int32_t *step_x = (const int32_t *)motion->x.step;
    const int32_t *step_y = (const int32_t *)motion->y.step;
    int stirred = !batch->home_x;
    /* In short stretches with no branch, which the compiler does several at a time. */
    for (size_t start = first; start < end && !stirred; start += 64)
        for (size_t i = start, stop = smaller(start + 64, end); i < stop; i++)
            stirred |= per_step * (fabsf((float)step_x[i]) + fabsf((float)step_y[i])) +
                           per_px * (fabsf((float)x[i] / UNITS_PER_PX - batch->home_x[i]) +
                                     fabsf((float)y[i] / UNITS_PER_PX - batch->home_y[i])) >=
                       CALM_STIR;
    return stirred;
}

static void upload_moving(struct columns *columns, const struct batch *batch, const struct motion *motion)
{
    for (int kind = 0; kind < COLUMN_KINDS; kind++) {
        if (columns->layers[kind] < 0)
            continue;
        upload_layer(columns->layers[kind], motion->columns[kind].value, motion->count);
        upload_layer(columns->layers[kind] + 1, motion->columns[kind].step, motion->count);
    }
    for (size_t first = 0;
         batch->style.shape == SHAPE_SPRITES && batch->style.turn > 0 && first < motion->count;
         first += STIR_BLOCK)
        columns->is_block_stirred[first / STIR_BLOCK] =
            may_be_stirred(batch, motion, first, smaller(first + STIR_BLOCK, motion->count));
}

const struct columns *uploads_columns(struct uploads *uploads, const struct drawing *drawing)
{
    const struct batch *batch = drawing->batch;
    struct columns *columns = find_or_add(uploads, drawing->identity);
    bool is_new = !drawing->identity || !columns->texture ||
                  (batch->style.turn > 0 && columns->layers[LAYER_CHANCE] < 0);
    if (is_new)
        upload_fixed(columns, batch, drawing->motion,
                     drawing->identity ? drawing->motion->capacity : drawing->motion->count);
    glBindTexture(GL_TEXTURE_2D_ARRAY, columns->texture);
    if (is_new || columns->revision != drawing->revision)
        upload_moving(columns, batch, drawing->motion);
    columns->revision = drawing->revision;
    return columns;
}

void uploads_sweep(struct uploads *uploads)
{
    for (struct upload **link = &uploads->first; *link;) {
        struct upload *upload = *link;
        if (upload->picture == uploads->picture) {
            link = &upload->next;
            continue;
        }
        *link = upload->next;
        glDeleteTextures(1, &upload->columns.texture);
        free(upload->columns.is_block_stirred);
        free(upload);
    }
    uploads->picture++;
}

void uploads_free(struct uploads *uploads)
{
    while (uploads->first)
        uploads_sweep(uploads);
}
