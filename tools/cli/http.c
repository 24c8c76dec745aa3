#include "tools/cli/http.h"

#include "proto/os/file.h"
#include "proto/os/net.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_RESPONSE_BYTES = 64 << 20 };

static void write_escaped(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_printf(out, isalnum((unsigned char)*text) || strchr("/-_.", *text) ? "%c" : "%%%02X",
                      (unsigned char)*text);
}

/* HTTP/1.0, so that the response is not chunked and ends with the connection. */
static struct buffer compose(const struct http_client *client, const char *path, const json_t *body)
{
    const char *token = client->token ? client->token : getenv("SCOOT_TOKEN");
    char *text = body ? json_dumps(body, JSON_COMPACT) : NULL;
    struct buffer request = {0};
    buffer_printf(&request, body ? "POST " : "GET ");
    write_escaped(&request, path);
    buffer_printf(&request, " HTTP/1.0\r\n");
    if (token) {
        buffer_printf(&request, "Authorization: Bearer ");
        write_escaped(&request, token);
        buffer_printf(&request, "\r\n");
    }
    if (text)
        buffer_printf(&request, "Content-Type: application/json\r\nContent-Length: %zu\r\n", strlen(text));
    buffer_printf(&request, "\r\n%s", text ? text : "");
    free(text);
    return request;
}

/* Returns 0 or an errno. */
static int exchange(int fd, struct buffer request, struct buffer *response)
{
    ssize_t size = file_write_all(fd, request.data, request.size) ? 1 : -1;
    uint8_t block[1 << 14];
    while (size > 0 && response->size < MAX_RESPONSE_BYTES && (size = read(fd, block, sizeof block)) > 0)
        buffer_bytes(response, block, (size_t)size);
    int cause = size < 0 ? errno : 0;
    buffer_free(&request);
    return cause == EAGAIN ? ETIMEDOUT : cause;
}

json_t *http_ask(const struct http_client *client, const char *path, const json_t *body, struct error *error)
{
    const struct endpoint *server = &client->server;
    int fd = net_connect(server, SOCK_STREAM, error);
    if (fd < 0) {
        error_prefix(error, "no daemon answers: ");
        return NULL;
    }
    struct buffer response = {0};
    int cause = exchange(fd, compose(client, path, body), &response);
    close(fd);

    const char *text = buffer_text(&response);
    const char *end_of_head =
        strncmp(text, "HTTP/1.", strlen("HTTP/1.")) == 0 ? strstr(text, "\r\n\r\n") : NULL;
    json_t *answer = end_of_head ? json_loads(end_of_head, 0, NULL) : NULL;
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    if (refusal)
        error_set(error, "%s", refusal);
    else if (cause && response.size == 0)
        error_set(error, "%s:%u does not answer: %s", server->host, server->port, strerror(cause));
    else if (!answer)
        error_set(error, "%s:%u is not a daemon's HTTP port", server->host, server->port);
    buffer_free(&response);
    if (refusal)
        json_decref(answer);
    return refusal ? NULL : answer;
}
