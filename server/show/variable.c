#include "server/show/variable.h"

#include "proto/base/text.h"
#include "server/show/show.h"

#include <stdio.h>
#include <string.h>

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    return schema_check_name(show->variables, element, error);
}

const struct schema VARIABLE_SCHEMA = {
    .name = "variable",
    .help = "A value that rules, scripts and controllers change. `{name}` shows it in a `<text>`.",
    .size = sizeof(struct show_variable),
    .params =
        (const struct param[]){
            PARAM_WORD(struct show_variable, name, "name", PARAM_REQUIRED, "Its name."),
            PARAM_TEXT(struct show_variable, value, "value", "0", "A number or a text, to start with.",
                       PROSE),
            {0},
        },
    .finish = finish,
};

const struct show_variable *variable_find(struct list variables, const char *name, struct error *error)
{
    return (const struct show_variable *)schema_find_named(variables, &VARIABLE_SCHEMA, name, error);
}

bool variables_expand(struct list variables, const char *text, struct buffer *out, struct error *error)
{
    while (*text) {
        char name[128];
        int length = 0;
        sscanf(text, "{%127[-A-Za-z0-9_.]}%n", name, &length);
        if (length == 0) {
            buffer_u8(out, (uint8_t)*text);
            text += strchr("{}", *text) && text[1] == *text ? 2 : 1;
            continue;
        }
        const struct show_variable *variable = variable_find(variables, name, error);
        if (!variable)
            return error_prefix(error, "{%s} stands for a variable, and {{ for a brace: ", name);
        buffer_printf(out, "%s", variable->value);
        text += length;
    }
    return true;
}

static double number_in(const char *text)
{
    double number;
    return text_to_number(text, strlen(text), &number) && isfinite(number) ? number : 0;
}

struct sum variable_sum(const char *value, const char *amount)
{
    struct sum sum;
    snprintf(sum.text, sizeof sum.text, "%.14g", number_in(value) + number_in(amount));
    return sum;
}
