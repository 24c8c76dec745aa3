/* A shader as a renderer gets it: the artist's text, and what its header asks of the host. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/stream/frame.h"

enum { SHADER_MAX_UNIFORMS = 56, SHADER_MAX_IMAGES = 15, SHADER_MAX_PASSES = 32 };

enum uniform_type {
    UNIFORM_FLOAT,
    UNIFORM_BOOL,
    UNIFORM_EVENT, /* true for one tick, when its number goes from 0 to 1 */
    UNIFORM_LONG,
    UNIFORM_POINT,
    UNIFORM_COLOR,
    UNIFORM_IMAGE,
    UNIFORM_WAVE,
    UNIFORM_SPECTRUM,
    UNIFORM_TYPES
};

/* How many of a style's inputs it takes. */
static inline size_t uniform_width(enum uniform_type type)
{
    static const size_t widths[UNIFORM_TYPES] = {1, 1, 1, 1, [UNIFORM_POINT] = 2, [UNIFORM_COLOR] = 4};
    return widths[type];
}

/* It owns nothing. A text that is absent is empty. */
struct shader {
    const char *name, *fragment, *vertex_name, *vertex;
    bool is_built_in, is_shadertoy;
    struct uniform {
        const char *name;
        enum uniform_type type;
    } uniforms[SHADER_MAX_UNIFORMS];
    size_t uniform_count;
    struct shader_pass {
        const char *target, *width, *height; /* the sizes are formulas */
        bool is_persistent, is_float;
    } passes[SHADER_MAX_PASSES];
    size_t pass_count; /* at least 1 */
};

void shader_write(const struct shader *shader, struct buffer *out);
/* The shader points into the asset. False if that is of another type, not whole, or damaged. */
bool shader_read(struct shader *shader, const struct image *asset);

/* Whether a pass keeps something from one tick to the next. */
bool shader_has_memory(const struct shader *shader);

/* Works out a pass's width or height: numbers, $WIDTH, $HEIGHT and $input, + - * /, brackets, floor, ceil,
 * min and max. NaN if it is no such formula. In shader_size.c. */
float shader_size(const struct shader *shader, const char *formula, vec2 size, const float *inputs);
