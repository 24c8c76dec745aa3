/* What liblo's oscdump prints: "e7a3c1d0.8f5c28f5 /node iff 3 0.250000 0.750000". Old versions give no time.
 */
#include "proto/base/text.h"
#include "tools/logs/capture.h"

#include <stdlib.h>
#include <string.h>

enum { TAG_DIGITS = 8, MAX_TITLE_LINES = 20 };

static const char TYPES[] = "ifhdsSbtcmTFNI";

struct dump {
    struct buffer line; /* a copy, which is cut into words */
    struct argument *arguments;
    size_t capacity;
};

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static char *skip_blanks(char *at)
{
    while (is_blank(*at))
        at++;
    return at;
}

/* Ends the word where it stands, and moves *rest to the next. */
static struct span take_until(char **rest, char *end)
{
    struct span word = {*rest, (size_t)(end - *rest)};
    *rest = *end ? skip_blanks(end + 1) : end;
    *end = '\0';
    return word;
}

static struct span take_word(char **rest)
{
    char *end = *rest;
    while (*end && !is_blank(*end))
        end++;
    return take_until(rest, end);
}

/* Nothing is escaped, so a string ends at the first quote that ends a word. */
static struct span take_string(char **rest)
{
    char *end = **rest == '"' ? strchr(*rest + 1, '"') : NULL;
    while (end && end[1] && !is_blank(end[1]))
        end = strchr(end + 1, '"');
    if (!end)
        return take_word(rest);
    ++*rest;
    return take_until(rest, end);
}

static struct argument take_argument(char **rest, char type)
{
    struct argument argument = {0};
    if (type == 's' || type == 'S') {
        *rest += type == 'S' && **rest == '\'';
        argument.text = take_string(rest).text;
    } else if (type == 'b' || type == 'm') {
        take_until(rest, strchrnul(*rest, ']'));
    } else if (type == 'T' || type == 'F') {
        argument = (struct argument){.text = take_word(rest).text, .number = type == 'T', .is_number = true};
    } else {
        struct span word = take_word(rest);
        argument.text = word.text;
        argument.is_number = type != 't' && text_to_number(word.text, word.length, &argument.number);
    }
    return argument;
}

static bool read_tag(struct span word, double *time_s)
{
    char *point;
    char *end;
    uint64_t seconds = strtoull(word.text, &point, 16);
    if (point != word.text + TAG_DIGITS || *point != '.')
        return false;
    *time_s = capture_time_of_tag(seconds << 32 | strtoull(point + 1, &end, 16));
    return end == point + 1 + TAG_DIGITS && *end == '\0';
}

static bool read_message(struct dump *dump, struct span line, struct message *message, double *time_s,
                         struct fault *fault)
{
    dump->line.size = 0;
    buffer_bytes(&dump->line, line.text, line.length);
    char *rest = skip_blanks(buffer_text(&dump->line));
    *time_s = (double)NAN;
    if (*rest != '/' && !read_tag(take_word(&rest), time_s))
        return fault_set(fault, FAULT_MALFORMED_OSC, "it starts with neither a time tag nor an address");
    const char *address = take_word(&rest).text;
    struct span types = take_word(&rest);
    if (!*address || strspn(types.text, TYPES) != types.length)
        return fault_set(fault, FAULT_MALFORMED_OSC, "it has no address and types");

    dump->arguments = memory_reserve(dump->arguments, &dump->capacity, types.length, sizeof *dump->arguments);
    for (size_t i = 0; i < types.length; i++) {
        if (!*rest)
            return fault_set(fault, FAULT_CUT, "there are %zu values for %zu types", i, types.length);
        dump->arguments[i] = take_argument(&rest, types.text[i]);
    }
    *message = (struct message){address, dump->arguments, types.length};
    return true;
}

static void dump_free(struct dump *dump)
{
    buffer_free(&dump->line);
    free(dump->arguments);
}

static void scan(struct log_reading *reading, struct capture *capture)
{
    struct dump dump = {0};
    struct message message;
    const struct packet packet = {&message, 1};
    struct span line;
    for (bool is_past_title = false; lines_next(&reading->lines, &line);) {
        double time_s;
        struct fault fault;
        if (span_trim(line).length == 0 || span_is_comment(line))
            continue;
        bool is_message = read_message(&dump, line, &message, &time_s, &fault);
        is_past_title |= is_message || fault.kind == FAULT_CUT;
        if (is_past_title && (!is_message || !capture_add(capture, &packet, time_s, &fault)))
            reading_bad_row(reading, "%s", fault.cause.text);
    }
    dump_free(&dump);
}

bool oscdump_recognise(const struct log_reading *reading)
{
    struct dump dump = {0};
    struct span head = lines_head(&reading->lines);
    struct span line;
    bool is_found = false;
    for (int titles = 0; !is_found && titles < MAX_TITLE_LINES && span_take_line(&head, &line);) {
        struct message message = {0};
        double time_s;
        struct fault fault;
        if (span_trim(line).length == 0 || span_is_comment(line))
            continue;
        /* A path as a table's title would pass for a message without a time or values. */
        is_found =
            read_message(&dump, line, &message, &time_s, &fault) && (message.count > 0 || !isnan(time_s));
        titles++;
    }
    dump_free(&dump);
    return is_found;
}

bool oscdump_read(struct log_reading *reading, struct error *error)
{
    return capture_read(reading, scan, error);
}
