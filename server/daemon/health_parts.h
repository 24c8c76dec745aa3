/* What the files that make up health share. */
#pragma once

#include "server/daemon/health.h"

#define say(sentences, ...) error_set(sentences_add(sentences), __VA_ARGS__)

void health_assess_equipment(struct health *health, const struct engine *engine,
                             const struct surroundings *around);
