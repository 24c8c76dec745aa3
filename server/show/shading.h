/* An element's use of a shader. The shader's inputs become parameters of that element, so that they are set,
 * faded, saved and offered to controllers like any other. */
#pragma once

#include "proto/base/embedded.h"
#include "proto/stream/shader.h"
#include "server/show/schema.h"

/* A field of the element, whose first kind of child is SHADING_INPUTS(). */
struct shading {
    const char *path;
    struct list inputs; /* as the file gives them */

    const struct image *shader; /* NULL if there is none */
    bool is_filter;
    const struct param
        *params; /* one for each uniform; NULL for a built-in one, whose values are all numbers */
    size_t count;
    union shading_value {
        float number;
        bool is_on;
        int whole;
        unsigned choice;
        vec2 point;
        struct color color;
        const struct asset *image;
    } values[SHADER_MAX_UNIFORMS];
};

extern const struct schema INPUT_SCHEMA;

#define SHADING_INPUTS(owner, field)                                                                  \
    {                                                                                                 \
        &INPUT_SCHEMA, offsetof(owner, field) + offsetof(struct shading, inputs), SHADER_MAX_UNIFORMS \
    }

/* For a `finish`. It reads the file at `path`, and gives the element a schema of its own that has the inputs
 * too. `schema_size` is that of the struct which the element's schema is the start of. */
bool shading_open(struct shading *shading, struct element *element, size_t schema_size, struct show *show,
                  int *line, struct error *error);
/* One of our own filters. Its element has a parameter in `values` for each input after the image. */
void shading_open_built_in(struct shading *shading, const struct embedded_file *file, struct show *show);

/* Writes a batch for each of its images and then its own, which has `style` and `points`. Returns how many.
 */
size_t shading_draw(const struct shading *shading, struct style style, struct points points,
                    struct batch batches[SHADER_MAX_IMAGES + 1]);
