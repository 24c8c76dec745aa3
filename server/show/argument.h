/* A controller's arguments as the text that the show file would have. */
#pragma once

#include "proto/wire/packet.h"
#include "server/show/param.h"

/* Appends it. Controllers send a colour as one packed number or as its channels, a choice as its name or
 * index, and whatever a fader gives for a whole number. */
void argument_to_text(const struct param *param, const struct argument *arguments, size_t count,
                      struct buffer *text);
