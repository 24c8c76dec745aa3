#include "server/show/argument.h"

#include "proto/base/text.h"

#include <string.h>

static void write_argument(const struct argument *argument, const char *separator, struct buffer *text)
{
    if (argument->text)
        buffer_printf(text, "%s%s", separator, argument->text + strspn(argument->text, " "));
    else if (argument->is_number)
        buffer_printf(text, "%s%.*g", separator, argument->number == floor(argument->number) ? 15 : 7,
                      argument->number);
}

void argument_to_text(const struct param *param, const struct argument *arguments, size_t count,
                      struct buffer *text)
{
    bool is_numeric = count > 0 && arguments->is_number && !arguments->text;
    double first = is_numeric ? arguments->number : -1;
    if (param->type == PARAM_TYPE_COLOR && is_numeric && count == 1 && first >= INT32_MIN &&
        first <= UINT32_MAX) {
        /* As an OSC integer, a colour with much red is negative. */
        buffer_printf(text, "#%08x", (uint32_t)(int64_t)first);
    } else if (param->type == PARAM_TYPE_COLOR && is_numeric && (count == 3 || count == 4)) {
        buffer_printf(text, "#");
        for (size_t i = 0; i < count; i++)
            buffer_printf(text, "%02x", color_byte((float)fmin(fmax(arguments[i].number, 0), 1)));
    } else if (param->choices && !param->codes && count == 1 && first >= 0 && first < INT32_MAX &&
               *param_choice(param, (size_t)first).text) {
        buffer_printf(text, "%s", param_choice(param, (size_t)first).text);
    } else if (param->type == PARAM_TYPE_INTEGER && is_numeric && count == 1) {
        buffer_printf(text, "%.15g", round(first));
    } else {
        for (size_t i = 0; i < count; i++)
            write_argument(&arguments[i], i ? " " : "", text);
    }
    /* As the reader of the file would. */
    while (text->size > 0 && text->data[text->size - 1] == ' ')
        text->size--;
    (param->is_prose ? text_make_prose : text_make_printable)(buffer_text(text));
}
