/* The grammar of the show file, as data: which elements there are, with which parameters and children.
 *
 * Every element is read into a struct that begins with a `struct element`. */
#pragma once

#include "server/show/param.h"

struct show;

struct element {
    const struct schema *schema;
    int line;       /* 0 if the file leaves it out */
    size_t number;  /* of its start tag in the file, from 0 */
    uint64_t given; /* a bit for each parameter that the file sets */
};

/* Children of one kind, in the order of the file. */
struct list {
    struct element **items;
    size_t count, capacity;
};

struct child {
    const struct schema *schema; /* NULL stands for any of `kinds` */
    size_t offset;
    size_t max; /* 1: the field is the child's struct. More: it is a list. 0 ends the table */
    const struct schema *const *kinds; /* ending with NULL. Without either, they are the layers */
};

struct schema {
    const char *name;
    const char *help;
    size_t size;
    const struct param *params;
    const struct child *children;
    /* Optional: settles what depends on other values, and refuses what they forbid. Runs once the whole file
     * has been read, for children before their parent. *line starts as the element's, and may be changed. */
    bool (*finish)(struct element *element, struct show *show, int *line, struct error *error);
    /* Optional: the same, for what depends on parameters that can be live. It runs after `finish`, and again
     * whenever one of those changes, so it must be quick and take no more memory. */
    bool (*settle)(struct element *element, struct show *show, int *line, struct error *error);
    bool is_fixed;        /* only the file sets it, never a controller */
    const char *plural;   /* optional: its folder's name, if that is not its own with an s */
    size_t extras_offset; /* optional: of a list for attributes that only its `finish` can know */
};

void schema_set_defaults(struct element *element, const struct schema *schema, struct arena *arena);
/* NULL if there is none. */
const struct param *schema_find_param(const struct schema *schema, const char *name);
bool schema_is_given(const struct element *element, const char *name);
void schema_mark_given(struct element *element, const struct param *param);
/* For a `finish`: another default, which needs no memory, for a parameter that the file leaves out. */
void schema_assume(struct element *element, const char *name, const char *value);
/* Adds an element that has its defaults. */
struct element *schema_append(struct list *list, const struct schema *schema, struct arena *arena);

/* For a `finish`: gives the element a schema of its own, with further parameters, of which those without a
 * size are left out. `schema_size` is that of the struct which begins with the schema. */
struct schema *schema_extend(struct element *element, size_t schema_size, const struct param *params,
                             size_t count, struct arena *arena);

/* Where the parent keeps such a child, or its list of them. */
static inline void *schema_field(struct element *parent, const struct child *child)
{
    return (char *)parent + child->offset;
}

/* The children of one kind. A single one is put in `only`, to which the list then points. */
struct list schema_children(const struct element *element, const struct child *child, struct element **only);
/* A hash of its children and of the parameters that rebuild it; with `is_whole`, of all its parameters. */
uint64_t schema_fingerprint(const struct element *element, bool is_whole);

/* The member whose first parameter is that name. Otherwise NULL, and the error suggests one. */
const struct element *schema_find_named(struct list list, const struct schema *kind, const char *name,
                                        struct error *error);
/* For a `finish`: refuses an element whose name an earlier one in its list has. */
bool schema_check_name(struct list list, const struct element *element, struct error *error);

/* Runs every `finish` and `settle`. */
bool schema_finish(struct element *element, struct show *show, int *line, struct error *error);
