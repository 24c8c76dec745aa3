/* What the HTTP port answers. */
#pragma once

#include "server/io/daemon.h"

struct web_handlers routes_for(struct daemon *daemon);
/* Call after every tick. */
void routes_tick(struct daemon *daemon);
