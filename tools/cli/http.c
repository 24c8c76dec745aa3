#include "tools/cli/http.h"

#include "proto/os/net.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RESPONSE_BYTES = 4 << 20 };

/* HTTP/1.0, so that the response is not chunked and ends with the connection. */
static bool exchange(int fd, const struct endpoint *server, const char *path, struct buffer *response)
{
    struct buffer request = {0};
    buffer_printf(&request,
                  strchr(server->host, ':') ? "GET %s HTTP/1.0\r\nHost: [%s]:%u\r\n\r\n"
                                            : "GET %s HTTP/1.0\r\nHost: %s:%u\r\n\r\n",
                  path, server->host, server->port);
    ssize_t size = write(fd, request.data, request.size);
    buffer_free(&request);
    uint8_t block[1 << 14];
    while (size > 0 && response->size < MAX_RESPONSE_BYTES && (size = read(fd, block, sizeof block)) > 0)
        buffer_bytes(response, block, (size_t)size);
    return size >= 0;
}

bool http_get(const struct endpoint *server, const char *path, struct buffer *body, struct error *error)
{
    int fd = net_connect(server, SOCK_STREAM, error);
    if (fd < 0)
        return error_prefix(error, "no daemon answers: ");
    int cause = exchange(fd, server, path, body) ? 0 : errno;
    close(fd);

    const char *text = buffer_text(body);
    const char *end_of_head = strstr(text, "\r\n\r\n");
    if (cause && body->size == 0)
        return error_set(error, "%s:%u does not answer: %s", server->host, server->port,
                         strerror(cause == EAGAIN ? ETIMEDOUT : cause));
    if (strncmp(text, "HTTP/1.", strlen("HTTP/1.")) != 0 || !end_of_head)
        return error_set(error, "%s:%u is not a daemon's HTTP port", server->host, server->port);
    if (strncmp(text + strcspn(text, " "), " 200", strlen(" 200")) != 0)
        return error_set(error, "%s:%u answers %.*s", server->host, server->port, (int)strcspn(text, "\r"),
                         text);
    buffer_drop_front(body, (size_t)(end_of_head - text) + strlen("\r\n\r\n"));
    return true;
}
