/* A parameter's value as text, the inverse of param_parse(). */
#include "server/assets/asset.h"
#include "server/show/calendar.h"
#include "server/show/param.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* With the fewest digits that read back the same. */
static void format_floats(const float *numbers, size_t count, const char *separators, struct buffer *out)
{
    for (size_t i = 0; i < count; i++) {
        char text[32];
        for (int digits = 6; snprintf(text, sizeof text, "%.*g", digits, (double)numbers[i]) && digits < 9 &&
                             strtof(text, NULL) != numbers[i];)
            digits++;
        buffer_printf(out, "%.*s%s", i > 0, separators + (i + 1) % strlen(separators), text);
    }
}

static void format_number(const struct param *param, float number, struct buffer *out)
{
    if (param_has_auto(param) && (number == VALUE_AUTO || (number == VALUE_OFF && param->min > 0)))
        buffer_printf(out, number == VALUE_AUTO ? PARAM_AUTO : "off");
    else if (param->fallback || number != 0)
        format_floats(&number, 1, " ", out);
}

static void format_colors(const struct color *colors, int count, struct buffer *out)
{
    for (int i = 0; i < count; i++) {
        uint32_t packed = color_pack(colors[i]);
        bool is_opaque = (packed & 0xff) == 0xff;
        buffer_printf(out, "%s#%0*x", i ? " " : "", is_opaque ? 6 : 8, is_opaque ? packed >> 8 : packed);
    }
}

static void format_days(unsigned days, struct buffer *out)
{
    for (size_t day = 0; day < 7; day++)
        if (days >> day & 1)
            buffer_printf(out, "%s%.3s", days & ((1U << day) - 1) ? "," : "",
                          &"montuewedthufrisatsun"[3 * day]);
}

static void format_place(const struct param *param, const void *field, struct buffer *out)
{
    const struct optional_host *host = field;
    const struct endpoint *endpoint = field;
    const struct asset *const *asset = field;
    if (param->type == PARAM_TYPE_HOST && host->is_set)
        buffer_printf(out, "%s", host_to_text(host->host).text);
    else if (param->type == PARAM_TYPE_ENDPOINT && endpoint->port)
        buffer_printf(out, strchr(endpoint->host, ':') ? "[%s]:%u" : "%s:%u", endpoint->host, endpoint->port);
    else if (param->type == PARAM_TYPE_IMAGE && *asset)
        buffer_printf(out, "%s", (*asset)->name);
}

void param_format(const struct param *param, const void *owner, struct buffer *out)
{
    const void *field = param_field(param, owner);
    switch (param->type) {
    case PARAM_TYPE_NUMBER:
        format_number(param, *(const float *)field, out);
        break;
    case PARAM_TYPE_INTEGER:
        if (*(const int *)field > 0)
            buffer_printf(out, "%d", *(const int *)field);
        else
            format_number(param, (float)*(const int *)field, out);
        break;
    case PARAM_TYPE_CHOICE:
    case PARAM_TYPE_SWITCH:
        buffer_printf(out, "%s",
                      param_choice(param, param->type == PARAM_TYPE_CHOICE ? *(const unsigned *)field
                                                                           : *(const bool *)field)
                          .text);
        break;
    case PARAM_TYPE_TEXT:
    case PARAM_TYPE_WORD:
        buffer_printf(out, "%s", *(const char *const *)field ? *(const char *const *)field : "");
        break;
    case PARAM_TYPE_COLOR:
        format_colors(field, param->fallback || ((const struct color *)field)->a > 0, out);
        break;
    case PARAM_TYPE_PALETTE:
        format_colors(((const struct palette *)field)->colors, ((const struct palette *)field)->count, out);
        break;
    case PARAM_TYPE_PAIR:
        format_floats(field, 2, " ", out);
        break;
    case PARAM_TYPE_REGION:
    case PARAM_TYPE_SIDES:
        format_floats(field, 4, " ", out);
        break;
    case PARAM_TYPE_POLYGON:
        format_floats((const float *)((const struct polygon *)field)->points,
                      2 * ((const struct polygon *)field)->count, ", ", out);
        break;
    case PARAM_TYPE_POINT:
        buffer_printf(out, "%.15g %.15g", ((const struct point2 *)field)->x,
                      ((const struct point2 *)field)->y);
        break;
    case PARAM_TYPE_TIME:
        buffer_printf(out, "%02d:%02d", *(const int *)field / 60, *(const int *)field % 60);
        break;
    case PARAM_TYPE_DAYS:
        format_days(*(const unsigned *)field, out);
        break;
    case PARAM_TYPE_DATES:
        calendar_format_dates(*(const struct dates *)field, out);
        break;
    default:
        format_place(param, field, out);
    }
}
