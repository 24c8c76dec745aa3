#include "server/show/param.h"

#include "proto/base/text.h"
#include "proto/limits.h"
#include "server/assets/asset.h"
#include "server/show/calendar.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 120 };

static const char SPACE[] = " \t\r\n";

const char PARAM_REQUIRED[] = "required";

struct parsing {
    const struct param *param;
    const char *text;
    void *field;
    struct param_store store;
    struct error *error;
};

bool param_has_auto(const struct param *param)
{
    return param->fallback && strcmp(param->fallback, PARAM_AUTO) == 0;
}

static bool refuse(const struct parsing *p)
{
    return error_set(p->error, "expected %s", param_describe(p->param).text);
}

static bool is_in_range(const struct parsing *p, double number)
{
    if (number > p->param->max && p->param->why_max)
        return error_set(p->error, "expected %s: %s", param_describe(p->param).text, p->param->why_max);
    return (number >= p->param->min && number <= p->param->max) || refuse(p);
}

static bool read_number(const struct parsing *p, double *number)
{
    if (param_has_auto(p->param) && (strcmp(p->text, PARAM_AUTO) == 0 || strcmp(p->text, "off") == 0)) {
        *number = strcmp(p->text, PARAM_AUTO) == 0 ? VALUE_AUTO : VALUE_OFF;
        return true;
    }
    return text_to_number(p->text, strlen(p->text), number) ? is_in_range(p, *number) : refuse(p);
}

static bool parse_number(const struct parsing *p)
{
    double number = 0;
    if (!read_number(p, &number))
        return false;
    *(float *)p->field = (float)number;
    return true;
}

static bool parse_integer(const struct parsing *p)
{
    double number = 0;
    if (!read_number(p, &number))
        return false;
    if (number != floor(number))
        return refuse(p);
    *(int *)p->field = (int)number;
    return true;
}

struct choice param_choice(const struct param *param, size_t index)
{
    const char *at = param->choices ? param->choices : "";
    for (; index > 0 && *at; index--, at += *at == '|')
        at += strcspn(at, "|");
    struct choice choice;
    snprintf(choice.text, sizeof choice.text, "%.*s", (int)strcspn(at, "|"), at);
    return choice;
}

static bool parse_choice(const struct parsing *p)
{
    struct suggestion suggestion = {.wrong = p->text};
    double number;
    bool is_coded = p->param->codes && text_to_number(p->text, strlen(p->text), &number);
    for (unsigned index = 0; is_coded && index < p->param->code_count; index++) {
        if (p->param->codes[index] == number) {
            *(unsigned *)p->field = index;
            return true;
        }
    }
    struct choice choice;
    for (unsigned index = 0; *(choice = param_choice(p->param, index)).text; index++) {
        if (strcmp(choice.text, p->text) == 0) {
            *(unsigned *)p->field = index;
            return true;
        }
        suggestion_offer(&suggestion, choice.text);
    }
    return error_set(p->error, "expected %s%s", param_describe(p->param).text,
                     suggestion_text(&suggestion, "\"", "\"").text);
}

static bool parse_switch(const struct parsing *p)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(words[i], p->text) == 0) {
            *(bool *)p->field = i % 2;
            return true;
        }
    }
    return refuse(p);
}

static bool parse_text(const struct parsing *p)
{
    if ((!*p->text && !p->param->is_prose) ||
        strlen(p->text) > (p->param->max > 0 ? LONG_TEXT_BYTES : MAX_TEXT_BYTES))
        return refuse(p);
    char *copy = arena_text(p->store.arena, p->text);
    (p->param->is_prose ? text_make_prose : text_make_printable)(copy);
    *(const char **)p->field = copy;
    return true;
}

/* A word goes into OSC addresses and CSV as it is. */
static bool parse_word(const struct parsing *p)
{
    for (const char *at = p->text; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_.", *at))
            return refuse(p);
    return parse_text(p);
}

static bool parse_color(const struct parsing *p)
{
    return color_parse(p->text, strlen(p->text), p->field) || refuse(p);
}

static bool parse_palette(const struct parsing *p)
{
    static const char separators[] = " ,\t\r\n";
    struct palette palette = {0};
    for (const char *at = p->text; *at; at += strspn(at, separators)) {
        size_t length = strcspn(at, separators);
        if (palette.count == PALETTE_MAX_COLORS || !color_parse(at, length, &palette.colors[palette.count++]))
            return refuse(p);
        at += length;
    }
    *(struct palette *)p->field = palette;
    return palette.count > 0 || refuse(p);
}

/* Commas separate the numbers only if spaces do not, since "0,5 1,5" is two of them. */
static bool read_numbers(const char *text, double *numbers, int count)
{
    return text_to_numbers(text, SPACE, numbers, count) == count ||
           text_to_numbers(text, ", \t\r\n", numbers, count) == count;
}

static bool parse_pair(const struct parsing *p)
{
    double numbers[2];
    if (!read_numbers(p->text, numbers, 2))
        return refuse(p);
    if (!is_in_range(p, numbers[0]) || !is_in_range(p, numbers[1]))
        return false;
    *(vec2 *)p->field = (vec2){(float)numbers[0], (float)numbers[1]};
    return true;
}

static bool parse_region(const struct parsing *p)
{
    double numbers[4];
    if (!read_numbers(p->text, numbers, 4))
        return refuse(p);
    for (int i = 0; i < 4; i++)
        if (numbers[i] < (i < 2 ? 0 : 1) || numbers[i] > MAX_STAGE_SIDE_PX)
            return refuse(p);
    *(struct rect *)p->field =
        (struct rect){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
    return true;
}

static bool parse_sides(const struct parsing *p)
{
    double numbers[4];
    if (!read_numbers(p->text, numbers, 4))
        return refuse(p);
    for (int i = 0; i < 4; i++)
        if (numbers[i] < 0 || numbers[i] > MAX_STAGE_SIDE_PX)
            return refuse(p);
    *(struct sides *)p->field =
        (struct sides){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
    return true;
}

static bool parse_point(const struct parsing *p)
{
    double numbers[2];
    if (!read_numbers(p->text, numbers, 2) || fabs(numbers[0]) + fabs(numbers[1]) > 1e15)
        return refuse(p);
    *(struct point2 *)p->field = (struct point2){numbers[0], numbers[1]};
    return true;
}

static bool parse_polygon(const struct parsing *p)
{
    double numbers[2 * MAX_POLYGON_POINTS];
    int count = text_to_numbers(p->text, ", \t\r\n", numbers, COUNT_OF(numbers));
    if (count < 6 || count % 2 != 0)
        return refuse(p);
    vec2 *points = arena_array(p->store.arena, (size_t)count / 2, sizeof *points);
    bool has_area = false;
    for (size_t i = 0; i < (size_t)count / 2; i++) {
        if (fabs(numbers[2 * i]) + fabs(numbers[2 * i + 1]) > 1e6)
            return refuse(p);
        points[i] = (vec2){(float)numbers[2 * i], (float)numbers[2 * i + 1]};
        has_area |=
            i >= 2 && vec2_cross(vec2_sub(points[i - 1], points[0]), vec2_sub(points[i], points[0])) != 0;
    }
    *(struct polygon *)p->field = (struct polygon){points, (size_t)count / 2};
    return has_area || error_set(p->error, "the points are all in one line");
}

static bool parse_endpoint(const struct parsing *p)
{
    struct endpoint *endpoint = p->field;
    *endpoint = (struct endpoint){.host = "127.0.0.1"};
    return (endpoint_parse(p->text, endpoint) && endpoint->port != 0) || refuse(p);
}

static bool parse_image(const struct parsing *p)
{
    const struct asset *asset = assets_get(p->store.assets, p->text, USE_AS_PICTURE, p->error);
    *(const struct asset **)p->field = asset;
    if (!asset)
        return false;
    if (p->param->is_sound || image_is_sound(&asset->image))
        return p->param->is_sound == image_is_sound(&asset->image) || refuse(p);
    return asset->preview.pixels || (p->param->takes_film && asset->image.encoding == IMAGE_FILM) ||
           (p->param->takes_several && asset_is_list(asset)) || refuse(p);
}

static bool parse_host(const struct parsing *p)
{
    struct optional_host *field = p->field;
    field->is_set = host_parse(p->text, &field->host);
    return field->is_set || refuse(p);
}

static bool parse_time(const struct parsing *p)
{
    return calendar_parse_time(p->text, p->field) || refuse(p);
}

static bool parse_days(const struct parsing *p)
{
    return calendar_parse_days(p->text, p->field) || refuse(p);
}

static bool parse_dates(const struct parsing *p)
{
    return calendar_parse_dates(p->text, p->field, p->store.arena) || refuse(p);
}

static const struct {
    bool (*parse)(const struct parsing *p);
    const char *phrase;
    bool has_range;
} TYPES[PARAM_TYPE_COUNT] = {
    [PARAM_TYPE_NUMBER] = {parse_number, "a number", true},
    [PARAM_TYPE_INTEGER] = {parse_integer, "a whole number", true},
    [PARAM_TYPE_CHOICE] = {parse_choice, "one of"},
    [PARAM_TYPE_SWITCH] = {parse_switch, "one of"},
    [PARAM_TYPE_TEXT] = {parse_text, "text"},
    [PARAM_TYPE_WORD] = {parse_word, "a word of letters, digits, - _ and ."},
    [PARAM_TYPE_COLOR] = {parse_color, "a colour: #rgb, #rrggbb or #rrggbbaa"},
    [PARAM_TYPE_PALETTE] = {parse_palette, "1 to 8 colours: #rgb, #rrggbb or #rrggbbaa"},
    [PARAM_TYPE_PAIR] = {parse_pair, "two numbers", true},
    [PARAM_TYPE_REGION] = {parse_region, "x y width height, on the stage"},
    [PARAM_TYPE_IMAGE] = {parse_image, "a picture's file"},
    [PARAM_TYPE_HOST] = {parse_host, "an IPv4 or IPv6 address"},
    [PARAM_TYPE_SIDES] = {parse_sides, "four widths: left top right bottom"},
    [PARAM_TYPE_POINT] = {parse_point, "two numbers"},
    [PARAM_TYPE_POLYGON] = {parse_polygon, "3 to 128 points: x,y x,y x,y"},
    [PARAM_TYPE_ENDPOINT] = {parse_endpoint, "HOST:PORT"},
    [PARAM_TYPE_TIME] = {parse_time, "a time of day from 00:00 to 24:00"},
    [PARAM_TYPE_DAYS] = {parse_days, "days, such as mon-fri or tue,sat-sun"},
    [PARAM_TYPE_DATES] = {parse_dates, "dates that exist, such as 12-25 or 2027-08-01..2027-08-15"},
};

bool param_parse(const struct param *param, const char *text, void *owner, struct param_store store,
                 struct error *error)
{
    return TYPES[param->type].parse(
        &(struct parsing){param, text, (char *)owner + param->offset, store, error});
}

bool param_takes(const struct param *param, const char *text, struct error *error)
{
    struct arena arena = {0};
    bool ok = param_parse(param, text, arena_array(&arena, 1, param->offset + param->size),
                          (struct param_store){&arena}, error) ||
              error_prefix(error, "%s cannot be \"%.120s\": ", param->name, text);
    arena_free(&arena);
    return ok;
}

struct error param_describe(const struct param *param)
{
    struct buffer phrase = {0};
    buffer_printf(&phrase, "%s",
                  param->is_sound ? "a WAV, Ogg, MP3 or FLAC file" : TYPES[param->type].phrase);
    if (TYPES[param->type].has_range)
        buffer_printf(&phrase, " from %.10g to %.10g", param->min, param->max);
    if (param->type == PARAM_TYPE_TEXT)
        buffer_printf(&phrase, " of %d to %d bytes", !param->is_prose,
                      param->max > 0 ? LONG_TEXT_BYTES : MAX_TEXT_BYTES);
    buffer_printf(&phrase, "%s%s", param->takes_film ? ", or a film's" : "",
                  param->takes_several ? ", or a folder or a pattern of pictures" : "");
    if (param->unit && *param->unit)
        buffer_printf(&phrase, " (%s)", param->unit);
    if (TYPES[param->type].has_range && param_has_auto(param))
        buffer_printf(&phrase, ", auto or off");
    for (size_t i = 0; *param_choice(param, i).text; i++)
        buffer_printf(&phrase, "%s %s", i ? "," : "", param_choice(param, i).text);
    struct error description;
    error_set(&description, "%s", buffer_text(&phrase));
    buffer_free(&phrase);
    return description;
}
