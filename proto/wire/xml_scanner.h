/* Finds where XML documents start and end in a stream that may have nothing between them. It does not judge
 * them: that is the parser's job.
 *
 * It follows the root's name rather than the depth, so that a broken document cannot swallow the next: the
 * root's end tag always ends a document, and a second start tag with its name begins another. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { XML_SCANNER_MAX_NAME = 64 };

/* A zeroed scanner stands between documents. */
struct xml_scanner {
    enum { XML_BETWEEN, XML_TEXT, XML_NAME, XML_TAG, XML_PROLOG, XML_DECLARATION, XML_SKIPPING } state;
    char root[XML_SCANNER_MAX_NAME]; /* empty until the root opens */
    char name[XML_SCANNER_MAX_NAME]; /* what has followed the last '<' */
    size_t name_length;
    bool has_content; /* anything but comments has begun the document */
    bool in_root_tag;
    uint8_t quote;
    uint32_t recent;             /* the last bytes seen, the newest lowest */
    uint32_t end_mark, end_mask; /* what ends the comment, CDATA section or instruction being skipped */
};

enum xml_byte {
    XML_BYTE_OUTSIDE, /* it belongs to no document */
    XML_BYTE_INSIDE,
    XML_BYTE_LAST,    /* it completes the document */
    XML_BYTE_RESTART, /* the document was cut. The next starts with '<', `name` and, unless it is that '<',
                         this byte */
    XML_BYTE_START,   /* the same, but only comments came before, so nothing was cut */
};

enum xml_byte xml_scanner_step(struct xml_scanner *scanner, uint8_t byte);
