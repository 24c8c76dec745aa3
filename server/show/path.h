/* The parts of a show by address, for controllers: /scoot/scenes/window/tiles/force, /scoot/nodes/merge.
 *
 * A kind of element that may be repeated is a folder with a plural name, whose members go by their names or
 * else by their numbers from 1. Layers stand directly in their scene. What is fixed has no address. */
#pragma once

#include "server/show/show.h"

#define PATH_ROOT "/scoot"
#define LIVE_ROOT PATH_ROOT "/live"
#define TRIGGER_ROOT PATH_ROOT "/trigger"
#define VARIABLE_ADDRESS PATH_ROOT "/variables/%s/value"

enum { MAX_PATH_PART = 128 };

/* An element, one of its folders, or one of its parameters. */
struct part {
    const struct element *element;
    const struct element *parent; /* of the element; NULL for the show */
    const struct child *folder;
    const struct param *param;
    const struct element *root; /* the child of the show that it is or lies within, if any */
};

/* Calls `visit` for each thing directly within a part, until it returns true, which is then returned. */
bool path_list(struct part part, bool (*visit)(void *context, const char *name, struct part within),
               void *context);

bool path_find(const struct show *show, const char *address, struct part *found, struct error *error);

/* The same, for a parameter that can have a live value. */
bool path_find_live(const struct show *show, const char *address, struct part *found, struct error *error);
/* Appends the whole address that a user means by one with or without its root. */
void path_complete(const char *address, struct buffer *out);

bool param_is_controllable(const struct param *param);
/* Of one that is controllable. `is_in_layer` says that its owner is the child of a layer. */
bool param_may_be_live(const struct param *param, const struct schema *owner, bool is_in_layer);
void path_name_folder(const struct schema *parent, const struct schema *kind, char name[MAX_PATH_PART]);
/* NULL if it has none. */
const char *path_name_of(const struct element *element);
/* What a member of a list goes by: its name, with '_' for what OSC does not allow in an address. If that is
 * another's, a '~' and its number follow. */
void path_part_of(struct list list, size_t index, char part[MAX_PATH_PART]);

bool path_is_pattern(const char *address);
/* Appends the address of each parameter that an OSC pattern matches, with its NUL. The pattern begins with
 * `root` and a slash, which stand for the show. */
void path_expand(const struct show *show, const char *root, const char *pattern, struct buffer *found);
