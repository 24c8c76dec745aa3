/* Sets the captions that an engine waits for, for a driver that draws. */
#pragma once

#include "server/engine/engine.h"
#include "server/world/caption.h"

/* Makes its pictures. It takes a while, on any thread. */
void words_set(struct word_order *order);
/* All of it at once, for a driver on a virtual clock. */
void words_set_now(struct engine *engine);
