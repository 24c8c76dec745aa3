/* OSCQuery: the show's controls as a tree of JSON, and their changes as OSC on a WebSocket. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/web/request.h"

void oscquery_answer(const struct daemon *daemon, const struct request *request, struct response *response);

/* Appends an OSC message with the present value at an address. Returns false if it has none. */
bool oscquery_write_value(const struct engine *engine, const char *address, struct buffer *out);
