/* A film of sixty frames a second, through ffmpeg, which picks the format by the file's name. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/error.h"

#include <sys/types.h>

/* Set `path`, and zero the rest. */
struct video {
    const char *path;
    pid_t encoder;
    int fd, width, height;
    long frames;
};

/* The first picture starts ffmpeg and sets the size, which the others must have. */
bool video_add(struct video *video, const struct bitmap *picture, struct error *error);
/* Waits until the file is whole. Takes a video that has no frame. */
bool video_finish(struct video *video, struct error *error);
