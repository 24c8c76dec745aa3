/* The sound device. A thread opens it when it is wanted, and again whenever it is lost, since that can take
 * seconds. There is one in a process. */
#pragma once

#include "render/sound/track.h"

typedef void speaker_filler(void *context, struct sample *out, size_t count);

/* `fill` is called on yet another thread. */
struct speaker *speaker_create(speaker_filler *fill, void *context);
void speaker_destroy(struct speaker *speaker);

/* A part of a device's name, which is empty for the default one; or NULL for none. */
void speaker_want(struct speaker *speaker, const char *name);
bool speaker_is_playing(const struct speaker *speaker);
/* Whether the one that is wanted could not be opened, the last time. */
bool speaker_has_failed(struct speaker *speaker, struct error *why);

/* Prints the devices' names. */
bool speaker_list_devices(struct error *error);
