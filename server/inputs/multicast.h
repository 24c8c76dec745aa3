/* Receiving from a multicast group. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/error.h"

/* Returns a socket that hears the group, or -1. Other programs may share the port. */
int multicast_open(struct address group, struct error *error);
/* Joins on every interface that there is now. Call it again from time to time: they come late at boot. */
void multicast_join(int fd, struct address group);
