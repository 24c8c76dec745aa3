/* Just enough HTTP to ask a daemon one thing. */
#pragma once

#include "proto/base/error.h"
#include "proto/os/options.h"

#include <jansson.h>

struct http_client {
    struct endpoint server;
    const char *token; /* optional; $SCOOT_TOKEN stands in */
};

#define HTTP_CLIENT_DEFAULT                \
    {                                      \
        {                                  \
            "127.0.0.1", DEFAULT_HTTP_PORT \
        }                                  \
    }
#define TOKEN_FLAG(client)                                                                                \
    {                                                                                                     \
        "token", "TOKEN", "for a daemon on another machine; or set SCOOT_TOKEN", .text = &(client)->token \
    }

/* GETs the path, or with a body POSTs that to it. Returns the answer, or NULL if it is a refusal or no JSON.
 */
json_t *http_ask(const struct http_client *client, const char *path, const json_t *body, struct error *error);
