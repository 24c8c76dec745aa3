#include "render/gl/device.h"

#include "proto/base/bytes.h"
#include "proto/base/embedded.h"
#include "proto/base/memory.h"
#include "proto/os/log.h"

#include <stdlib.h>
#include <string.h>

extern const struct embedded_file GLSL_FILES[];

static bool is_emulated(void)
{
    static const char *const emulators[] = {"llvmpipe", "softpipe", "swrast", "SwiftShader",
                                            "Software Rasterizer"};
    for (size_t i = 0; i < COUNT_OF(emulators); i++)
        if (strstr((const char *)glGetString(GL_RENDERER), emulators[i]))
            return true;
    return false;
}

static void survey(struct device *device)
{
    GLint viewport[2];
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_side);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    device->max_side = SDL_min(device->max_side, SDL_min(viewport[0], viewport[1]));
    device->is_emulated = is_emulated();
    device->reports_resets = epoxy_has_gl_extension("GL_ARB_robustness");
    if (epoxy_is_desktop_gl()) {
        /* Shaders in the wild rely on the conversions that 4.2 allows. */
        device->version = epoxy_gl_version() >= 42 ? "#version 420 core\n" : "#version 330 core\n";
        device->half_format = GL_RGBA16F;
        device->float_format = GL_RGBA32F;
        return;
    }
    bool has_floats = epoxy_has_gl_extension("GL_EXT_color_buffer_float");
    device->version = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                      "precision highp sampler2D;\nprecision highp isampler2DArray;\n";
    device->half_format =
        has_floats || epoxy_has_gl_extension("GL_EXT_color_buffer_half_float") ? GL_RGBA16F : GL_RGBA8;
    device->float_format = has_floats && epoxy_has_gl_extension("GL_OES_texture_float_linear")
                               ? GL_RGBA32F
                               : device->half_format;
}

bool device_open(struct device *device, SDL_Rect place, uint32_t flags, SDL_Window **window,
                 struct error *error)
{
    static const struct {
        int profile, minor, flags, on_reset;
    } kinds[] = {
        {SDL_GL_CONTEXT_PROFILE_CORE, 3, SDL_GL_CONTEXT_ROBUST_ACCESS_FLAG,
         SDL_GL_CONTEXT_RESET_LOSE_CONTEXT},
        {SDL_GL_CONTEXT_PROFILE_CORE, 3},
        {SDL_GL_CONTEXT_PROFILE_ES, 0},
    };
    for (size_t i = 0; i < COUNT_OF(kinds) && !device->context; i++) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, kinds[i].profile);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, kinds[i].minor);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, kinds[i].flags);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, kinds[i].on_reset);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
        for (SDL_GLattr channel = SDL_GL_RED_SIZE; channel <= SDL_GL_BLUE_SIZE; channel++)
            SDL_GL_SetAttribute(channel, 8);
        *window = SDL_CreateWindow("Scoot", place.x, place.y, place.w, place.h,
                                   flags | SDL_WINDOW_HIDDEN | SDL_WINDOW_OPENGL);
        device->context = *window ? SDL_GL_CreateContext(*window) : NULL;
        error_set(error, "there is no OpenGL 3.3 or ES 3.0: %s", SDL_GetError());
        if (*window && !device->context)
            SDL_DestroyWindow(*window);
    }
    SDL_GL_ResetAttributes();
    if (device->context)
        survey(device);
    else
        *window = NULL;
    return device->context != NULL;
}

static bool attach(const struct device *device, GLuint program, GLenum stage, const char *text,
                   struct error *log)
{
    const char *texts[] = {device->version, stage == GL_VERTEX_SHADER ? "#define SCOOT_VERTEX\n" : "", text};
    GLuint shader = glCreateShader(stage);
    GLint is_compiled = false;
    glShaderSource(shader, COUNT_OF(texts), texts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    /* Warnings may come first, and fill any room that there is. */
    char words[16384] = "";
    glGetShaderInfoLog(shader, sizeof words, NULL, words);
    const char *line = strcasestr(words, "error") ? strcasestr(words, "error") : words;
    while (line > words && line[-1] != '\n')
        line--;
    error_set(log, "%.*s", (int)strcspn(line, "\n"), line);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return is_compiled;
}

GLuint program_build(const struct device *device, const char *vertex, const char *fragment, struct error *log,
                     GLenum *failed_stage)
{
    GLuint program = glCreateProgram();
    GLint is_linked = false;
    if (!attach(device, program, GL_FRAGMENT_SHADER, fragment, log)) {
        *failed_stage = GL_FRAGMENT_SHADER;
    } else if (!attach(device, program, GL_VERTEX_SHADER, vertex, log)) {
        *failed_stage = GL_VERTEX_SHADER;
    } else {
        *failed_stage = 0;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        glGetProgramInfoLog(program, sizeof log->text, NULL, log->text);
        log->text[strcspn(log->text, "\n")] = '\0';
    }
    if (!is_linked)
        glDeleteProgram(program);
    return is_linked ? program : 0;
}

const char *glsl_file(const char *name)
{
    const struct embedded_file *file = GLSL_FILES;
    while (strncmp(file->name, name, strlen(name)) != 0 || file->name[strlen(name)] != '.')
        file++;
    return (const char *)file->data;
}

GLuint program_build_own(const struct device *device, const char *const *names)
{
    static struct throttle throttle;
    struct buffer text = {0};
    struct error log;
    for (const char *const *name = names; *name; name++)
        buffer_printf(&text, "%s", glsl_file(*name));
    GLuint program = program_build(device, buffer_text(&text), buffer_text(&text), &log, &(GLenum){0});
    if (!program)
        log_throttled(&throttle, LOG_LEVEL_ERROR, "this OpenGL refuses our own shaders: %s", log.text);
    buffer_free(&text);
    return program;
}

void program_sample(GLuint program, const char *name, GLuint texture, int *unit)
{
    GLint location = uniform(program, name);
    if (location < 0)
        return;
    glUniform1i(location, *unit);
    glActiveTexture(GL_TEXTURE0 + (GLenum)(*unit)++);
    glBindTexture(GL_TEXTURE_2D, texture);
    /* Unit 0 is left for making textures on. */
    glActiveTexture(GL_TEXTURE0);
}

GLuint texture_create(void)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

static void make(struct target *target, int width, int height, GLenum format)
{
    *target = (struct target){texture_create(), 0, format, width, height};
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA,
                 format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, NULL);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

void target_use(struct target *target, const struct device *device, vec2 size, GLenum format)
{
    int width = (int)clamp(roundf(size.x), 1, (float)device->max_side);
    int height = (int)clamp(roundf(size.y), 1, (float)device->max_side);
    if (target->width != width || target->height != height || target->format != format) {
        target_free(target);
        make(target, width, height, format);
    }
    target->size = size;
    target_resume(target);
}

void target_resume(const struct target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}

void target_free(struct target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (struct target){0};
}

struct rect target_share(const struct target *target, struct rect part)
{
    vec2 size = target->size;
    return (struct rect){part.x / size.x, 1 - (part.y + part.height) / size.y, part.width / size.x,
                         part.height / size.y};
}
