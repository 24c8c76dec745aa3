#include "server/show/isf.h"

#include "proto/base/text.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* What the frame stream carries. */
static const double UNBOUNDED = 1e6;

static const char SHADERTOY_HEADER[] =
    "{\"INPUTS\": [{\"NAME\": \"iChannel0\", \"TYPE\": \"image\"}, {\"NAME\": \"iChannel1\", \"TYPE\": "
    "\"image\"},"
    "{\"NAME\": \"iChannel2\", \"TYPE\": \"image\"}, {\"NAME\": \"iChannel3\", \"TYPE\": \"image\"}]}";

struct reading {
    struct isf *isf;
    struct arena *arena;
    struct error *error;
    size_t numbers, images;
};

/* Keys occur in either case. */
static json_t *member(const json_t *object, const char *key)
{
    for (void *at = json_object_iter((json_t *)object); at; at = json_object_iter_next((json_t *)object, at))
        if (strcasecmp(json_object_iter_key(at), key) == 0)
            return json_object_iter_value(at);
    return NULL;
}

/* Numbers occur as true and false, and in quotes. */
static double number_or(const json_t *value, double otherwise)
{
    double number = json_number_value(value) + json_is_true(value);
    bool is_given = json_is_number(value) || json_is_boolean(value) ||
                    (json_is_string(value) &&
                     text_to_number(json_string_value(value), json_string_length(value), &number));
    return is_given ? fmin(fmax(number, -UNBOUNDED), UNBOUNDED) : otherwise;
}

/* Empty if it is neither a string nor a number. */
static const char *text_of(const struct reading *r, const json_t *value)
{
    char text[200] = "";
    if (json_is_number(value))
        snprintf(text, sizeof text, "%.9g", json_number_value(value));
    else if (json_is_string(value))
        text_copy(text, sizeof text, json_string_value(value));
    return arena_text(r->arena, text);
}

static const char *spell(const struct reading *r, const double *numbers, size_t count)
{
    struct buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_printf(&text, "%s%.7g", i ? " " : "", numbers[i]);
    return arena_adopt(r->arena, buffer_text(&text));
}

/* Of a number, or of each in a list. Files give defaults outside their own ranges, which then grow. */
static void declare_range(const struct reading *r, const json_t *input, size_t count, struct param *param)
{
    double usual[2];
    param->min = UNBOUNDED;
    param->max = -UNBOUNDED;
    for (size_t i = 0; i < count; i++) {
        const json_t *given[] = {member(input, "MIN"), member(input, "MAX"), member(input, "DEFAULT")};
        for (size_t j = 0; j < COUNT_OF(given) && count > 1; j++)
            given[j] = json_array_get(given[j], i);
        double least = number_or(given[0], -UNBOUNDED);
        double most = number_or(given[1], UNBOUNDED);
        usual[i] = number_or(given[2], fmin(fmax(0, least), most));
        usual[i] = param->type == PARAM_TYPE_INTEGER ? round(usual[i]) : usual[i];
        /* As it will read when it has been spelt. */
        const char *spelt = spell(r, &usual[i], 1);
        text_to_number(spelt, strlen(spelt), &usual[i]);
        param->min = fmin(param->min, fmin(fmin(least, most), usual[i]));
        param->max = fmax(param->max, fmax(fmax(least, most), usual[i]));
    }
    param->fallback = spell(r, usual, count);
}

static bool declare_menu(const struct reading *r, const json_t *input, struct param *param)
{
    const json_t *values = member(input, "VALUES");
    int *codes = arena_array(r->arena, json_array_size(values), sizeof *codes);
    struct buffer choices = {0};
    for (size_t i = 0; i < json_array_size(values); i++) {
        codes[i] = (int)number_or(json_array_get(values, i), 0);
        const char *label = text_of(r, json_array_get(member(input, "LABELS"), i));
        /* A label that is a number could be taken for another choice's code. */
        bool is_usable = *label && !strchr(label, '|') &&
                         !text_to_number(label, strlen(label), &(double){0}) && *label != ' ' &&
                         label[strlen(label) - 1] != ' ';
        label = is_usable ? label : spell(r, &(double){codes[i]}, 1);
        buffer_printf(&choices, "%s%s", i ? "|" : "", label);
        if (i == 0 || codes[i] == number_or(member(input, "DEFAULT"), codes[0]))
            param->fallback = label;
    }
    param->type = PARAM_TYPE_CHOICE;
    param->codes = codes;
    param->code_count = json_array_size(values);
    param->choices = arena_adopt(r->arena, buffer_text(&choices));
    return strlen(param->choices) < MAX_CHOICES_BYTES ||
           error_set(r->error, "the menu of %s is too long", param->name);
}

static const char *spell_color(const struct reading *r, const json_t *list)
{
    float parts[4];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        parts[i] = (float)number_or(json_array_get(list, i), i == 3);
    char text[16];
    snprintf(text, sizeof text, "#%08x", color_pack((struct color){parts[0], parts[1], parts[2], parts[3]}));
    return arena_text(r->arena, text);
}

static bool is_identifier(const char *name)
{
    const char *at = name;
    while (isalnum((unsigned char)*at) || *at == '_')
        at++;
    return !*at && at > name && !isdigit((unsigned char)*name);
}

static struct param *add_uniform(struct reading *r, const char *name, enum uniform_type type)
{
    static const struct param kinds[UNIFORM_TYPES] = {
        [UNIFORM_FLOAT] = {.type = PARAM_TYPE_NUMBER, .size = sizeof(float), .unit = ""},
        [UNIFORM_BOOL] = {.type = PARAM_TYPE_SWITCH, .size = sizeof(bool), .choices = "no|yes"},
        [UNIFORM_EVENT] = {.type = PARAM_TYPE_SWITCH,
                           .size = sizeof(bool),
                           .choices = "no|yes",
                           .help = "It happens each time that this is switched on."},
        [UNIFORM_LONG] = {.type = PARAM_TYPE_INTEGER, .size = sizeof(int), .unit = ""},
        [UNIFORM_POINT] = {.type = PARAM_TYPE_PAIR, .size = sizeof(vec2), .unit = ""},
        [UNIFORM_COLOR] = {.type = PARAM_TYPE_COLOR, .size = sizeof(struct color)},
        [UNIFORM_IMAGE] = {.type = PARAM_TYPE_IMAGE, .size = sizeof(void *), OR_FILM},
    };
    struct shader *shader = &r->isf->shader;
    r->numbers += uniform_width(type);
    r->images += type == UNIFORM_IMAGE;
    if (!is_identifier(name)) {
        error_set(r->error, "an input or import is named \"%s\", which GLSL does not allow", name);
        return NULL;
    }
    if (shader->uniform_count == SHADER_MAX_UNIFORMS || r->numbers > STYLE_MAX_INPUTS ||
        r->images > SHADER_MAX_IMAGES) {
        error_set(r->error, "it has more than the limit of %d inputs, %d numbers in them, or %d images",
                  SHADER_MAX_UNIFORMS, STYLE_MAX_INPUTS, SHADER_MAX_IMAGES);
        return NULL;
    }
    struct param *param = &r->isf->params[shader->uniform_count];
    shader->uniforms[shader->uniform_count++] = (struct uniform){name, type};
    *param = kinds[type];
    param->name = name;
    param->help = param->help ? param->help : "";
    return param;
}

static bool read_input(struct reading *r, const json_t *input)
{
    static const char *const types[UNIFORM_TYPES] = {"float", "bool",  "event", "long",    "point2D",
                                                     "color", "image", "audio", "audioFFT"};
    const char *name = text_of(r, member(input, "NAME"));
    const char *given = text_of(r, member(input, "TYPE"));
    enum uniform_type type = 0;
    while (type < UNIFORM_TYPES && strcasecmp(types[type], given) != 0)
        type++;
    if (type == UNIFORM_TYPES)
        return error_set(r->error, "the input \"%s\" has the TYPE \"%s\", which ISF does not have", name,
                         given);
    struct param *param = add_uniform(r, name, type);
    if (!param)
        return false;
    param->label = member(input, "LABEL") ? text_of(r, member(input, "LABEL")) : NULL;
    if (type == UNIFORM_LONG && json_array_size(member(input, "VALUES")) > 0)
        return declare_menu(r, input, param);
    if (type == UNIFORM_FLOAT || type == UNIFORM_LONG || type == UNIFORM_POINT)
        declare_range(r, input, uniform_width(type), param);
    else if (type == UNIFORM_BOOL || type == UNIFORM_EVENT)
        param->fallback = type == UNIFORM_BOOL && number_or(member(input, "DEFAULT"), 0) != 0 ? "yes" : "no";
    else if (type == UNIFORM_COLOR)
        param->fallback = spell_color(r, member(input, "DEFAULT"));
    return true;
}

static bool read_import(struct reading *r, const char *name, const json_t *import)
{
    struct param *param = add_uniform(r, arena_text(r->arena, name), UNIFORM_IMAGE);
    if (!param)
        return false;
    const char *file = r->isf->shader.name;
    const char *slash = strrchr(file, '/');
    const char *path = text_of(r, member(import, "PATH"));
    struct buffer beside = {0};
    buffer_printf(&beside, "%.*s%s", slash && *path != '/' ? (int)(slash + 1 - file) : 0, file, path);
    param->fallback = arena_adopt(r->arena, buffer_text(&beside));
    return *path || error_set(r->error, "the import \"%s\" has no PATH to one image", name);
}

static bool read_imports(struct reading *r, json_t *imports)
{
    bool ok = true;
    for (void *at = json_object_iter(imports); at && ok; at = json_object_iter_next(imports, at))
        ok = read_import(r, json_object_iter_key(at), json_object_iter_value(at));
    for (size_t i = 0; i < json_array_size(imports) && ok; i++)
        ok = read_import(r, text_of(r, member(json_array_get(imports, i), "NAME")),
                         json_array_get(imports, i));
    return ok;
}

static bool read_size(const struct reading *r, const json_t *pass, const json_t *buffer, const char *key,
                      const char **formula)
{
    static const float inputs[STYLE_MAX_INPUTS];
    *formula = text_of(r, member(pass, key) ? member(pass, key) : member(buffer, key));
    return !**formula || !isnan(shader_size(&r->isf->shader, *formula, (vec2){1, 1}, inputs)) ||
           error_set(r->error, "a pass's %s, \"%s\", cannot be worked out", key, *formula);
}

/* ISF 1 lists the persistent targets apart: by name alone, or each with its size. */
static bool read_pass(const struct reading *r, const json_t *given, const json_t *kept,
                      struct shader_pass *pass)
{
    pass->target = text_of(r, member(given, "TARGET"));
    const json_t *buffer = json_object_get(kept, pass->target);
    pass->is_persistent = buffer || number_or(member(given, "PERSISTENT"), 0) != 0;
    for (size_t i = 0; i < json_array_size(kept); i++)
        pass->is_persistent |= json_equal(json_array_get(kept, i), member(given, "TARGET"));
    pass->is_float = number_or(member(given, "FLOAT"), number_or(member(buffer, "FLOAT"), 0)) != 0;
    if (*pass->target && !is_identifier(pass->target))
        return error_set(r->error, "a pass's TARGET is \"%s\", which GLSL does not allow as a name",
                         pass->target);
    return read_size(r, given, buffer, "WIDTH", &pass->width) &&
           read_size(r, given, buffer, "HEIGHT", &pass->height);
}

static bool read_header(struct reading *r, const json_t *header)
{
    struct shader *shader = &r->isf->shader;
    const json_t *inputs = member(header, "INPUTS");
    const json_t *passes = member(header, "PASSES");
    bool ok = json_array_size(passes) <= SHADER_MAX_PASSES ||
              error_set(r->error, "it has more passes than the limit of %d", SHADER_MAX_PASSES);
    for (size_t i = 0; i < json_array_size(inputs) && ok; i++)
        ok = read_input(r, json_array_get(inputs, i));
    ok = ok && read_imports(r, member(header, "IMPORTED"));
    shader->pass_count = json_array_size(passes) > 0 ? json_array_size(passes) : 1;
    for (size_t i = 0; i < shader->pass_count && ok; i++)
        ok =
            read_pass(r, json_array_get(passes, i), member(header, "PERSISTENT_BUFFERS"), &shader->passes[i]);
    return ok;
}

/* The start of the JSON in its first block comment, or NULL. */
static const char *find_header(const char *text)
{
    const char *comment = strstr(text, "/*");
    const char *start = comment ? comment + 1 + strspn(comment + 1, "* \t\n") : "";
    return *start == '{' ? start : NULL;
}

static int line_of(const char *text, const char *place)
{
    int line = 1;
    while (text < place)
        line += *text++ == '\n';
    return line;
}

static bool has_main(const char *text)
{
    for (const char *at = text; (at = strstr(at, "main")); at++)
        if ((at == text || isspace((unsigned char)at[-1])) &&
            at[strlen("main") + strspn(at + strlen("main"), " ")] == '(')
            return true;
    return false;
}

bool isf_read(struct isf *isf, struct arena *arena, struct error *error)
{
    struct shader *shader = &isf->shader;
    const char *start = find_header(shader->fragment);
    int line = start ? line_of(shader->fragment, start) : 1;
    shader->is_shadertoy = strstr(shader->fragment, "mainImage") && !has_main(shader->fragment);
    if (!strstr(shader->fragment, "main"))
        return error_set(error, "%s has neither a main nor a mainImage function, so it is no shader",
                         shader->name);
    if (!start)
        start = shader->is_shadertoy ? SHADERTOY_HEADER : "{}";

    json_error_t problem;
    json_t *header = json_loads(start, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &problem);
    if (!header)
        return error_set(error, "%s:%d: its header is not JSON: %s", shader->name, line + problem.line - 1,
                         problem.text);
    bool ok = read_header(&(struct reading){isf, arena, error}, header) ||
              error_prefix(error, "%s:%d: ", shader->name, line);
    json_decref(header);
    return ok;
}
