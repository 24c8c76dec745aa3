/* Advice on a packet that is in no dialect. */
#pragma once

#include "server/track/strays.h"

/* Shows its likeliest message with the first arguments, and a <map> if one fits the strays, which must
 * include the packet. It has one message at least. */
void unmapped_describe(const struct packet *packet, const struct strays *strays, struct error *advice);
/* What comes beside positions, and holds none: TouchDesigner's /_samplerate, TouchOSC's accelerometer, TUIO's
 * custom profiles. */
bool unmapped_is_chatter(const char *address);
