#include "proto/wire/xml_plain.h"

#include "proto/limits.h"

#include <string.h>

enum { NAME_SIZE = 32, MAX_ATTRIBUTES = 16, MAX_DEPTH = 4 };
_Static_assert((int)MAX_DEPTH <= (int)MAX_XML_DEPTH, "the short cut must not lift a limit");

struct cursor {
    const char *at, *end;
};

static char peek(const struct cursor *cursor)
{
    return (char)(cursor->at < cursor->end ? *cursor->at : '\0');
}

static bool take(struct cursor *cursor, char wanted)
{
    bool is_there = peek(cursor) == wanted;
    cursor->at += is_there;
    return is_there;
}

static bool skip_space(struct cursor *cursor)
{
    const char *start = cursor->at;
    for (char c = peek(cursor); c == ' ' || c == '\n' || c == '\r' || c == '\t'; c = peek(cursor))
        cursor->at++;
    return cursor->at > start;
}

static bool is_name_part(char c, bool is_first)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           (!is_first && ((c >= '0' && c <= '9') || c == '-' || c == '.'));
}

static bool take_name(struct cursor *cursor, char name[NAME_SIZE])
{
    size_t length = 0;
    while (length < NAME_SIZE - 1 && is_name_part(peek(cursor), length == 0))
        name[length++] = *cursor->at++;
    name[length] = '\0';
    return length > 0 && !(length == strlen("xmlns") && strcmp(name, "xmlns") == 0);
}

static bool take_value(struct cursor *cursor, struct xml_attribute *attribute)
{
    char quote = peek(cursor);
    if (!take(cursor, '"') && !take(cursor, '\''))
        return false;
    attribute->value = cursor->at;
    for (char c = peek(cursor); c != quote && c >= ' ' && c <= '~' && c != '<' && c != '&'; c = peek(cursor))
        cursor->at++;
    attribute->length = (size_t)(cursor->at - attribute->value);
    return take(cursor, quote);
}

static bool take_start_tag(struct cursor *cursor, char name[NAME_SIZE], int depth, xml_open_handler *open,
                           void *context)
{
    char names[MAX_ATTRIBUTES][NAME_SIZE];
    struct xml_attribute attributes[MAX_ATTRIBUTES];
    size_t count = 0;
    if (!take_name(cursor, name))
        return false;
    for (; skip_space(cursor) && is_name_part(peek(cursor), true); count++) {
        if (count == MAX_ATTRIBUTES || !take_name(cursor, names[count]) || !take(cursor, '=') ||
            !take_value(cursor, &attributes[count]))
            return false;
        attributes[count].name = names[count];
        for (size_t i = 0; i < count; i++)
            if (names[i][0] == names[count][0] && strcmp(names[i], names[count]) == 0)
                return false;
    }
    struct fault fault;
    return open(context, &(struct xml_element){name, depth, attributes, count}, &fault);
}

bool xml_plain_parse(const void *data, size_t size, xml_open_handler *open, void *context)
{
    struct cursor cursor = {data, (const char *)data + size};
    char names[MAX_DEPTH + 1][NAME_SIZE];
    int depth = 0;
    do {
        if (!take(&cursor, '<'))
            return false;
        if (depth > 0 && take(&cursor, '/')) {
            if (!take_name(&cursor, names[depth]) || strcmp(names[depth], names[depth - 1]) != 0)
                return false;
            depth--;
        } else if (depth < MAX_DEPTH && take_start_tag(&cursor, names[depth], depth, open, context)) {
            depth += !take(&cursor, '/');
        } else {
            return false;
        }
        if (!take(&cursor, '>'))
            return false;
        skip_space(&cursor);
    } while (depth > 0);
    return cursor.at == cursor.end;
}
