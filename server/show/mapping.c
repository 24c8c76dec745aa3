#include "server/show/mapping.h"

#include "proto/base/random.h"
#include "proto/base/text.h"

#include <string.h>

static const char ID_MARK[] = "{id}";
static const char MORE[] = "...";

/* No tracker's address is longer, and a longer one could be slow to match. */
enum { MAX_ADDRESS_BYTES = 200, MAX_WILDCARDS = 3 };

int64_t id_from_text(const char *text, size_t length)
{
    double number;
    if (text_to_number(text, length, &number) && fabs(number) <= 0x1p53 && number == floor(number))
        return (int64_t)number;
    return (int64_t)(hash_bytes(0, text, length) >> 12);
}

static size_t wildcard_length(const char *pattern)
{
    return *pattern == '{' && strncmp(pattern, ID_MARK, strlen(ID_MARK)) == 0 ? strlen(ID_MARK)
                                                                              : *pattern == '*';
}

static bool rest_matches(const char *pattern, const char *address, int64_t *id)
{
    for (; *pattern && *pattern == *address && !wildcard_length(pattern); address++)
        pattern++;
    size_t wildcard = wildcard_length(pattern);
    if (!wildcard)
        return pattern[*pattern == '/'] == '\0' && address[*address == '/'] == '\0';
    for (size_t length = *pattern == '{'; length <= strcspn(address, "/"); length++) {
        if (rest_matches(pattern + wildcard, address + length, id)) {
            if (*pattern == '{')
                *id = id_from_text(address, length);
            return true;
        }
    }
    return false;
}

bool address_matches(const char *pattern, const char *address, int64_t *id)
{
    return strnlen(address, MAX_ADDRESS_BYTES) < MAX_ADDRESS_BYTES &&
           rest_matches(pattern + (*pattern == '/'), address + (*address == '/'), id);
}

static bool read_field(struct show_map *map, char *word, struct error *error)
{
    static const char *const names[FIELD_COUNT] = {"x", "y", "id", "on"};
    char *dots = strstr(word, MORE);
    if (dots) {
        /* "x y ..." and "x y..." repeat the group; "x... y..." repeats each. */
        map->form = map->form == MAP_ONE ? MAP_INTERLEAVED : MAP_PLANAR;
        *dots = '\0';
    }
    if (!*word)
        return true;
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (strcmp(word, names[field]) == 0 && map->place[field] < 0) {
            map->place[field] = map->group_size++;
            return true;
        }
    }
    map->group_size++;
    return strcmp(word, "_") == 0 || strcmp(word, "-") == 0 ||
           error_set(error,
                     "<map>: args takes x, y, id and on once each, _ for a value to pass over, and ... for "
                     "more; not \"%s\"",
                     word);
}

bool map_read_args(struct show_map *map, struct error *error)
{
    int wildcards = 0;
    for (const char *at = map->address; *at; at++)
        wildcards += wildcard_length(at) > 0;
    map->has_id_in_address = strstr(map->address, ID_MARK) != NULL;
    if (wildcards > MAX_WILDCARDS || (strchr(map->address, '{') && !map->has_id_in_address))
        return error_set(error, "<map>: an address may have {id} and *, up to %d in all", MAX_WILDCARDS);

    char words[128];
    text_copy(words, sizeof words, map->args);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        map->place[field] = -1;
    for (char *rest = words; rest;)
        if (!read_field(map, strsep(&rest, " ,"), error))
            return false;

    bool has_both = map->place[FIELD_X] >= 0 && map->place[FIELD_Y] >= 0;
    if (map->form != MAP_ONE && !has_both)
        return error_set(error, "<map>: a list needs both x and y in args");
    if (map->place[FIELD_X] < 0 && map->place[FIELD_Y] < 0 && map->place[FIELD_ON] < 0)
        return error_set(error, "<map>: args names none of x, y and on");
    return true;
}

static bool finish(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_map *map = (struct show_map *)element;
    if (!map->address == !map->element_name)
        return error_set(error, "<map> needs either an address, for OSC, or an element, for XML");
    return map->element_name || map_read_args(map, error);
}

const struct schema MAP_SCHEMA = {
    .name = "map",
    .help = "Where positions are in a tracker's own messages. Give either an address or an element.",
    .size = sizeof(struct show_map),
    .params =
        (const struct param[]){
            PARAM_TEXT(struct show_map, address, "address", NULL,
                       "An OSC address. `{id}` stands for the id, and `*` for anything within one part."),
            PARAM_TEXT(struct show_map, args, "args", "x y",
                       "Its arguments: `x`, `y`, `id`, `on` (0 means gone) and `_` to pass one over. `x y "
                       "...` is a list, and `x... y...` all x and then all y."),
            PARAM_INTEGER(struct show_map, skip, "skip", "0", 0, 1000, "",
                          "Arguments to pass over first, such as a count."),
            PARAM_TEXT(struct show_map, element_name, "element", NULL,
                       "An XML element, or a JSON member, that is one point."),
            PARAM_TEXT(struct show_map, attributes[FIELD_X], "x", "x", "Its attribute for x."),
            PARAM_TEXT(struct show_map, attributes[FIELD_Y], "y", "y", "Its attribute for y."),
            PARAM_TEXT(struct show_map, attributes[FIELD_ID], "id", "id",
                       "Its attribute for the id. Points without it are matched by distance."),
            {0},
        },
    .finish = finish,
};
