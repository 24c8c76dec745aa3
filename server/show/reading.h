/* XML into the elements that a schema describes, with errors in the terms of whoever wrote the file. */
#pragma once

#include "server/show/schema.h"

/* `root` has its schema set, and `layers` ends with NULL. After a failure, *line is the place. */
bool reading_parse(struct element *root, const struct schema *const *layers, const void *xml, size_t size,
                   struct param_store store, int *line, struct error *error);
/* For a `finish`, after schema_extend(): sets the last `count` parameters, from the element's extra
 * attributes or else their defaults. */
bool reading_take_extras(struct element *element, size_t count, struct param_store store,
                         bool ignores_unknown, struct error *error);
