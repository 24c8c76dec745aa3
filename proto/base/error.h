/* Why something failed, as a sentence for the user. The caller owns it; the function that fails fills it. */
#pragma once

#include <stdbool.h>

struct error {
    char text[640];
};

/* `error` may be NULL. Both return false, so that a failure reads `return error_set(error, ...)`. */
__attribute__((format(printf, 2, 3))) bool error_set(struct error *error, const char *format, ...);
/* Puts the place in front of the cause: "show.xml:3: " + what was there. */
__attribute__((format(printf, 2, 3))) bool error_prefix(struct error *error, const char *format, ...);
