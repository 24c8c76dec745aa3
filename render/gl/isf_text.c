#include "render/gl/isf_text.h"

#include "proto/base/memory.h"
#include "render/gl/device.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

static bool defines(const char *text, const char *name)
{
    struct error pattern;
    regex_t definition;
    error_set(&pattern, "(void|float|int|bool|[bi]?vec[234]|mat[234]|sampler2D)[ \t]+%s[^A-Za-z0-9_]", name);
    regcomp(&definition, pattern.text, REG_EXTENDED | REG_NOSUB);
    bool is_found = strstr(text, name) && regexec(&definition, text, 0, NULL, 0) == 0;
    regfree(&definition);
    return is_found;
}

/* Shaders that were written for an older GLSL use, for things of their own, words that it has since taken. */
static void write_renamings(const char *text, struct buffer *out)
{
    static const char *const words[] = {
        "sign",   "round", "inverse", "texture", "transpose", "trunc",     "sinh",   "cosh", "tanh", "sample",
        "filter", "input", "output",  "active",  "common",    "partition", "smooth", "flat", "patch"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (defines(text, words[i]))
            buffer_printf(out, "#define %s isf_own_%s\n", words[i], words[i]);
}

static void declare_image(const char *name, struct buffer *out)
{
    buffer_printf(out, "uniform sampler2D %s;\n#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n", name,
                  name, name);
    buffer_printf(out, "#define _%s_imgSize IMG_SIZE(%s)\n#define _%s_flip false\n", name, name, name);
}

static bool is_declared_before(const struct shader *shader, size_t pass)
{
    bool is_declared = !*shader->passes[pass].target;
    for (size_t i = 0; i < pass; i++)
        is_declared |= strcmp(shader->passes[i].target, shader->passes[pass].target) == 0;
    return is_declared;
}

static void write_uniforms(const struct shader *shader, struct buffer *out)
{
    static const char *const types[UNIFORM_TYPES] = {"float", "bool", "bool", "int", "vec2", "vec4"};
    for (const struct uniform *u = shader->uniforms; u < shader->uniforms + shader->uniform_count; u++) {
        if (types[u->type])
            buffer_printf(out, "uniform %s %s;\n", types[u->type], u->name);
        else
            declare_image(u->name, out);
    }
    for (size_t i = 0; i < shader->pass_count; i++)
        if (!is_declared_before(shader, i))
            declare_image(shader->passes[i].target, out);
}

/* Its lines keep their numbers. The version and the extensions are ours to choose. */
static void write_artists_text(const char *text, struct buffer *out)
{
    buffer_printf(out, "#line 1\n");
    while (*text) {
        size_t length = strcspn(text, "\n");
        const char *word = text + strspn(text, " \t");
        bool is_ours = strncmp(word, "#version", strlen("#version")) == 0 ||
                       strncmp(word, "#extension", strlen("#extension")) == 0;
        buffer_printf(out, "%.*s\n", is_ours ? 0 : (int)length, text);
        text += length + (text[length] == '\n');
    }
}

static struct buffer write_stage(const struct shader *shader, const char *text, bool renames)
{
    struct buffer out = {0};
    buffer_printf(&out, "%s%s", glsl_file("isf"), shader->is_shadertoy ? glsl_file("shadertoy") : "");
    if (renames)
        write_renamings(text, &out);
    /* A name in the header that GLSL refuses is a mistake near the top of the file. */
    buffer_printf(&out, "#line 1\n");
    write_uniforms(shader, &out);
    write_artists_text(text, &out);
    return out;
}

struct buffer isf_text_vertex(const struct shader *shader, bool renames)
{
    return write_stage(shader, *shader->vertex ? shader->vertex : "void main() { isf_vertShaderInit(); }",
                       renames);
}

struct buffer isf_text_fragment(const struct shader *shader, bool renames)
{
    struct buffer fragment = write_stage(shader, shader->fragment, renames);
    buffer_printf(
        &fragment,
        "#undef main\nvoid main() { isf_color = vec4(0.0); if (!isf_has_result) { %s } isf_finish(); }\n",
        shader->is_shadertoy ? "vec4 isf_toy = vec4(0.0); mainImage(isf_toy, gl_FragCoord.xy); isf_color = "
                               "vec4(isf_toy.rgb, 1.0);"
                             : "isf_main();");
    return fragment;
}

/* Drivers write "0:12(3): error: ...", "0(12) : error C1: ..." or "ERROR: 0:12: ...". */
void isf_text_name_mistake(struct error *log, const char *file, const char *text)
{
    const char *at = log->text + strcspn(log->text, "0123456789");
    char *end = NULL;
    long line = *at && at[1] && strchr(":(", at[1]) ? strtol(at + 2, &end, 10) : 0;
    long lines = 1;
    for (; *text; text++)
        lines += *text == '\n' && text[1];
    const struct error said = *log;
    const char *cause =
        end && strstr(end, ": ") ? said.text + (strstr(end, ": ") + 2 - log->text) : said.text;
    if (line > 0)
        error_set(log, "%s:%ld: %s", file, line < lines ? line : lines, cause);
    else
        error_set(log, "%s: %s", file, cause);
}
