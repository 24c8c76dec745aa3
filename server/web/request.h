/* One HTTP request and its response, free of the library that carries them. */
#pragma once

#include "proto/base/address.h"
#include "proto/base/bytes.h"

/* A header that is absent is empty. */
struct request {
    struct address from;
    bool is_post, wants_html;
    char path[512];
    char query[64]; /* the first argument that is not the token, without any value */
    char host[300], origin[320];
    char token[80];
    bool has_token_in_link;
    struct buffer body;
};

struct response {
    unsigned status;
    const char *content_type;
    const char *location; /* optional */
    bool sets_cookie;     /* to the request's token */
    struct buffer body;
};
