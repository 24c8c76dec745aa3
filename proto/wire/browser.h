/* A web page can make a browser send bytes of its choosing to any port on this machine, but always behind an
 * opening that it cannot choose. A framer would skip that as damage, and obey the rest. */
#pragma once

#include "proto/base/bytes.h"

/* Enough to tell by, and too few to hold an order behind such an opening. */
enum { BROWSER_OPENING_BYTES = 24 };

/* "HTTP", "TLS" or "WebRTC" if a connection or a datagram begins as one of those does; otherwise NULL. */
const char *browser_protocol_of(const uint8_t *opening, size_t size);
