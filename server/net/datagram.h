/* Datagrams to one host, handed to the kernel and forgotten. So an absent or slow receiver costs nothing. */
#pragma once

#include "server/net/lookup.h"

/* Set the lookup's endpoint, and zero the rest. Poll the lookup. It must not move while it is in use. */
struct datagrams {
    struct lookup lookup;
    int fd, family; /* there is no socket while the family is 0 */
    int send_error; /* the errno of the last packet; 0 if it went */
};

/* Does nothing while the host is not known. */
void datagrams_send(struct datagrams *out, const void *data, size_t size);
/* Why they are not going, or NULL. */
const char *datagrams_problem(const struct datagrams *out);
void datagrams_close(struct datagrams *out);
