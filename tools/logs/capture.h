/* What a tracker sent, saved as text. A reader turns the text into packets, and the server's dialects say
 * what they mean. */
#pragma once

#include "proto/wire/packet.h"
#include "tools/logs/reading.h"

struct capture;

/* Reads the lines to their end, and hands each packet to capture_add(). */
typedef void capture_scanner(struct log_reading *reading, struct capture *capture);

/* Scans twice: the head of the file, to learn its addresses and whether it has times, and then all of it. */
bool capture_read(struct log_reading *reading, capture_scanner *scan, struct error *error);

/* `time_s` is NaN if the packet has no time. A packet that is refused changes nothing. */
bool capture_add(struct capture *capture, const struct packet *packet, double time_s, struct fault *fault);

/* An OSC time tag, as seconds from 1970. NaN if it means "now". */
double capture_time_of_tag(uint64_t tag);
