/* One XML document in memory, as a series of calls. With xml_edit.h, it is the only way to libxml2.
 *
 * A DOCTYPE is refused, so no entity can expand and no file or address is ever fetched. What a handler is
 * given is valid during the call. */
#pragma once

#include "proto/wire/fault.h"

#include <stddef.h>

struct xml_attribute {
    const char *name;
    const char *value; /* UTF-8, not terminated */
    size_t length;
};

struct xml_element {
    const char *name;
    int depth; /* the root's is 0 */
    const struct xml_attribute *attributes;
    size_t attribute_count;
    const struct xml_parse *parse;
};

/* A handler stops the parse by filling the fault and returning false. `close` and `text` may be NULL. */
struct xml_handlers {
    bool (*open)(void *context, const struct xml_element *element, struct fault *fault);
    bool (*close)(void *context, int depth, struct fault *fault);
    bool (*text)(void *context, const char *text, size_t length, struct fault *fault);
};

/* After a fault, *line is where the parser had got to. */
bool xml_parse(const void *data, size_t size, const struct xml_handlers *handlers, void *context,
               struct fault *fault, int *line);

/* For xml_edit.c, which must read a document as xml_parse() does. */
int xml_parser_options(const void *data, size_t size);

const struct xml_attribute *xml_find(const struct xml_element *element, const char *name);

/* The line of one attribute, or with NULL the line on which the element starts. */
int xml_line(const struct xml_element *element, const struct xml_attribute *attribute);
