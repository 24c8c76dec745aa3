/* The parts of a show by address, for controllers: /scoot/scenes/window/tiles/force, /scoot/nodes/merge.
 *
 * A kind of element that may be repeated is a folder with a plural name, whose members go by their names or
 * else by their numbers from 1. Layers stand directly in their scene. What is fixed has no address. */
#pragma once

#include "server/show/show.h"

#define PATH_ROOT "/scoot"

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

bool param_is_controllable(const struct param *param);
/* A name, with what OSC does not allow in an address replaced by '_'. */
void path_part_from(const char *name, char part[MAX_PATH_PART]);
