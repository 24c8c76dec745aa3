/* A controller's changes to a show. They are made to its text, which is then read like any other: so they get
 * the same checks as the file, and saving them keeps the file's comments.
 *
 *     /scoot/nodes/merge 80                              sets a parameter
 *     /scoot/add "/scoot/zones" "name" "door" ...        adds an element, with attributes and their values
 *     /scoot/remove "/scoot/zones/door"                  removes one, a folder's, or an attribute
 *     /scoot/rename "/scoot/zones/door" "hall"
 *     /scoot/claim "/scoot/sources/1" "from" "10.0.0.5"  narrows a source to one tracker; others keep a copy
 *
 * Addresses are those of the show before any of the changes. */
#pragma once

#include "proto/wire/packet.h"
#include "server/show/path.h"

/* Set `show`, and zero the rest. */
struct edit {
    const struct show *show;
    struct xml_document *document; /* NULL until there is a change */
    struct {
        const struct element *element;
        struct xml_node *node;
    } added[16]; /* single elements that the file left out */
    size_t added_count;
    struct part *touched; /* the parameters that it sets or removes */
    size_t touched_count, touched_capacity;
};

/* A quick look at a message that sets a parameter: whether that exists, and takes the value by itself. */
bool edit_is_plausible(const struct show *show, const struct message *message);

/* Whether it is one of those above that take an address as their first argument. */
bool edit_is_verb(const char *address);
bool edit_apply(struct edit *edit, const struct message *message, struct error *error);
/* Returns the changed show, which shares the old one's images; or NULL if it would have a mistake. */
struct show *edit_read(const struct edit *edit, const struct schema *const *layers, struct error *error);
void edit_free(struct edit *edit);

/* Appends a show's text as others may see it: without secret parameters, and without comments, which is where
 * yesterday's are. */
void edit_write_without_secrets(const struct show *show, struct buffer *out);
