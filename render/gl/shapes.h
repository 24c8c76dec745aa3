/* Draws batches. Every shape is a series of quads, whose corners a vertex shader works out from the columns.
 */
#pragma once

#include "render/gl/uploads.h"

struct shapes {
    GLuint programs[SHAPE_FIELD]; /* each built when it is first needed */
    GLuint vertex_array, indices;
};

/* It leaves its vertex array bound, which is all that any of our programs needs. */
void shapes_init(struct shapes *shapes);
/* Into the target in use. With `marks`, it also clears the alpha where it draws. */
void shapes_draw(struct shapes *shapes, const struct device *device, struct uploads *uploads,
                 const struct drawing *drawing, bool marks);

void blend_as(enum blend blend, bool marks);
void program_set_ramp(GLuint program, const struct palette *ramp);
