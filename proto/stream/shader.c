#include "proto/stream/shader.h"

#include <string.h>

enum { IS_BUILT_IN = 1, IS_SHADERTOY = 2 };
enum { IS_PERSISTENT = 1, IS_FLOAT = 2 };

static void write_text(const char *text, struct buffer *out)
{
    buffer_bytes(out, text, strlen(text) + 1);
}

void shader_write(const struct shader *shader, struct buffer *out)
{
    buffer_u8(out, (shader->is_built_in ? IS_BUILT_IN : 0) | (shader->is_shadertoy ? IS_SHADERTOY : 0));
    write_text(shader->name, out);
    write_text(shader->fragment, out);
    write_text(shader->vertex_name, out);
    write_text(shader->vertex, out);
    buffer_u8(out, (uint8_t)shader->uniform_count);
    for (size_t i = 0; i < shader->uniform_count; i++) {
        write_text(shader->uniforms[i].name, out);
        buffer_u8(out, (uint8_t)shader->uniforms[i].type);
    }
    buffer_u8(out, (uint8_t)shader->pass_count);
    for (const struct shader_pass *pass = shader->passes; pass < shader->passes + shader->pass_count;
         pass++) {
        write_text(pass->target, out);
        write_text(pass->width, out);
        write_text(pass->height, out);
        buffer_u8(out, (pass->is_persistent ? IS_PERSISTENT : 0) | (pass->is_float ? IS_FLOAT : 0));
    }
}

static void read_uniforms(struct shader *shader, struct reader *in)
{
    size_t numbers = 0;
    size_t images = 0;
    shader->uniform_count = reader_u8(in);
    in->failed |= shader->uniform_count > SHADER_MAX_UNIFORMS;
    for (size_t i = 0; i < shader->uniform_count && !in->failed; i++) {
        struct uniform *uniform = &shader->uniforms[i];
        uniform->name = reader_text(in);
        uniform->type = reader_u8(in);
        in->failed |= uniform->type >= UNIFORM_TYPES;
        numbers += in->failed ? 0 : uniform_width(uniform->type);
        images += uniform->type == UNIFORM_IMAGE;
    }
    in->failed |= numbers > STYLE_MAX_INPUTS || images > SHADER_MAX_IMAGES;
}

static void read_passes(struct shader *shader, struct reader *in)
{
    shader->pass_count = reader_u8(in);
    in->failed |= shader->pass_count == 0 || shader->pass_count > SHADER_MAX_PASSES;
    for (size_t i = 0; i < shader->pass_count && !in->failed; i++) {
        struct shader_pass *pass = &shader->passes[i];
        pass->target = reader_text(in);
        pass->width = reader_text(in);
        pass->height = reader_text(in);
        unsigned flags = reader_u8(in);
        pass->is_persistent = flags & IS_PERSISTENT;
        pass->is_float = flags & IS_FLOAT;
    }
}

bool shader_read(struct shader *shader, const struct image *asset)
{
    if (asset->encoding != IMAGE_SHADER || !asset->data)
        return false;
    struct reader in = reader_over(asset->data, asset->size);
    unsigned flags = reader_u8(&in);
    shader->is_built_in = flags & IS_BUILT_IN;
    shader->is_shadertoy = flags & IS_SHADERTOY;
    shader->name = reader_text(&in);
    shader->fragment = reader_text(&in);
    shader->vertex_name = reader_text(&in);
    shader->vertex = reader_text(&in);
    read_uniforms(shader, &in);
    read_passes(shader, &in);
    return !in.failed;
}

bool shader_has_memory(const struct shader *shader)
{
    for (size_t i = 0; i < shader->pass_count; i++)
        if (shader->passes[i].is_persistent)
            return true;
    return false;
}
