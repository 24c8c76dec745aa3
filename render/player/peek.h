/* A small picture of what a renderer shows, for the console. */
#pragma once

#include "render/backend.h"
#include "render/player/source.h"

/* Of the back end's last picture, whose place is `place`. */
void peek_send(struct source *source, struct backend *backend, SDL_Rect place);
