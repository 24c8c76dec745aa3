#include "proto/base/text.h"
#include "proto/stream/shader.h"

#include <ctype.h>
#include <string.h>

enum { MAX_FORMULA_BYTES = 200 };

struct formula {
    const char *at;
    bool failed;
    const struct shader *shader;
    vec2 size;
    const float *inputs;
};

static bool take(struct formula *f, const char *word)
{
    f->at += strspn(f->at, " ");
    bool is_next = !f->failed && strncmp(f->at, word, strlen(word)) == 0;
    f->at += is_next ? strlen(word) : 0;
    return is_next;
}

static bool is_named(const char *name, const char *word, size_t length)
{
    return strlen(name) == length && strncmp(name, word, length) == 0;
}

static float variable(struct formula *f)
{
    const char *word = f->at;
    while (isalnum((unsigned char)*f->at) || *f->at == '_')
        f->at++;
    size_t length = (size_t)(f->at - word);
    if (is_named("WIDTH", word, length) || is_named("HEIGHT", word, length))
        return *word == 'W' ? f->size.x : f->size.y;
    const float *input = f->inputs;
    for (size_t i = 0; i < f->shader->uniform_count; input += uniform_width(f->shader->uniforms[i++].type))
        if (uniform_width(f->shader->uniforms[i].type) == 1 &&
            is_named(f->shader->uniforms[i].name, word, length))
            return *input;
    f->failed = true;
    return 0;
}

static float sum(struct formula *f);

static float sum_before(struct formula *f, const char *end)
{
    float value = sum(f);
    f->failed |= !take(f, end);
    return value;
}

static float factor(struct formula *f)
{
    if (take(f, "-"))
        return -factor(f);
    if (take(f, "$"))
        return variable(f);
    if (take(f, "("))
        return sum_before(f, ")");
    if (take(f, "floor("))
        return floorf(sum_before(f, ")"));
    if (take(f, "ceil("))
        return ceilf(sum_before(f, ")"));
    bool is_min = take(f, "min(");
    if (is_min || take(f, "max(")) {
        float first = sum_before(f, ",");
        return (is_min ? lesser : greater)(first, sum_before(f, ")"));
    }
    double number = 0;
    size_t length = strspn(f->at, "0123456789.");
    f->failed |= !text_to_number(f->at, length, &number);
    f->at += length;
    return (float)number;
}

static float product(struct formula *f)
{
    float value = factor(f);
    for (bool divides; (divides = take(f, "/")) || take(f, "*");)
        value = divides ? value / factor(f) : value * factor(f);
    return value;
}

static float sum(struct formula *f)
{
    float value = product(f);
    for (bool subtracts; (subtracts = take(f, "-")) || take(f, "+");)
        value += subtracts ? -product(f) : product(f);
    return value;
}

float shader_size(const struct shader *shader, const char *formula, vec2 size, const float *inputs)
{
    struct formula f = {formula, strlen(formula) > MAX_FORMULA_BYTES, shader, size, inputs};
    float value = sum(&f);
    if (f.failed || *f.at)
        return NAN;
    return value >= 1 ? lesser(value, MAX_STAGE_SIDE_PX) : 1;
}
