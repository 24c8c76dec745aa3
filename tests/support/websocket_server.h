/* A scripted WebSocket server on loopback, and a dialler that calls it. There is one at a time. */
#pragma once

#include "server/inputs/dialer.h"

/* Listens, and makes the dialler, whose inputs go to the handler. */
struct dialer *websocket_server_start(float redial_s, input_handler *on_input, void *context);
/* Closes the dialler, and asserts that it leaves nothing on the loop. */
void websocket_server_stop(void);
void websocket_server_stop_listening(void);

/* Runs the dialler for a moment. Fails the test once ten seconds have passed. */
void websocket_server_turn(void);
/* Takes the next call and answers it with `response`, or with NULL upgrades it. The caller closes the socket.
 */
int websocket_server_answer(const char *response);
void websocket_server_send(int fd, const void *data, size_t size);
/* Waits for bytes. Returns 0 if the dialler has hung up. */
size_t websocket_server_receive(int fd, void *data, size_t capacity);
