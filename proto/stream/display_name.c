#include "proto/stream/display_name.h"

#include "proto/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

int display_name_to_number(const char *name)
{
    double number;
    bool is_number = text_to_number(name, strlen(name), &number) && number >= 0 &&
                     number <= MAX_DISPLAY_NUMBER && number == floor(number);
    return is_number ? (int)number : NOT_A_NUMBER;
}

/* Returns what follows a sign and its digits, or NULL. */
static const char *after_offset(const char *text)
{
    size_t digits = text && (*text == '+' || *text == '-') ? strspn(text + 1, "0123456789") : 0;
    return digits > 0 ? text + 1 + digits : NULL;
}

bool display_name_is_valid(const char *name)
{
    const char *after_place = after_offset(after_offset(name));
    bool is_connector = isalpha((unsigned char)name[0]) && !strchr(name, ' ');
    return strlen(name) < DISPLAY_NAME_BYTES &&
           (is_connector || (after_place && !*after_place) || display_name_to_number(name) != NOT_A_NUMBER);
}
