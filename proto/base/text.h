/* Text that people and trackers wrote: numbers, misspelt names, and bytes that are not fit to print. */
#pragma once

#include "proto/base/memory.h"

#include <stdbool.h>
#include <stddef.h>

/* Reads a whole decimal number, with spaces around it and a point or a comma in it. "NaN" and "Infinity"
 * count as numbers, so that the caller can refuse them by name. */
bool text_to_number(const char *text, size_t length, double *number);

/* Reads finite numbers that are separated by any of `separators`. Returns how many there are, or -1 if there
 * is anything else or more than `capacity`. */
int text_to_numbers(const char *text, const char *separators, double *numbers, int capacity);

/* Where the last run of digits starts and ends. Both are 0 if there is none. */
struct digits {
    size_t start, end;
};

struct digits text_last_digits(const char *text, size_t length);

/* Replaces control characters and invalid UTF-8 with '?', so that the text stays text in a log or in JSON. */
void text_make_printable(char *text);

/* The same for several lines. It also drops the space round each, and blank lines at both ends. */
void text_make_prose(char *text);

/* As people would order them: 2 before 10, and capitals with the rest. */
int text_compare_naturally(const char *a, const char *b);

/* `endings` are in lower case and separated by '|'. */
bool text_has_ending(const char *text, const char *endings);

static inline bool text_is_utf16(const unsigned char *bytes, size_t size)
{
    return size >= 2 && bytes[0] + bytes[1] == 0xff + 0xfe;
}

/* As UTF-8 with line feeds, and without the marks and hard spaces that editors and web pages leave. */
const char *text_from_file(const unsigned char *bytes, size_t size, struct arena *arena);

/* Copies as much as fits, made printable. */
void text_copy(char *out, size_t capacity, const char *text);

/* Finds the valid name that a wrong one was most likely meant to be: set `wrong`, then offer each. */
struct suggestion {
    const char *wrong;
    char nearest[128]; /* empty until a name is offered that is near enough to have been meant */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

struct suggestion_text {
    char text[160];
};

/* The end of a sentence, "; the nearest is" and the name between `open` and `close`; or nothing. */
struct suggestion_text suggestion_text(const struct suggestion *suggestion, const char *open,
                                       const char *close);
