/* jansson's values as responses. */
#pragma once

#include "server/web/request.h"

#include <jansson.h>
#include <math.h>

static inline json_t *whole(uint64_t number)
{
    return json_integer((json_int_t)number);
}

static inline json_t *thousandths(float number)
{
    return json_real(round((double)number * 1000) / 1000 + 0.0);
}

/* Takes over the value. */
void json_respond(struct response *response, unsigned status, json_t *value);
/* {"error": why} */
void json_refuse(struct response *response, unsigned status, const char *why);
