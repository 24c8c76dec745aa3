/* Where the positions probably are in a capture's messages, when they are in no dialect. Each message has a
 * vote, and the winner becomes the <map> that a show would need. A zeroed one is ready. */
#pragma once

#include "server/track/dialect.h"
#include "tools/logs/reading.h"

enum { MAX_GUESSES = 32, MAX_GUESS_BYTES = 128 };

struct guess {
    char address[MAX_GUESS_BYTES]; /* or the element */
    const char *args;              /* NULL for an element */
    char attributes[FIELD_COUNT][MAX_GUESS_BYTES];
    size_t votes;
};

struct guesses {
    struct guess items[MAX_GUESSES];
    size_t count;

    struct show_source source; /* whose maps are the outcome */
    struct arena arena;
};

void guesses_add(struct guesses *guesses, const struct message *message);
/* Makes the maps, and says so. --address and --columns overrule the vote. */
bool guesses_settle(struct guesses *guesses, const struct log_reading *reading, struct error *error);
void guesses_free(struct guesses *guesses);
