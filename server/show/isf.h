/* Reads a shader's file: ISF 1 or 2, a Shadertoy's mainImage, or plain GLSL with no header. */
#pragma once

#include "proto/stream/shader.h"
#include "server/show/param.h"

/* A shader, and each of its uniforms as a parameter that has no place yet. An image that it imports has its
 * path as the fallback. */
struct isf {
    struct shader shader;
    struct param params[SHADER_MAX_UNIFORMS];
};

/* Set the shader's names and texts, and zero the rest. All that it makes is in the arena. */
bool isf_read(struct isf *isf, struct arena *arena, struct error *error);
