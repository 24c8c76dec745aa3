/* An artist's shader as GLSL that a driver takes, and the driver's complaints in the artist's terms. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/shader.h"

/* With `renames`, its own things no longer clash with the words of newer GLSL. The caller frees each. */
struct buffer isf_text_vertex(const struct shader *shader, bool renames);
struct buffer isf_text_fragment(const struct shader *shader, bool renames);
/* Has a driver's log begin with the file and the line. `text` is the artist's. */
void isf_text_name_mistake(struct error *log, const char *file, const char *text);
