/* <variable>: a number or a text with a name, and how `{name}` stands for it in other text. */
#pragma once

#include "server/show/schema.h"

enum { MAX_VARIABLES = 256 };

struct show_variable {
    struct element element;
    const char *name, *value;
};

extern const struct schema VARIABLE_SCHEMA;

/* NULL if there is none. */
const struct show_variable *variable_find(struct list variables, const char *name, struct error *error);
/* Appends the text with each variable's value in its place, once: a value is never expanded. */
bool variables_expand(struct list variables, const char *text, struct buffer *out, struct error *error);

struct sum {
    char text[32];
};

/* What is not a number counts as 0. */
struct sum variable_sum(const char *value, const char *amount);
