#include "server/track/unmapped.h"

#include "proto/base/bytes.h"
#include "proto/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MAX_SHOWN_ARGUMENTS = 6, MAX_SHOWN_BYTES = 80 };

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

static void write_character(char c, struct buffer *out)
{
    buffer_printf(out, strchr("<>&\"", c) ? "&#%d;" : "%c", c);
}

/* The last number in it is taken for the id. Returns whether there is one. */
static bool suggest_address(const char *address, bool may_hold_id, struct buffer *out)
{
    size_t length = strnlen(address, MAX_SHOWN_BYTES);
    struct digits id = text_last_digits(address, may_hold_id ? length : 0);
    for (size_t i = 0; i < length; i++) {
        if (i < id.start || i >= id.end)
            write_character(address[i], out);
        else if (i == id.start)
            buffer_printf(out, "{id}");
    }
    return id.end > 0;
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
static void suggest_axis_maps(const struct message *message, struct buffer *out)
{
    char address[MAX_SHOWN_BYTES + 1];
    text_copy(address, sizeof address, message->address);
    char *axis = axis_in(address);
    if (axis && strchr("yYvV", *axis))
        --*axis;
    for (const char *field = "xy"; *field; field++) {
        buffer_printf(out, "address=\"");
        suggest_address(address, true, out);
        buffer_printf(out, "\" args=\"%c\"", *field);
        if (!axis || *field == 'y')
            return;
        ++*axis;
        buffer_printf(out, "/><map ");
    }
}

static void suggest_osc_map(const struct message *message, struct buffer *out)
{
    size_t skip = 0;
    while (skip < message->count && !message->arguments[skip].is_number)
        skip++;
    size_t count = message->count - skip;
    double first = message->arguments[skip].number;
    /* An odd number of values begins with an id, or with how many people there are. */
    bool is_counted = count % 2 == 1 && (count > 5 || (count == 5 && first == 2));
    const char *args = is_counted || (count % 2 == 0 && count > 2) ? "x y ..."
                       : count > 2 && first == floor(first)        ? "id x y"
                                                                   : "x y";
    skip += is_counted;

    buffer_printf(out, "address=\"");
    if (suggest_address(message->address, count <= 3, out) && count == 3)
        args = "x y";
    buffer_printf(out, skip ? "\" args=\"%s\" skip=\"%zu\"" : "\" args=\"%s\"", args, skip);
}

/* The attribute that has the word in its name, or else the numeric one at that place from the end. */
static void suggest_attribute(const struct message *message, const char *word, size_t from_end,
                              struct buffer *out)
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
    if (!name)
        return;
    buffer_printf(out, " %s=\"", word);
    suggest_address(name, false, out);
    buffer_u8(out, '"');
}

void unmapped_describe(const struct packet *packet, struct error *advice)
{
    const struct message *message = likeliest(packet);
    struct buffer text = {0};
    show_message(message, &text);
    buffer_printf(&text, ", which is in no dialect that Scoot knows.");
    if (count_numbers(message) > 0 && !unmapped_is_chatter(message->address)) {
        buffer_printf(&text, " To take it, put this in the show: <source><map ");
        if (message->arguments[0].name) {
            buffer_printf(&text, "element=\"");
            suggest_address(message->address, false, &text);
            buffer_u8(&text, '"');
            suggest_attribute(message, "id", 0, &text);
            suggest_attribute(message, "x", 2, &text);
            suggest_attribute(message, "y", 1, &text);
        } else if (message->count == 1) {
            suggest_axis_maps(message, &text);
        } else {
            suggest_osc_map(message, &text);
        }
        buffer_printf(&text, "/></source>");
    }
    error_set(advice, "%s", buffer_text(&text));
    buffer_free(&text);
}
