#include "proto/base/text.h"

#include "proto/base/memory.h"

#include <ctype.h>
#include <iconv.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER_LENGTH = 63, MAX_COMPARED_LENGTH = 63 };

bool text_to_number(const char *text, size_t length, double *number)
{
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    if (length == 0 || length > MAX_NUMBER_LENGTH)
        return false;

    char copy[MAX_NUMBER_LENGTH + 1];
    memcpy(copy, text, length);
    copy[length] = '\0';
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    char *end;
    *number = strtod(copy, &end);
    return end == copy + length && !strpbrk(copy, "xX");
}

int text_to_numbers(const char *text, const char *separators, double *numbers, int capacity)
{
    int count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        if (count == capacity || !text_to_number(text, length, &numbers[count]) || !isfinite(numbers[count]))
            return -1;
        count++;
        text += length;
    }
    return count;
}

/* The length of the printable UTF-8 character at `text`, or 0. */
static size_t printable_length(const uint8_t *text)
{
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7f;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    static const uint32_t lowest[] = {[2] = 0xa0, [3] = 0x800, [4] = 0x10000};
    size_t length = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= lowest[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

struct digits text_last_digits(const char *text, size_t length)
{
    size_t end = length;
    while (end > 0 && !isdigit((unsigned char)text[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && isdigit((unsigned char)text[start - 1]))
        start--;
    return (struct digits){start, end};
}

void text_make_printable(char *text)
{
    while (*text) {
        size_t length = printable_length((const uint8_t *)text);
        if (length == 0)
            *text++ = '?';
        text += length;
    }
}

void text_make_prose(char *text)
{
    char *out = text;
    char *end = text;
    for (char *rest = text + strspn(text, " \t\r\n"), *line; (line = strsep(&rest, "\n"));) {
        for (char *blank; (blank = strpbrk(line, "\t\r"));)
            *blank = ' ';
        text_make_printable(line);
        line += strspn(line, " ");
        size_t length = strlen(line);
        while (length > 0 && line[length - 1] == ' ')
            length--;
        for (size_t i = 0; i < length; i++)
            *out++ = line[i];
        end = length > 0 ? out : end;
        *out++ = '\n';
    }
    *end = '\0';
}

int text_compare_naturally(const char *a, const char *b)
{
    static const char DIGITS[] = "0123456789";
    const char *one = a;
    const char *other = b;
    for (size_t length = 1; *one || *other; one += length, other += length) {
        length = 1;
        if (isdigit((unsigned char)*one) && isdigit((unsigned char)*other)) {
            one += strspn(one, "0");
            other += strspn(other, "0");
            length = strspn(one, DIGITS);
            if (length != strspn(other, DIGITS))
                return length < strspn(other, DIGITS) ? -1 : 1;
        }
        int order = strncasecmp(one, other, length);
        if (order != 0)
            return order;
    }
    return strcmp(a, b);
}

bool text_has_ending(const char *text, const char *endings)
{
    for (size_t length; *endings; endings += length + (endings[length] == '|')) {
        length = strcspn(endings, "|");
        if (strlen(text) >= length && strncasecmp(text + strlen(text) - length, endings, length) == 0)
            return true;
    }
    return false;
}

void text_copy(char *out, size_t capacity, const char *text)
{
    size_t length = strnlen(text, capacity - 1);
    memcpy(out, text, length);
    out[length] = '\0';
    text_make_printable(out);
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Edits that turn one name into the other, ignoring case. Swapping two neighbours is one edit. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, MAX_COMPARED_LENGTH);
    size_t columns = strnlen(b, MAX_COMPARED_LENGTH);
    uint8_t cost[MAX_COMPARED_LENGTH + 1][MAX_COMPARED_LENGTH + 1] = {0};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                bool differ = !same_letter(a[i - 1], b[j - 1]);
                best =
                    smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + (size_t)differ);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

/* A slip in every third letter, or a name that is cut short or has grown. */
static bool is_near(const char *wrong, const char *name, size_t distance)
{
    size_t shorter = smaller(strlen(wrong), strlen(name));
    return distance <= (strlen(wrong) + strlen(name) - shorter + 1) / 3 || distance == 1 ||
           (shorter >= 3 && strncasecmp(wrong, name, shorter) == 0);
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    size_t distance = edit_distance(suggestion->wrong, name);
    if (is_near(suggestion->wrong, name, distance) &&
        (!suggestion->nearest[0] || distance < suggestion->distance)) {
        text_copy(suggestion->nearest, sizeof suggestion->nearest, name);
        suggestion->distance = distance;
    }
}

struct suggestion_text suggestion_text(const struct suggestion *suggestion, const char *open,
                                       const char *close)
{
    struct suggestion_text end = {""};
    if (suggestion->nearest[0])
        snprintf(end.text, sizeof end.text, "; the nearest is %s%s%s", open, suggestion->nearest, close);
    return end;
}

const char *text_from_file(const unsigned char *bytes, size_t size, struct arena *arena)
{
    size_t room = 2 * size;
    char *text = arena_array(arena, room + 1, 1);
    if (text_is_utf16(bytes, size)) {
        iconv_t converter = iconv_open("UTF-8", "UTF-16");
        iconv(converter, &(char *){(char *)bytes}, &(size_t){size}, &(char *){text}, &room);
        iconv_close(converter);
    } else if (size > 0) {
        memcpy(text, bytes, size);
    }
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool is_hard_space = strncmp(in, "\u00a0", 2) == 0;
        if (is_hard_space || strncmp(in, "\ufeff", 3) == 0) {
            in += is_hard_space ? 1 : 2;
            *out = ' ';
            out += is_hard_space;
        } else if (*in != '\x1a' && !(in[0] == '\r' && in[1] == '\n')) {
            *out++ = (char)(*in == '\r' ? '\n' : *in);
        }
    }
    *out = '\0';
    return text;
}
