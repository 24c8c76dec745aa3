#include "tools/logs/guess.h"

#include "proto/base/text.h"
#include "server/track/unmapped.h"
#include "tools/logs/columns.h"

#include <ctype.h>
#include <string.h>

enum { MIN_LIST_VALUES = 8 };

static const char ID_MARK[] = "{id}";

/* The last number in it is taken for the id. */
static void generalise(const char *address, char *pattern)
{
    struct digits id = text_last_digits(address, strlen(address));
    snprintf(pattern, MAX_GUESS_BYTES, "%.*s%s%s", (int)id.start, address, id.end > 0 ? ID_MARK : "",
             address + id.end);
}

/* The last letter of "/node/{id}/x" or "/y{id}", if that is x or y. */
static char *axis_in(char *pattern)
{
    const char *mark = strstr(pattern, ID_MARK);
    for (char *at = pattern + strlen(pattern); at-- > pattern;)
        if (isalpha((unsigned char)*at) && !(mark && at >= mark && at < mark + strlen(ID_MARK)))
            return strchr("xyXY", *at) ? at : NULL;
    return NULL;
}

static bool could_be_id(const struct argument *argument)
{
    return argument->is_number ? argument->number == floor(argument->number) : argument->text != NULL;
}

static bool guess_arguments(const struct message *message, struct guess *guess)
{
    const struct argument *arguments = message->arguments;
    size_t count = message->count;
    generalise(message->address, guess->address);
    if (strcmp(message->address, "/scoot/visitor/move") == 0) {
        guess->args = "_ id x y";
        return true;
    }
    if (count == 1) {
        char *axis = axis_in(guess->address);
        if (axis)
            *axis = isupper((unsigned char)*axis) ? 'X' : 'x';
        guess->args = "x";
        return axis && arguments[0].is_number;
    }
    bool ends_in_id = isdigit((unsigned char)message->address[strlen(message->address) - 1]);
    bool is_list = count % 2 == 0 && count > 2 && arguments[0].is_number &&
                   (count >= MIN_LIST_VALUES || !could_be_id(arguments));
    bool starts_with_id = count > 2 && !ends_in_id && could_be_id(arguments);
    guess->args = is_list && !ends_in_id ? "x y ..." : starts_with_id ? "id x y" : "x y";
    if (strcmp(guess->args, "x y") != 0)
        text_copy(guess->address, sizeof guess->address, message->address);
    return arguments[1].is_number && arguments[starts_with_id ? 2 : 0].is_number;
}

static bool guess_attributes(const struct message *message, struct guess *guess)
{
    static const enum role roles[] = {[FIELD_X] = ROLE_X, [FIELD_Y] = ROLE_Y, [FIELD_ID] = ROLE_ID};
    struct cells names = {0};
    for (; names.count < message->count && names.count < MAX_CELLS; names.count++) {
        const char *name = message->arguments[names.count].name;
        names.items[names.count] = (struct span){name, strlen(name)};
    }
    struct columns columns = columns_from_header(&names);
    for (size_t field = 0; field < COUNT_OF(roles); field++)
        if (columns_have(&columns, roles[field]))
            text_copy(guess->attributes[field], MAX_GUESS_BYTES,
                      names.items[columns.index[roles[field]]].text);
    text_copy(guess->address, sizeof guess->address, message->address);
    return columns_have(&columns, ROLE_X) && columns_have(&columns, ROLE_Y);
}

static bool is_same(const struct guess *a, const struct guess *b)
{
    return strcmp(a->address, b->address) == 0 && strcmp(a->args ? a->args : "", b->args ? b->args : "") == 0;
}

void guesses_add(struct guesses *guesses, const struct message *message)
{
    struct guess guess = {0};
    if (message->count == 0 || !message->address[0] || unmapped_is_chatter(message->address) ||
        !(message->arguments[0].name ? guess_attributes : guess_arguments)(message, &guess))
        return;
    size_t i = 0;
    while (i < guesses->count && !is_same(&guesses->items[i], &guess))
        i++;
    if (i == guesses->count && i < MAX_GUESSES)
        guesses->items[guesses->count++] = guess;
    if (i < MAX_GUESSES)
        guesses->items[i].votes++;
}

static struct show_map *add_map(struct guesses *guesses)
{
    return (struct show_map *)schema_append(&guesses->source.maps, &MAP_SCHEMA, &guesses->arena);
}

static bool map_address(struct guesses *guesses, const char *address, const char *args, struct error *error)
{
    struct show_map *map = add_map(guesses);
    int line = 0;
    map->address = arena_text(&guesses->arena, address);
    map->args = args;
    return MAP_SCHEMA.finish(&map->element, NULL, &line, error) ||
           error_prefix(error, "--address and --columns say what a show's <map> does; ");
}

static bool settle_address(struct guesses *guesses, struct guess *guess, const struct log_reading *reading,
                           struct error *error)
{
    const char *args = reading->options->columns ? reading->options->columns : guess->args;
    if (!reading->options->address || !reading->options->columns)
        reading_remark(reading, "assuming --address '%s' --columns '%s'", guess->address, args);
    if (!map_address(guesses, guess->address, args, error))
        return false;
    char *axis = axis_in(guess->address);
    if (!axis || strcmp(args, "x") != 0)
        return true;
    *axis = isupper((unsigned char)*axis) ? 'Y' : 'y';
    return map_address(guesses, guess->address, "y", error);
}

static void settle_element(struct guesses *guesses, const struct guess *guess,
                           const struct log_reading *reading)
{
    struct show_map *map = add_map(guesses);
    map->element_name = guess->address;
    for (enum field field = FIELD_X; field <= FIELD_ID; field++)
        map->attributes[field] = guess->attributes[field];
    reading_remark(reading, "assuming that each <%s> is a person at %s, %s; --address names another element",
                   guess->address, guess->attributes[FIELD_X], guess->attributes[FIELD_Y]);
}

/* The one with the most votes, among those for the address if there is one. */
static struct guess *winner(struct guesses *guesses, const char *address)
{
    struct guess *best = NULL;
    int64_t id;
    for (struct guess *guess = guesses->items; guess < guesses->items + guesses->count; guess++)
        if ((!address || address_matches(guess->address, address, &id) ||
             address_matches(address, guess->address, &id)) &&
            (!best || guess->votes > best->votes))
            best = guess;
    return best;
}

bool guesses_settle(struct guesses *guesses, const struct log_reading *reading, struct error *error)
{
    const char *address = reading->options->address;
    const struct guess *best = winner(guesses, address);
    if (best && !best->args) {
        settle_element(guesses, best, reading);
        return true;
    }
    struct guess guess = best ? *best : (struct guess){.args = "x y"};
    if (address)
        text_copy(guess.address, sizeof guess.address, address);
    return (!best && !address) || settle_address(guesses, &guess, reading, error);
}

void guesses_free(struct guesses *guesses)
{
    arena_free(&guesses->arena);
}
