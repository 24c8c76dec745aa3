/* A short cut for the plainest XML, which is what trackers send many times a second: ASCII elements and
 * quoted attributes, with no prolog, text, entity, comment or namespace. libxml2 remains the judge of all
 * else. */
#pragma once

#include "proto/wire/xml.h"

typedef bool xml_open_handler(void *context, const struct xml_element *element, struct fault *fault);

/* False if the document is not plain and well-formed, or if the handler refuses an element. The caller must
 * then undo what the handler has done, and ask xml_parse(). These elements have no xml_line(). */
bool xml_plain_parse(const void *data, size_t size, xml_open_handler *open, void *context);
