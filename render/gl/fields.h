/* Water and smoke. */
#pragma once

#include "render/gl/effects.h"

/* A zeroed one is ready. */
struct fields {
    GLuint program, terrain;
    struct target behind;
};

void fields_draw(struct fields *fields, struct effects *effects, const struct target *sheet,
                 const struct drawing *drawing);
