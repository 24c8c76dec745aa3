/* What the files of the player share. */
#pragma once

#include "proto/os/heartbeat.h"
#include "render/media/film_cache.h"
#include "render/player/composer.h"
#include "render/player/player.h"
#include "render/sound/mixer.h"

enum { REPORT_US = 500000 };

struct player {
    const struct player_config *config;
    struct source *source;
    struct playback *playback;
    enum source_state state;
    struct window window;
    struct composer composer;
    struct film_cache cache;
    struct mixer *mixer; /* NULL if it may not sound */
    struct heartbeat heartbeat;

    int64_t frames;   /* of state, over all connections */
    int64_t frame_us; /* when the latest was decoded */
    struct instant instant;
    bool pointer_is_in;
    struct posting posting; /* as last heard, so that a lost daemon moves no window */
    int64_t looked_us;
    int64_t report_us, reported; /* when, and how many pictures there had been */

    int64_t filmed_tick;

    int64_t pictures, drawing_us;
    struct readings readings;
    struct remarks remarks, sound_remarks;
};

static inline void send_reply(struct player *player, const struct reply *reply)
{
    if (player->source->reply)
        player->source->reply(player->source, reply);
}

static inline struct size picture_size(const struct player *player)
{
    if (!player->config->is_headless && player->window.sdl)
        return window_size(&player->window);
    return player->config->window.size.width
               ? player->config->window.size
               : composer_natural_size(&player->composer, &player->playback->decoder.frame);
}

/* After a picture: adds what is wrong with its films, logs what is new, and keeps it all for the daemon. */
void reporting_review(struct player *player, struct remarks *remarks);
/* Tells the supervisor that we are alive, and the daemon how we are. */
void reporting_send(struct player *player);
