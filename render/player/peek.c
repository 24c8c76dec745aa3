#include "render/player/peek.h"

#include "proto/image/encode.h"

/* It is taken at twice its size and halved, so that fine grain does not turn to noise. */
enum { JPEG_QUALITY = 75, TAKEN_SIDE_PX = 640 };

void peek_send(struct source *source, struct backend *backend, SDL_Rect place)
{
    struct bitmap taken =
        backend->capture(backend, (SDL_max(place.w, place.h) + TAKEN_SIDE_PX - 1) / TAKEN_SIDE_PX);
    struct bitmap small = bitmap_halved(&taken);
    struct buffer file = {0};
    image_write_jpeg(&small, JPEG_QUALITY, &file);
    for (size_t at = 0; at < file.size; at += MAX_SHOT_PIECE_BYTES)
        source->reply(source,
                      &(struct reply){STREAM_SHOT,
                                      .shot = {(uint32_t)at, (uint32_t)file.size,
                                               reader_over(file.data + at,
                                                           smaller(file.size - at, MAX_SHOT_PIECE_BYTES))}});
    buffer_free(&file);
    bitmap_free(&small);
    bitmap_free(&taken);
}
