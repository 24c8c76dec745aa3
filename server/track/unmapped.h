/* Advice on a packet that is in no dialect. */
#pragma once

#include "proto/wire/packet.h"

/* Shows its likeliest message with the first arguments, and a <map> that would take it. It has one at least.
 */
void unmapped_describe(const struct packet *packet, struct error *advice);
/* What comes beside positions, and holds none: TouchDesigner's /_samplerate, TouchOSC's accelerometer, TUIO's
 * custom profiles. */
bool unmapped_is_chatter(const char *address);
