/* The documents that describe a running daemon. docs/status.md describes them. */
#pragma once

#include "server/daemon/daemon.h"
#include "server/web/json.h"

json_t *status_json(const struct daemon *daemon);
json_t *history_json(const struct daemon *daemon);
/* In metrics.c and sketch.c. */
void metrics_write(const struct daemon *daemon, struct buffer *out);
void sketch_write(const struct engine *engine, struct buffer *out);
/* One of its images, reduced: its `u32` width, and then its rows of RGBA. False if there is none. */
bool sketch_write_image(const struct engine *engine, uint64_t id, struct buffer *out);
/* In status_show.c. */
void status_add_show(json_t *status, const struct daemon *daemon);
json_t *triggers_json(const struct engine *engine);
