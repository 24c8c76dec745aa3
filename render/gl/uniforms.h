/* What a shader is told: its inputs, the time, and where the visitors are. The program must be in use. */
#pragma once

#include "render/backend.h"
#include "render/gl/device.h"

/* An event is true where `fired` has the bit of its place among the uniforms. */
void uniforms_set_inputs(GLuint program, const struct shader *shader, const float *inputs, uint64_t fired);
/* A bit for each event that is switched on. */
uint64_t uniforms_events(const struct shader *shader, const float *inputs);

void uniforms_set_clock(GLuint program, double time_s, int frame, bool is_first);

/* Shadertoy's mouse: where the oldest visitor is or last was, and where they came in. In shares of the
 * region. */
struct mouse {
    vec2 at, pressed_at;
    bool is_down;
};

void uniforms_set_visitors(GLuint program, const struct drawing *drawing, struct mouse *mouse);
