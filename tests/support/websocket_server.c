#include "tests/support/websocket_server.h"

#include "proto/os/clock.h"
#include "proto/os/net.h"
#include "tests/support/check.h"

#include <errno.h>
#include <libwebsockets.h>
#include <unistd.h>

static struct {
    int listener;
    uv_loop_t loop;
    struct websockets websockets;
    struct dialer dialer;
    int64_t deadline_us;
} server;

struct dialer *websocket_server_start(float redial_s, input_handler *on_input, void *context)
{
    union socket_address at = net_from_address((struct address){HOST_LOOPBACK});
    server.listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_int_equal(bind(server.listener, &at.any, sizeof(struct sockaddr_in)), 0);
    assert_int_equal(listen(server.listener, 4), 0);
    getsockname(server.listener, &at.any, &(socklen_t){sizeof at});
    uv_loop_init(&server.loop);
    const struct show_source source = {
        .connect = {"127.0.0.1", net_to_address(&at.any).port}, .is_websocket = true, .redial_s = redial_s};
    server.websockets = (struct websockets){0};
    server.dialer = dialer_make(&source, intake_create(&server.loop, on_input, context), &server.websockets);
    server.deadline_us = clock_now_us() + 10 * US_PER_SECOND;
    return &server.dialer;
}

void websocket_server_stop_listening(void)
{
    if (server.listener >= 0)
        close(server.listener);
    server.listener = -1;
}

void websocket_server_stop(void)
{
    dialer_close(&server.dialer);
    websockets_close(&server.websockets);
    intake_destroy(server.dialer.intake);
    uv_run(&server.loop, UV_RUN_DEFAULT);
    websockets_free(&server.websockets);
    assert_int_equal(uv_loop_close(&server.loop), 0);
    websocket_server_stop_listening();
}

void websocket_server_turn(void)
{
    assert_true(clock_now_us() < server.deadline_us);
    dialer_poll(&server.dialer, &server.loop);
    uv_run(&server.loop, UV_RUN_NOWAIT);
    clock_sleep_until(clock_now_us() + 1000);
}

void websocket_server_send(int fd, const void *data, size_t size)
{
    for (size_t sent = 0; sent < size; websocket_server_turn()) {
        ssize_t count = send(fd, (const char *)data + sent, size - sent, MSG_NOSIGNAL);
        assert_true(count > 0 || errno == EAGAIN);
        sent += count > 0 ? (size_t)count : 0;
    }
}

size_t websocket_server_receive(int fd, void *data, size_t capacity)
{
    ssize_t size;
    while ((size = recv(fd, data, capacity, 0)) < 0 && errno == EAGAIN)
        websocket_server_turn();
    return size > 0 ? (size_t)size : 0;
}

static void write_upgrade(const char *request, struct buffer *response)
{
    const char *header = strstr(request, "Sec-WebSocket-Key: ");
    assert_non_null(header);
    char key[80];
    snprintf(key, sizeof key, "%.24s258EAFA5-E914-47DA-95CA-C5AB0DC85B11", strchr(header, ' ') + 1);
    unsigned char digest[20];
    lws_SHA1((const unsigned char *)key, strlen(key), digest);
    lws_b64_encode_string((const char *)digest, sizeof digest, key, sizeof key);
    buffer_printf(response,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Access-Control-Allow-Origin: *\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  key);
}

int websocket_server_answer(const char *response)
{
    int fd;
    while ((fd = accept4(server.listener, NULL, NULL, SOCK_NONBLOCK)) < 0)
        websocket_server_turn();
    char request[1024] = "";
    websocket_server_receive(fd, request, sizeof request - 1);
    assert_contains(request, "GET / HTTP/1.1\r\n");
    /* It would be refused as a page from elsewhere. */
    assert_null(strstr(request, "Origin:"));
    struct buffer text = {0};
    if (response)
        buffer_printf(&text, "%s", response);
    else
        write_upgrade(request, &text);
    websocket_server_send(fd, text.data, text.size);
    buffer_free(&text);
    return fd;
}
