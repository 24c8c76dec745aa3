/* The file of a film or a sound, and the decoding of one of its streams. */
#pragma once

#include "proto/base/error.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

/* It starts zeroed. Close it whatever has failed. */
struct container {
    AVFormatContext *file;
    AVStream *stream;
    AVCodecContext *decoder;
    AVPacket *packet;
    bool awaits_key; /* packets are passed over until that of a key frame */
};

/* `kind` is what it should be, for the error. */
bool container_open(struct container *container, const char *path, const char *kind, struct error *error);
/* Sets `stream`, or returns false if it has none of that type. */
bool container_choose(struct container *container, enum AVMediaType type);
/* Its other streams are passed over from here on. With NULL, it takes the stream's usual codec. */
bool container_start(struct container *container, const AVCodec *codec, struct error *error);
/* Passes over what is damaged. Returns false at the end of the file. */
bool container_decode(struct container *container, AVFrame *frame);
void container_close(struct container *container);
