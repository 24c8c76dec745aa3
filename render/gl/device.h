/* The context, and what every part of the back end does with it: programs, and textures to draw into. */
#pragma once

#include "proto/base/error.h"
#include "proto/base/geometry.h"

#include <SDL.h>
#include <epoxy/gl.h>

struct device {
    SDL_GLContext context;
    const char *version;              /* the lines that GLSL must begin with */
    int max_side;                     /* of a texture, and of what is drawn into one */
    GLenum half_format, float_format; /* the best that it can draw into and filter */
    bool is_emulated, reports_resets;
};

/* Makes a hidden window with a context of the best kind that there is. */
bool device_open(struct device *device, SDL_Rect place, uint32_t flags, SDL_Window **window,
                 struct error *error);

/* The texts follow the version's lines. Returns 0 after a failure, with the driver's words in `log` and the
 * stage that failed, or 0 if it was the linking. */
GLuint program_build(const struct device *device, const char *vertex, const char *fragment, struct error *log,
                     GLenum *failed_stage);
/* One of ours, from the files NAME.glsl, each of which holds both stages. The list ends with NULL. */
GLuint program_build_own(const struct device *device, const char *const *names);
const char *glsl_file(const char *name);

#define uniform(program, name) glGetUniformLocation(program, name)

/* Binds a texture to the next unit, if the program uses that sampler. Start counting at 1. */
void program_sample(GLuint program, const char *name, GLuint texture, int *unit);

/* A texture to draw into, with its bottom row first. A zeroed one has no pixels yet. */
struct target {
    GLuint texture, framebuffer;
    GLenum format;
    int width, height;
    vec2 size; /* as it was asked for. Past the device's limit it has fewer pixels, and the same is drawn in
                  them */
};

/* Makes it that size, and what is drawn into. If it has changed, its pixels are clear. */
void target_use(struct target *target, const struct device *device, vec2 size, GLenum format);
/* Makes it what is drawn into again. */
void target_resume(const struct target *target);
void target_free(struct target *target);
/* A part of it, given from the top left in its `size`, as shares from the bottom left. */
struct rect target_share(const struct target *target, struct rect part);

/* Binds a new texture that is filtered, and clamped at its edges. */
GLuint texture_create(void);
