/* Trackers' datagrams and connections, turned into engine inputs. */
#pragma once

#include "server/engine.h"
#include "server/io/port.h"

/* The input is valid during the call, which sets its time. */
typedef void input_handler(void *context, struct input *input);

struct intake *intake_create(uv_loop_t *loop, input_handler *on_input, void *context);

/* Takes the port's UDP sockets and its connections. `format` is what doubtful bytes are taken to be. */
void intake_listen(struct intake *intake, struct port *port, enum packet_format format);

/* Close it, let the loop finish, then destroy it. */
void intake_close(struct intake *intake);
void intake_destroy(struct intake *intake);
