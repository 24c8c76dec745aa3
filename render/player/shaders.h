/* What the shaders in a stock ask of a renderer, and what it has to say about them. */
#pragma once

#include "render/backend.h"

struct shader_needs {
    const char *own, *built_in; /* the name of one of the artist's, and of one of ours; or NULL */
    bool has_memory;            /* so that no tick may go undrawn */
};

/* The names are valid until the stock changes. */
struct shader_needs shaders_survey(const struct stock *stock);
/* Has the back end get them ready, and adds which cannot be drawn. */
void shaders_review(struct backend *backend, const struct stock *stock, struct remarks *remarks);

/* Compiles the shaders in a file of SHDR messages, and prints their mistakes. Returns the exit status. */
int shaders_compile_file(const char *path);
