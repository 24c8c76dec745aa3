/* Just enough HTTP to ask a daemon one thing. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/bytes.h"
#include "proto/base/error.h"

/* Anything but status 200 is a failure. Free the body either way. */
bool http_get(const struct endpoint *server, const char *path, struct buffer *body, struct error *error);
