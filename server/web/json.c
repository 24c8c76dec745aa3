#include "server/web/json.h"

static int append(const char *text, size_t size, void *out)
{
    buffer_bytes(out, text, size);
    return 0;
}

void json_respond(struct response *response, unsigned status, json_t *value)
{
    response->status = status;
    response->content_type = "application/json";
    json_dump_callback(value, append, &response->body, JSON_REAL_PRECISION(12));
    buffer_u8(&response->body, '\n');
    json_decref(value);
}

void json_refuse(struct response *response, unsigned status, const char *why)
{
    json_respond(response, status, json_pack("{ss}", "error", why));
}
