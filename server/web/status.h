/* The document at /api/status. docs/status.md describes it. */
#pragma once

#include "server/io/daemon.h"

void status_write(const struct daemon *daemon, struct buffer *out);
