#include "server/track/unmapped.h"

#include "proto/base/bytes.h"
#include "proto/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SHOWN_ARGUMENTS = 6, MAX_SHOWN_BYTES = MAX_STRAY_ADDRESS };
/* A tracker says no more than this of one person; a longer message is a list, or no position at all. */
enum { MAX_VALUES_OF_A_PERSON = 16 };

static size_t count_numbers(const struct message *message)
{
    size_t count = 0;
    for (size_t i = 0; i < message->count; i++)
        count += message->arguments[i].is_number;
    return count;
}

bool unmapped_is_chatter(const char *address)
{
    return strncmp(address, "/_", 2) == 0 || strncmp(address, "/tuio/_", strlen("/tuio/_")) == 0 ||
           strcmp(address, "/accxyz") == 0 || strcmp(address, "/ping") == 0;
}

static const struct message *likeliest(const struct packet *packet)
{
    const struct message *best = packet->messages;
    for (const struct message *message = best; message < packet->messages + packet->count; message++)
        if (unmapped_is_chatter(best->address) ||
            (!unmapped_is_chatter(message->address) && count_numbers(message) > count_numbers(best)))
            best = message;
    return best;
}

static void show_message(const struct message *message, struct buffer *out)
{
    buffer_printf(out, "%.*s", MAX_SHOWN_BYTES, message->address);
    for (size_t i = 0; i < message->count && i < MAX_SHOWN_ARGUMENTS; i++) {
        const struct argument *argument = &message->arguments[i];
        buffer_printf(out, " %.16s%s", argument->name ? argument->name : "", argument->name ? "=" : "");
        if (argument->is_number)
            buffer_printf(out, "%g", argument->number);
        else
            buffer_printf(out, "\"%.16s\"", argument->text ? argument->text : "");
    }
    if (message->count > MAX_SHOWN_ARGUMENTS)
        buffer_printf(out, " ... (%zu values)", message->count);
}

static void write_attribute(const char *name, const char *value, struct buffer *out)
{
    buffer_printf(out, " %s=\"", name);
    for (size_t i = 0; i < strnlen(value, 2 * (size_t)MAX_SHOWN_BYTES); i++)
        buffer_printf(out, strchr("<>&\"", value[i]) ? "&#%d;" : "%c", value[i]);
    buffer_u8(out, '"');
}

struct pattern {
    char text[MAX_SHOWN_BYTES + sizeof "{id}"];
    bool has_id;
};

/* The last number in the address is taken for the id. */
static struct pattern pattern_of(const char *address)
{
    int length = (int)strnlen(address, MAX_SHOWN_BYTES);
    struct digits id = text_last_digits(address, (size_t)length);
    struct pattern pattern = {.has_id = id.end > 0};
    snprintf(pattern.text, sizeof pattern.text, "%.*s%s%.*s", (int)id.start, address,
             pattern.has_id ? "{id}" : "", length - (int)id.end, address + id.end);
    return pattern;
}

static bool offer(const struct strays *strays, const char *pattern, const char *args, size_t skip,
                  struct buffer *out)
{
    if (!strays_fit(strays, pattern, args, skip))
        return false;
    buffer_printf(out, "<map");
    write_attribute("address", pattern, out);
    write_attribute("args", args, out);
    buffer_printf(out, skip ? " skip=\"%zu\"/>" : "/>", skip);
    return true;
}

/* The last letter of "/p1/hand:tx" or "/v3", if it names an axis. */
static char *axis_in(char *address)
{
    for (size_t i = strlen(address); i-- > 0;)
        if (isalpha((unsigned char)address[i]))
            return strchr("xyXYuvUV", address[i]) ? address + i : NULL;
    return NULL;
}

/* A tracker that sends one value to an address needs a map for each axis. */
static bool suggest_axis_maps(const struct message *message, const struct strays *strays, struct buffer *out)
{
    char address[MAX_SHOWN_BYTES + 1];
    text_copy(address, sizeof address, message->address);
    char *axis = axis_in(address);
    if (!axis)
        return false;
    if (strchr("yYvV", *axis))
        --*axis;
    struct pattern x = pattern_of(address);
    ++*axis;
    return offer(strays, x.text, "x", 0, out) && offer(strays, pattern_of(address).text, "y", 0, out);
}

static bool is_whole(const struct argument *argument)
{
    return argument->number == floor(argument->number);
}

/* The layouts that its shape allows, the likeliest first. */
static bool suggest_osc_map(const struct message *message, const struct strays *strays, struct buffer *out)
{
    size_t skip = 0;
    while (!message->arguments[skip].is_number)
        skip++;
    const struct argument *values = message->arguments + skip;
    size_t count = message->count - skip;
    struct pattern own = pattern_of(message->address);
    const char *shared = message->address;

    bool is_counted = count >= 5 && strays_count_pairs(strays, shared, skip);
    /* Four numbers are as likely a place and a size as two places. */
    bool is_list = count >= 4 && (count > MAX_VALUES_OF_A_PERSON || shared[strlen(shared) - 1] == 's' ||
                                  strays_vary_in_length(strays, shared));
    bool is_person = count <= MAX_VALUES_OF_A_PERSON;
    bool starts_with_id = count >= 3 && is_whole(values);
    bool is_triples = starts_with_id && count >= 6 && count % 3 == 0 && is_whole(values + 3) &&
                      values[3].number != values->number && !is_whole(values + 4);
    /* An even number of whole numbers in a list is more likely pixels. */
    bool is_one = starts_with_id && is_person && !(is_list && count % 2 == 0 && is_whole(values + 1));
    /* The other is a label, or a count of frames. */
    bool has_two_ids = starts_with_id && is_person && count >= 4 &&
                       (!values[1].is_number || is_whole(values + 1)) && !is_whole(values + 2);
    return (is_counted && offer(strays, shared, "x y ...", skip + 1, out)) ||
           (own.has_id && count >= 2 && count <= 3 && offer(strays, own.text, "x y", skip, out)) ||
           (is_triples && offer(strays, shared, "id x y ...", skip, out)) ||
           (has_two_ids && offer(strays, shared, "id _ x y", skip, out)) ||
           (has_two_ids && offer(strays, shared, "_ id x y", skip, out)) ||
           (is_one && !has_two_ids && offer(strays, shared, "id x y", skip, out)) ||
           (is_list && !has_two_ids && offer(strays, shared, "x y ...", skip, out)) ||
           (count >= 2 && count <= 4 && !has_two_ids && offer(strays, shared, "x y", skip, out));
}

/* The attribute that has the word in its name, or else the numeric one at that place from the end. */
static const char *likeliest_attribute(const struct message *message, const char *word, size_t from_end)
{
    const char *name = NULL;
    for (size_t i = 0; i < message->count; i++) {
        const char *own = message->arguments[i].name;
        if (own && strcasestr(own, word) && (!name || strlen(own) < strlen(name)) &&
            (from_end == 0 || message->arguments[i].is_number))
            name = own;
    }
    for (size_t i = message->count; !name && from_end > 0 && i-- > 0;)
        if (message->arguments[i].is_number && --from_end == 0)
            name = message->arguments[i].name;
    return name;
}

static bool suggest_element_map(const struct message *message, struct buffer *out)
{
    const char *id = likeliest_attribute(message, "id", 0);
    const char *x = likeliest_attribute(message, "x", 2);
    const char *y = likeliest_attribute(message, "y", 1);
    if (!x || !y || x == y)
        return false;
    buffer_printf(out, "<map");
    write_attribute("element", message->address, out);
    /* "width" has the word in it too. */
    if (id && is_whole(message_find(message, id)) && !strcasestr(id, "width"))
        write_attribute("id", id, out);
    write_attribute("x", x, out);
    write_attribute("y", y, out);
    buffer_printf(out, "/>");
    return true;
}

static bool suggest_maps(const struct message *message, const struct strays *strays, struct buffer *out)
{
    if (message->arguments[0].name)
        return suggest_element_map(message, out);
    return (message->count == 1 ? suggest_axis_maps : suggest_osc_map)(message, strays, out);
}

void unmapped_describe(const struct packet *packet, const struct strays *strays, struct error *advice)
{
    const struct message *message = likeliest(packet);
    struct buffer text = {0};
    struct buffer maps = {0};
    show_message(message, &text);
    buffer_printf(&text, ", which is in no dialect that Scoot knows.");
    bool may_hold_positions = count_numbers(message) > 0 && !unmapped_is_chatter(message->address);
    if (may_hold_positions && suggest_maps(message, strays, &maps))
        buffer_printf(&text, " To take it, put this in the show: <source>%s</source>", buffer_text(&maps));
    else if (may_hold_positions)
        buffer_printf(&text, " None of the usual layouts makes people of it; if it does hold positions, "
                             "write a map for it by hand.");
    error_set(advice, "%s", buffer_text(&text));
    buffer_free(&text);
    buffer_free(&maps);
}
