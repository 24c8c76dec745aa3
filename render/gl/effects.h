/* Shaders at work: their passes, and what they remember from one tick to the next. */
#pragma once

#include "render/gl/library.h"
#include "render/gl/uploads.h"

static const float BRIGHTEST = 1e4f;

/* Set the first two fields, and zero the rest. */
struct effects {
    const struct device *device;
    struct uploads *uploads;
    struct library library;
    struct effect *first;
    GLuint copier;
};

/* Where a shader draws, and what it is given. */
struct easel {
    const struct target *onto;
    struct rect area;                    /* of its region, there */
    const struct target *behind, *ahead; /* each optional: a filter's input, or a transition's two sheets */
    float progress;
};

/* Returns false if there was nothing that could run. It leaves `onto` as what is drawn into. */
bool effects_run(struct effects *effects, const struct shader_drawing *drawing, const struct easel *easel);
/* Draws a part of one target over all of the one in use, with no light above `ceiling`. */
void effects_copy(struct effects *effects, const struct target *source, struct rect part, float opacity,
                  float ceiling);

/* Call after each picture. What it did not have in it forgets what it remembered. */
void effects_sweep(struct effects *effects);
void effects_free(struct effects *effects);
