#include "server/show/equipment.h"

#include "proto/base/random.h"
#include "server/show/show.h"

#include <stdio.h>
#include <string.h>

enum { SACN_PORT = 5568, ARTNET_PORT = 6454, PJLINK_PORT = 4352, LAST_SACN = 63999, LAST_ARTNET = 32767 };

static bool finish_audio(struct element *element, struct show *show, int *line, struct error *error)
{
    const struct show_audio *audio = (const struct show_audio *)element;
    return !audio->screen || schema_find_named(show->screens, &SCREEN_SCHEMA, audio->screen, error);
}

const struct schema AUDIO_SCHEMA = {
    .name = "audio",
    .help = "Where the show's sound comes out, and how loudly.",
    .params =
        (const struct param[]){
            PARAM_NUMBER(struct show_audio, volume, "volume", "1", 0, 4, "", "Multiplies every sound."),
            PARAM_TEXT(struct show_audio, device, "device", NULL,
                       "A name that `scoot-render --sound-devices` lists, or a part of it. Without one: the "
                       "default."),
            PARAM_TEXT(struct show_audio, screen, "screen", NULL,
                       "The screen whose renderer plays. Without one: the renderer that came first.", FIXED),
            {0},
        },
    .finish = finish_audio,
};

bool dmx_route_equal(const struct dmx_route *a, const struct dmx_route *b)
{
    return a->protocol == b->protocol && a->universe == b->universe && endpoint_equal(&a->to, &b->to);
}

static bool read_route(struct show_light *light, struct error *error)
{
    struct dmx_route *route = &light->route;
    bool is_sacn = strcmp(light->to, "sacn") == 0 || strncmp(light->to, "sacn:", strlen("sacn:")) == 0;
    const char *host = strchr(light->to, ':') ? strchr(light->to, ':') + 1 : "";
    schema_assume(&light->element, "universe", is_sacn ? "1" : "0");
    *route = (struct dmx_route){
        is_sacn ? DMX_SACN : DMX_ARTNET, {"", is_sacn ? SACN_PORT : ARTNET_PORT}, light->universe};
    if (is_sacn && !*host)
        snprintf(route->to.host, sizeof route->to.host, "239.255.%d.%d", light->universe >> 8,
                 light->universe & 0xff);
    else if (!(is_sacn || strncmp(light->to, "artnet:", strlen("artnet:")) == 0) ||
             !endpoint_parse(host, &route->to) || !route->to.host[0])
        return error_set(error, "<light to=\"%s\">: expected artnet:HOST, sacn:HOST or sacn", light->to);
    if (is_sacn ? light->universe == 0 : light->universe > LAST_ARTNET)
        return error_set(error, "<light>: the universes of %s run from %d to %d",
                         is_sacn ? "sACN" : "Art-Net", is_sacn, is_sacn ? LAST_SACN : LAST_ARTNET);
    return true;
}

static int last_channel(const struct show_light *light)
{
    return light->channel + light->count * (int)strlen(light->letters) - 1;
}

static bool finish_light(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_light *light = (struct show_light *)element;
    light->letters = strcmp(light->layout, "dimmer") == 0 ? "d" : light->layout;
    if (!schema_check_name(show->lights, element, error) || !read_route(light, error))
        return false;
    if (light->letters[strspn(light->letters, "rgbwd0f")])
        return error_set(
            error,
            "<light layout=\"%s\">: expected dimmer, or a letter for each channel, of r, g, b, w, d, 0 and f",
            light->layout);
    if (last_channel(light) > DMX_CHANNELS)
        return error_set(error, "the light %s would end at channel %d, and a universe has %d", light->name,
                         last_channel(light), DMX_CHANNELS);
    for (size_t i = 0; show->lights.items[i] != element; i++) {
        const struct show_light *other = (const struct show_light *)show->lights.items[i];
        if (dmx_route_equal(&light->route, &other->route) && light->channel <= last_channel(other) &&
            other->channel <= last_channel(light))
            return error_set(error, "the light %s needs some of the channels %d to %d, which %s has",
                             light->name, other->channel, last_channel(other), other->name);
    }
    return true;
}

#define S struct show_light
const struct schema LIGHT_SCHEMA = {
    .name = "light",
    .help = "A DMX fixture. It dims with the stage, and so is black while that is.",
    .size = sizeof(S),
    .params =
        (const struct param[]){
            PARAM_WORD(S, name, "name", PARAM_REQUIRED, "Its name in addresses."),
            PARAM_TEXT(S, to, "to", PARAM_REQUIRED,
                       "`artnet:HOST` or `sacn:HOST`, with any `:PORT`; or `sacn` for multicast.", FIXED),
            PARAM_INTEGER(S, universe, "universe", "0", 0, LAST_SACN, "",
                          "For sACN the first, and the default, is 1.", FIXED),
            PARAM_INTEGER(S, channel, "channel", "1", 1, DMX_CHANNELS, "", "Its first channel.", FIXED),
            PARAM_WORD(S, layout, "layout", "rgb",
                       "`dimmer`, or a letter for each channel, as in `rgb`, `rgbw` or `d0rgb`. d is a "
                       "dimmer, 0 stays at zero and f at full.",
                       FIXED),
            PARAM_INTEGER(S, count, "count", "1", 1, DMX_CHANNELS, "",
                          "How many such fixtures follow each other.", FIXED),
            PARAM_COLOR(S, color, "color", "#ffffff",
                        "Its colour. A plain dimmer takes the strongest of red, green and blue."),
            PARAM_NUMBER(S, level, "level", "1", 0, 1, "", "Multiplies its brightness."),
            {0},
        },
    .finish = finish_light,
};
#undef S

/* White takes over what the three colours have in common. A dimmer beside colours does all the dimming. */
void light_paint(const struct show_light *light, float brightness, uint8_t levels[DMX_CHANNELS])
{
    const char *letters = light->letters;
    struct color c = light->color;
    bool has_colors = strpbrk(letters, "rgb");
    float strongest = greater(c.r, greater(c.g, c.b));
    float white = !strchr(letters, 'w') ? 0 : has_colors ? lesser(c.r, lesser(c.g, c.b)) : strongest;
    float level = light->level * c.a * brightness;
    float share = strchr(letters, 'd') ? (float)(level > 0) : level;
    const float by_letter[] = {['r'] = (c.r - white) * share,
                               ['g'] = (c.g - white) * share,
                               ['b'] = (c.b - white) * share,
                               ['w'] = white * share,
                               ['d'] = strpbrk(letters, "rgbw") ? level : level * strongest,
                               ['f'] = (float)(brightness > 0)};
    for (int i = 0; light->channel + i <= last_channel(light); i++)
        levels[light->channel - 1 + i] =
            (uint8_t)color_byte(by_letter[(size_t)letters[(size_t)i % strlen(letters)]]);
}

static bool finish_projector(struct element *element, struct show *show, int *line, struct error *error)
{
    struct show_projector *projector = (struct show_projector *)element;
    projector->to.port = PJLINK_PORT;
    const char *texts[] = {projector->name, projector->pjlink,
                           projector->password_file ? projector->password_file : ""};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        projector->key = hash_bytes(projector->key, texts[i], strlen(texts[i]));
    return schema_check_name(show->projectors, element, error) &&
           ((endpoint_parse(projector->pjlink, &projector->to) && projector->to.host[0]) ||
            error_set(error, "<projector pjlink>: expected HOST or HOST:PORT"));
}

#define S struct show_projector
const struct schema PROJECTOR_SCHEMA = {
    .name = "projector",
    .help = "A projector that is switched by PJLink, to follow the opening hours.",
    .size = sizeof(S),
    .params =
        (const struct param[]){
            PARAM_WORD(S, name, "name", PARAM_REQUIRED, "Its name in addresses and in health."),
            PARAM_TEXT(S, pjlink, "pjlink", PARAM_REQUIRED, "`HOST` or `HOST:PORT`.", FIXED),
            PARAM_TEXT(S, password_file, "password-file", NULL,
                       "A file that holds its password, if it has one.", FIXED, .max = LONG_TEXT_BYTES),
            PARAM_INTEGER(S, warm_minutes, "warm", "10", 0, 240, "minutes",
                          "It comes on this long before opening."),
            PARAM_CHOICE(S, power, "power", "auto", "auto|on|off",
                         "auto follows the hours. A live value lasts until they next switch it."),
            {0},
        },
    .finish = finish_projector,
};
#undef S
