/* What a renderer says of itself. */
#include "proto/base/text.h"
#include "proto/limits.h"
#include "proto/os/clock.h"
#include "proto/os/log.h"
#include "render/player/inside.h"

#include <inttypes.h>
#include <string.h>

/* The daemon puts its name in place of its id. */
static void review_films(const struct player *player, struct remarks *remarks)
{
    struct error problem = player->cache.problem;
    uint64_t id = player->cache.failed_id;
    if (!stock_has_film(&player->playback->decoder.stock, id))
        id = films_problem(&player->composer.films, &problem);
    if (!id)
        return;
    error_prefix(&problem, "The film %016" PRIx64 " cannot be played: ", id);
    remarks_add(remarks, true, problem.text);
}

static void take_remarks(struct remarks *kept, const struct remarks *remarks)
{
    for (size_t i = 0; i < remarks->count; i++)
        if (strcmp(remarks->items[i].text, kept->items[i].text) != 0)
            log_warning("%s", remarks->items[i].text);
    *kept = *remarks;
}

void reporting_review(struct player *player, struct remarks *remarks)
{
    review_films(player, remarks);
    take_remarks(&player->remarks, remarks);
}

/* A film takes as long as it takes. */
static float due_per_s(const struct player *player)
{
    if (player->config->is_headless)
        return player->config->video_path ? 0 : TICKS_PER_SECOND;
    return player->window.sdl
               ? lesser(TICKS_PER_SECOND, (float)US_PER_SECOND / (float)window_frame_us(&player->window))
               : 0;
}

static void send_remarks(struct player *player)
{
    struct remarks of_sound = {.count = 0};
    struct remarks all = player->remarks;
    if (player->mixer)
        mixer_review(player->mixer, &player->playback->decoder.stock, &of_sound);
    take_remarks(&player->sound_remarks, &of_sound);
    for (size_t i = 0; i < of_sound.count; i++)
        remarks_add(&all, of_sound.items[i].is_fault, of_sound.items[i].text);
    for (size_t i = 0; i < MAX_REMARKS; i++)
        send_reply(player, &(struct reply){STREAM_REMARK, .says = {i, all.items[i]}});
}

void reporting_send(struct player *player)
{
    const struct player_config *config = player->config;
    const struct decoder *decoder = &player->playback->decoder;
    int64_t now_us = clock_now_us();
    heartbeat_beat(&player->heartbeat);
    if (decoder->frames == 0 || now_us - player->report_us < REPORT_US)
        return;
    int64_t shown = config->is_headless ? player->frames : player->pictures;
    struct size size = picture_size(player);
    struct renderer_report word = {size.width, size.height,
                                   .frames_per_s = (float)(shown - player->reported) * US_PER_SECOND /
                                                   (float)(now_us - player->report_us),
                                   .shown_tick = (double)decoder->frame.tick - (double)player->instant.lag};
    text_copy(word.screen, sizeof word.screen, config->screen_name ? config->screen_name : "");
    if (config->is_headless)
        text_copy(word.display, sizeof word.display, "headless");
    else
        window_report(&player->window, &word);
    word.due_per_s = due_per_s(player);
    text_copy(word.backend, sizeof word.backend, player->window.backend ? player->window.backend->name : "");
    send_reply(player, &(struct reply){STREAM_REPORT, .report = word});
    send_remarks(player);
    player->report_us = now_us;
    player->reported = shown;
}
