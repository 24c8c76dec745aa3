/* Plays what the frames list. */
#pragma once

#include "proto/stream/decoder.h"
#include "render/backend.h"

/* `device` overrules the show's, and may be NULL. */
struct mixer *mixer_create(const char *device);
void mixer_destroy(struct mixer *mixer);

/* Call with each frame, whether or not this renderer is the one to be heard. */
void mixer_take_frame(struct mixer *mixer, const struct decoder *decoder, bool is_audible);
/* Call with each picture: the tick that it shows, and how far the renderer has faded it in. */
void mixer_keep_time(struct mixer *mixer, double tick, float brightness);
/* Adds what cannot be played. */
void mixer_review(const struct mixer *mixer, const struct stock *stock, struct remarks *remarks);
