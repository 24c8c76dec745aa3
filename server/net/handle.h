/* A libuv handle on the heap must outlive its owner, until the loop has closed it. */
#pragma once

#include <stdlib.h>
#include <uv.h>

/* For uv_close(). */
static inline void handle_free(uv_handle_t *handle)
{
    free(handle);
}
