/* What the scripts have printed in the last tick, and which have stopped. */
#pragma once

#include "server/engine/engine.h"

void script_news_log(const struct engine *engine);
/* To the standard error, after the number of the tick. */
void script_news_print(const struct engine *engine);
