/* A camera of Video4Linux, as a source of packets for libav's decoders. */
#pragma once

#include "proto/base/error.h"

#include <libavcodec/avcodec.h>

enum { WEBCAM_BUFFERS = 4 };

struct webcam {
    const char *path;
    int fd;
    struct {
        void *data;
        size_t size;
    } buffers[WEBCAM_BUFFERS];
};

/* Says in `format` what its packets are. Close it in either case. */
bool webcam_open(struct webcam *webcam, const char *path, AVCodecParameters *format, struct error *error);
bool webcam_read(struct webcam *webcam, AVPacket *packet, struct error *error);
void webcam_close(struct webcam *webcam);
