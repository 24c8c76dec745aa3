/* <audio>, <light> and <projector>: what the show works in the building, beside its screens. */
#pragma once

#include "server/show/schema.h"

enum { MAX_LIGHTS = 512, MAX_PROJECTORS = 64, DMX_CHANNELS = 512 };

struct show_audio {
    struct element element;
    float volume;
    const char *device, *screen;
};

enum dmx_protocol { DMX_SACN, DMX_ARTNET };

/* Where one universe goes. */
struct dmx_route {
    enum dmx_protocol protocol;
    struct endpoint to;
    int universe;
};

struct show_light {
    struct element element;
    const char *name, *to, *layout;
    int universe, channel, count;
    struct color color;
    float level;

    struct dmx_route route;
    const char *letters; /* one for each channel of a fixture */
};

enum power { POWER_AUTO, POWER_ON, POWER_OFF };

struct show_projector {
    struct element element;
    const char *name, *pjlink, *password_file;
    int warm_minutes;
    enum power power;

    struct endpoint to;
    uint64_t key; /* a hash of which one it is, and how it is reached */
};

extern const struct schema AUDIO_SCHEMA, LIGHT_SCHEMA, PROJECTOR_SCHEMA;

bool dmx_route_equal(const struct dmx_route *a, const struct dmx_route *b);
/* Sets its channels, at a brightness from 0 to 1. */
void light_paint(const struct show_light *light, float brightness, uint8_t levels[DMX_CHANNELS]);
