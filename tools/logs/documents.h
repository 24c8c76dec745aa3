/* An XML log as its small documents, so that neither its size nor one broken document matters. They may have
 * NULs, line breaks or nothing between them. */
#pragma once

#include "proto/wire/fault.h"
#include "tools/logs/reading.h"

/* Returns false to have the document reported as a bad row. */
typedef bool document_handler(void *context, struct span document, struct fault *fault);

/* The head of the file from its first tag on, past any title. Empty unless that tag starts a line. */
struct span documents_head(const struct log_reading *reading);

/* Whether the first <frame> or <OSCPACKET> stands inside another element, as in a proper XML file. */
bool documents_are_wrapped(struct span head);

/* If they are wrapped, the documents are those two elements, at any depth, and the rest is passed over. */
void documents_read(struct log_reading *reading, bool are_wrapped, document_handler *handle, void *context);
