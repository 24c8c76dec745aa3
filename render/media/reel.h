/* One film's file, read as an endless run of frames: after its last comes its first. Times are in seconds
 * from the start of the first lap. Any call may take long, on any one thread. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"

struct reel;

/* It is then at its first frame. Returns NULL after a failure. */
struct reel *reel_open(const char *path, struct error *error);
void reel_close(struct reel *reel);

/* When the frame in hand is on show. */
struct span {
    double start_s, end_s;
};

/* Where one lap lies in the file's own time. */
bool reel_measure(const char *path, struct span *span, struct error *error);

struct span reel_span(const struct reel *reel);
bool reel_advance(struct reel *reel, struct error *error);
/* Goes to a key frame no later than that time. */
bool reel_seek(struct reel *reel, double time_s, struct error *error);

/* The frame in hand, upright. It takes over `spare`, which may be empty, to use its memory. */
struct bitmap reel_print(struct reel *reel, struct bitmap spare);
/* As it should be shown, which counts pixels that are not square. */
vec2 reel_proportions(const struct reel *reel);
