#include "tests/support/rig.h"
#include "tests/support/websocket_server.h"

#include <unistd.h>

#define SEND(fd, bytes) websocket_server_send(fd, bytes, sizeof(bytes) - 1)

static char heard[256];

static void on_input(void *context, struct input *input)
{
    char *end = heard + strlen(heard);
    size_t room = sizeof heard - strlen(heard);
    if (input->kind == INPUT_FAULT)
        snprintf(end, room, "%s;", fault_name(input->fault->kind));
    else if (input->kind == INPUT_HANG_UP)
        snprintf(end, room, "hung up;");
    else
        snprintf(end, room, "%.*s;", (int)input->packet.size, (const char *)input->packet.data);
}

static struct dialer *start(float redial_s)
{
    heard[0] = '\0';
    return websocket_server_start(redial_s, on_input, NULL);
}

static void expect_heard(const char *expected)
{
    while (strlen(heard) < strlen(expected))
        websocket_server_turn();
    assert_string_equal(heard, expected);
}

static const char *next_problem(struct dialer *dialer)
{
    while (!dialer->problem.text[0])
        websocket_server_turn();
    assert_false(dialer_is_connected(dialer));
    return dialer->problem.text;
}

static void each_message_is_a_packet_however_it_is_divided(void **state)
{
    static const uint8_t too_large[10 + 0x10001] = {0x82, 127, 0, 0, 0, 0, 0, 1, 0, 1};
    struct dialer *dialer = start(60);
    int fd = websocket_server_answer(NULL);
    SEND(fd, "\x82\x04/one\x02\x02/t\x80\x02wo\x82\x06/th");
    SEND(fd, "ree");
    websocket_server_send(fd, too_large, sizeof too_large);
    SEND(fd, "\x81\x05/text\x02\x04/cut");
    expect_heard("/one;/two;/three;too_large;/text;");
    assert_true(dialer_is_connected(dialer));
    close(fd);
    assert_string_equal(next_problem(dialer), "it closed the connection");
    assert_string_equal(heard, "/one;/two;/three;too_large;/text;cut;hung up;");
    close(websocket_server_answer(NULL));
    websocket_server_stop();
}

static void a_ping_is_answered(void **state)
{
    start(60);
    int fd = websocket_server_answer(NULL);
    SEND(fd, "\x89\x02hi");
    uint8_t pong[16];
    assert_int_equal(websocket_server_receive(fd, pong, sizeof pong), 8);
    assert_memory_equal(pong, "\x8a\x82", 2);
    assert_int_equal(pong[6] ^ pong[2], 'h');
    assert_int_equal(pong[7] ^ pong[3], 'i');
    assert_string_equal(heard, "");
    websocket_server_stop();
    close(fd);
}

static void expect_refusal(const char *response, const char *problem)
{
    struct dialer *dialer = start(60);
    int fd = websocket_server_answer(response);
    assert_string_equal(next_problem(dialer), problem);
    assert_false(dialer_is_connected(dialer));
    websocket_server_stop();
    close(fd);
}

static void a_refused_upgrade_is_named(void **state)
{
    expect_refusal("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n",
                   "it refused the WebSocket with HTTP status 404");
    expect_refusal("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi",
                   "it refused the WebSocket with HTTP status 200");
    expect_refusal("HTTP/1.1 302 Found\r\nLocation: /other\r\n\r\n",
                   "it refused the WebSocket with HTTP status 302");
}

static void a_closed_port_is_named(void **state)
{
    struct dialer *dialer = start(60);
    websocket_server_stop_listening();
    assert_string_equal(next_problem(dialer), "connection refused, or no route to it");
    websocket_server_stop();
}

static void after_a_silence_the_line_that_speaks_is_kept(void **state)
{
    struct dialer *dialer = start(0.5f);
    int silent = websocket_server_answer(NULL);
    int speaking = websocket_server_answer(NULL);
    SEND(speaking, "\x82\x04/one");
    expect_heard("/one;");
    for (char farewell[64]; websocket_server_receive(silent, farewell, sizeof farewell) > 0;)
        continue;
    assert_true(dialer_is_connected(dialer));
    websocket_server_stop();
    close(silent);
    close(speaking);
}

static void a_quiet_line_is_left_alone_by_default(void **state)
{
    struct error error;
    struct show *show = show_from("<source connect='127.0.0.1:1'/><scene/>", &error);
    struct dialer *dialer = start(show_source_at(show, 0)->redial_s);
    show_release(show);
    int fd = websocket_server_answer(NULL);
    SEND(fd, "\x82\x04/one");
    expect_heard("/one;");
    dialer->heard_us = dialer->dialled_us -= 86400 * (int64_t)US_PER_SECOND;
    websocket_server_turn();
    assert_true(dialer_is_connected(dialer));
    assert_null(dialer->lines[1]);
    websocket_server_stop();
    close(fd);
}

static void a_proxy_in_the_environment_is_not_used(void **state)
{
    setenv("http_proxy", "127.0.0.1:1", true);
    start(60);
    close(websocket_server_answer(NULL));
    websocket_server_stop();
}

RUN_TESTS(TEST(a_quiet_line_is_left_alone_by_default), TEST(each_message_is_a_packet_however_it_is_divided),
          TEST(a_ping_is_answered), TEST(a_refused_upgrade_is_named), TEST(a_closed_port_is_named),
          TEST(after_a_silence_the_line_that_speaks_is_kept), TEST(a_proxy_in_the_environment_is_not_used))
