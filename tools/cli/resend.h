#pragma once

#include "tools/cli/feed_flags.h"
#include "tools/cli/outlet.h"

#include <signal.h>

/* Sends the packets of the recording that the flags name to where `model` points, for `seconds` at most. If
 * it has no port, each goes to the port that it came by. If it is a server, they go to its clients. */
bool resend(const struct feed_flags *flags, struct outlet *model, double seconds,
            const volatile sig_atomic_t *must_stop, struct error *error);
