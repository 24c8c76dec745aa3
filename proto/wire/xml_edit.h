/* Changes to an XML document that keep its comments, its spacing between elements, its line endings and its
 * encoding.
 *
 * Elements are found by their number in the original, counted from 0 in the order of their start tags, and
 * stay valid until the document is freed. */
#pragma once

#include "proto/base/bytes.h"

struct xml_node;

/* The text must have passed xml_parse(). */
struct xml_document *xml_document_open(const void *text, size_t size);
void xml_document_write(const struct xml_document *document, struct buffer *out);
/* Returns how many there were. */
size_t xml_document_drop_comments(struct xml_document *document);
void xml_document_free(struct xml_document *document);

struct xml_node *xml_document_find(const struct xml_document *document, size_t number);
/* On a line of its own, after the last of its name or else before the other children. */
struct xml_node *xml_node_add(struct xml_node *parent, const char *name);
/* The last child of that kind whose attribute `name` is so. One is added if there is none. */
struct xml_node *xml_node_named(struct xml_node *parent, const char *kind, const char *name);
/* With all that it holds, after the last of its name. */
struct xml_node *xml_node_copy(struct xml_node *node);
void xml_node_set(struct xml_node *node, const char *attribute, const char *value);
/* In place of all that it holds. */
void xml_node_set_text(struct xml_node *node, const char *text);
void xml_node_unset(struct xml_node *node, const char *attribute);
void xml_node_remove(struct xml_document *document, struct xml_node *node);
