/* One port number, bound on each of the daemon's addresses for TCP and, if asked, for UDP too. */
#pragma once

#include "server/show/param.h"

#include <uv.h>

enum { PORT_MAX_HOSTS = 2, PORT_KEEPALIVE_S = 10 };

struct port {
    const char *purpose; /* for messages: "OSC" */
    uint16_t number;
    size_t host_count;
    int tcp[PORT_MAX_HOSTS], udp[PORT_MAX_HOSTS]; /* -1 where there is none, or once it has been handed on */

    /* Takes over `fd`, a non-blocking socket. */
    void (*on_accept)(void *context, int fd, struct address from);
    void *context;
    uv_poll_t *polls[PORT_MAX_HOSTS];
};

/* 127.0.0.1 always answers, and the host too once the machine has that address. Number 0 picks one that is
 * free for every socket. On failure nothing is left open. */
bool port_bind(struct port *port, const char *purpose, struct optional_host host, int number, bool with_udp,
               struct error *error);

/* False while the machine lacks that address. */
bool port_can_use(struct optional_host host);

/* The port must not move from here on. */
void port_accept(struct port *port, uv_loop_t *loop,
                 void (*on_accept)(void *context, int fd, struct address from), void *context);

/* Takes a zeroed port. */
void port_close(struct port *port);

/* Prompt sending, and keep-alives to find a vanished peer. */
void port_tune(uv_tcp_t *tcp);
/* Gives an accepted socket to libuv, tuned. */
void port_adopt(uv_loop_t *loop, uv_tcp_t *tcp, int fd);
