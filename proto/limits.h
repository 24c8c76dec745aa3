/* The numbers that every part agrees on. Input past a limit is refused by name; docs/limits.md lists them. */
#pragma once

#include <stdint.h>

enum {
    TICKS_PER_SECOND = 60,
    TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND,

    DEFAULT_OSC_PORT = 3333,
    DEFAULT_XML_PORT = 3334,
    DEFAULT_STREAM_PORT = 3335,
    DEFAULT_HTTP_PORT = 3336,

    MAX_PACKET_BYTES = 64 << 10,
    MAX_BUNDLE_DEPTH = 8,
    MAX_XML_BYTES = 1 << 20,
    MAX_XML_DEPTH = 32,

    MAX_SENDERS = 64,
    MAX_IDS_PER_SENDER = 1024,
    MAX_TRACKER_CONNECTIONS = 64,
    MAX_RENDERERS = 64,
    MAX_NODES = 256,

    MAX_SHOW_BYTES = 4 << 20,
    MAX_SCENES = 256,
    MAX_SCENE_LAYERS = 32,
    MAX_SCENE_OBJECTS = 4000000,
    MAX_SHOW_OBJECTS = 16000000,
    MAX_STAGE_SIDE_PX = 32768,
    MAX_IMAGE_SIDE_PX = 8192,
    MAX_IMAGE_BYTES = 256 << 20,
    MAX_ORIGINAL_PIXELS = 250000000, /* of an image that is scaled down */
    MAX_FILM_GIB = 64,
    MAX_PASSWORD_FILE_BYTES = 4096,
};

#define TICK_S (1.0f / TICKS_PER_SECOND)
#define US_PER_SECOND INT64_C(1000000)

/* When a tick is due, in microseconds from tick 0. */
static inline int64_t tick_to_us(int64_t tick)
{
    return tick * US_PER_SECOND / TICKS_PER_SECOND;
}

/* To the nearest tick. `seconds` is not negative. */
static inline int64_t seconds_to_ticks(float seconds)
{
    return (int64_t)((double)seconds * TICKS_PER_SECOND + 0.5);
}

/* Too large for an enum. */
#define MAX_FILM_BYTES ((unsigned long long)MAX_FILM_GIB << 30)
