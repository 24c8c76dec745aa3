#include "server/show/shading.h"

#include "proto/base/text.h"
#include "server/show/isf.h"
#include "server/show/show.h"

#include <assert.h>
#include <string.h>

struct show_input {
    struct element element;
    const char *name, *value;
};

const struct schema INPUT_SCHEMA = {
    .name = "input",
    .help = "A value for one of the inputs that a shader declares. Controllers find it beside the other "
            "parameters.",
    .size = sizeof(struct show_input),
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_input, name, "name", PARAM_REQUIRED, "Its `NAME` in the shader."),
            PARAM_TEXT(struct show_input, value, "value", PARAM_REQUIRED,
                       "A number, two for a point, a colour, yes or no, a menu's label or value, or an "
                       "image's file.",
                       .max = LONG_TEXT_BYTES),
            {0},
        },
    .is_fixed = true,
};

enum { MAX_SHADER_BYTES = 1 << 20 };

static bool read_text(struct show *show, const char *path, struct arena *arena, const char **text,
                      struct error *error)
{
    const struct asset *asset = assets_get(&show->assets, path, USE_AS_IT_IS, error);
    if (!asset)
        return error_prefix(error, "the shader %s: ", path);
    const struct image *file = &asset->image;
    if (file->encoding != IMAGE_OTHER || file->size == 0 ||
        (memchr(file->data, 0, file->size) && !text_is_utf16(file->data, file->size)))
        return error_set(error, "%s is empty or is not text, and so is no shader", path);
    if (file->size > MAX_SHADER_BYTES)
        return error_set(error, "the shader %s is larger than the limit of 1 MiB", path);
    *text = text_from_file(file->data, file->size, arena);
    return true;
}

static const char *vertex_path_for(const char *path, struct arena *arena)
{
    const char *dot = strrchr(path, '.');
    struct buffer other = {0};
    buffer_printf(&other, "%.*s.vs", dot && !strchr(dot, '/') ? (int)(dot - path) : (int)strlen(path), path);
    return arena_adopt(arena, buffer_text(&other));
}

static void keep(struct shading *shading, const struct shader *shader, struct show *show)
{
    struct buffer bytes = {0};
    shader_write(shader, &bytes);
    shading->shader = assets_keep_prepared(&show->assets, IMAGE_SHADER, bytes);
    shading->count = shader->uniform_count;
}

/* An input may not hide a parameter of the element's own. */
static void place_params(struct shading *shading, struct isf *isf, const struct element *element,
                         struct arena *arena)
{
    struct param *params = arena_array(arena, shading->count, sizeof *params);
    for (size_t i = 0; i < shading->count; i++) {
        params[i] = isf->params[i];
        params[i].offset = (size_t)((const char *)&shading->values[i] - (const char *)element);
        params[i].input_name = params[i].name;
        if (schema_find_param(element->schema, params[i].name)) {
            struct buffer name = {0};
            buffer_printf(&name, "input-%s", params[i].name);
            params[i].name = arena_adopt(arena, buffer_text(&name));
        }
    }
    shading->params = params;
}

static bool take_input(const struct shading *shading, const struct show_input *input, struct element *element,
                       struct param_store store, struct error *error)
{
    struct suggestion suggestion = {.wrong = input->name};
    for (const struct param *param = shading->params; param < shading->params + shading->count; param++) {
        if (strcmp(param->input_name, input->name) == 0 && param->size > 0)
            return param_parse(param, input->value, element, store, error) ||
                   error_prefix(error, "<input name=\"%s\" value=\"%.120s\">: ", input->name, input->value);
        suggestion_offer(&suggestion, param->input_name);
    }
    return error_set(error, "%s has no input \"%s\"%s", shading->path, input->name,
                     suggestion_text(&suggestion, "\"", "\"").text);
}

static bool take_values(struct shading *shading, struct element *element, struct show *show, int *line,
                        struct error *error)
{
    struct param_store store = {&show->arena, &show->assets};
    for (const struct param *param = shading->params; param < shading->params + shading->count; param++)
        if (param->fallback && !param_parse(param, param->fallback, element, store, error))
            return error_prefix(error, "%s: %s: ", shading->path, param->name);
    for (size_t i = 0; i < shading->inputs.count; i++) {
        *line = shading->inputs.items[i]->line;
        if (!take_input(shading, (const struct show_input *)shading->inputs.items[i], element, store, error))
            return false;
    }
    for (size_t i = 0; i < shading->count; i++) {
        const char *name = shading->params[i].name;
        shading->is_filter |= shading->params[i].type == PARAM_TYPE_IMAGE && !shading->values[i].image &&
                              (strcmp(name, "inputImage") == 0 || strcmp(name, "startImage") == 0);
    }
    return true;
}

bool shading_open(struct shading *shading, struct element *element, size_t schema_size, struct show *show,
                  int *line, struct error *error)
{
    struct arena *arena = &show->arena;
    struct isf isf = {
        .shader = {shading->path, .vertex_name = vertex_path_for(shading->path, arena), .vertex = ""}};
    if (!read_text(show, shading->path, arena, &isf.shader.fragment, error) || !isf_read(&isf, arena, error))
        return false;
    /* Most have none. */
    read_text(show, isf.shader.vertex_name, arena, &isf.shader.vertex, &(struct error){""});
    keep(shading, &isf.shader, show);
    place_params(shading, &isf, element, arena);
    /* The <input> elements have been read, and must not count twice. */
    schema_extend(element, schema_size, shading->params, shading->count, arena)->children++;
    return take_values(shading, element, show, line, error);
}

void shading_open_built_in(struct shading *shading, const struct embedded_file *file, struct show *show)
{
    struct isf isf = {.shader = {file->name, (const char *)file->data, "", "", .is_built_in = true}};
    bool ok = isf_read(&isf, &show->arena, &(struct error){""});
    assert(ok);
    (void)ok;
    keep(shading, &isf.shader, show);
    shading->is_filter = true;
}

static size_t write_numbers(const struct param *param, union shading_value value, float *out)
{
    switch (param->type) {
    case PARAM_TYPE_SWITCH:
        *out = value.is_on;
        return 1;
    case PARAM_TYPE_INTEGER:
        *out = (float)value.whole;
        return 1;
    case PARAM_TYPE_CHOICE:
        *out = (float)param->codes[value.choice];
        return 1;
    default:
        memcpy(out, &value, param->size);
        return param->size / sizeof *out;
    }
}

size_t shading_draw(const struct shading *shading, struct style style, struct points points,
                    struct batch batches[SHADER_MAX_IMAGES + 1])
{
    float *input = style.inputs;
    for (size_t i = 0; i < shading->count; i++) {
        const union shading_value *value = &shading->values[i];
        if (!shading->params)
            *input++ = value->number;
        else if (shading->params[i].type != PARAM_TYPE_IMAGE)
            input += write_numbers(&shading->params[i], *value, input);
        else
            batches[style.run++] = (struct batch){.style.brush = BRUSH_IMAGE,
                                                  .image = value->image ? &value->image->image : NULL};
    }
    batches[style.run] = (struct batch){style, points, shading->shader};
    return style.run + 1;
}
