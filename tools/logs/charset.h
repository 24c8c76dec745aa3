/* A file's bytes into UTF-8, through ICU: UTF-16 if ICU finds that it is, and otherwise UTF-8, in which any
 * stray byte is Windows-1252's. */
#pragma once

#include "proto/base/bytes.h"

struct charset *charset_open(const char *head, size_t size);
/* Appends the text of the file's next bytes, which may end in the middle of a character. */
void charset_decode(struct charset *charset, const char *bytes, size_t size, bool is_last,
                    struct buffer *text);
/* Takes NULL. */
void charset_close(struct charset *charset);
