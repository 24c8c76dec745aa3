#include "server/world/director.h"

#include "proto/limits.h"

static const struct show_play *play_at(const struct show *show, size_t i)
{
    return (const struct show_play *)show->playlist.plays.items[i];
}

static bool is_over(const struct director *director, const struct show *show, struct attendance attendance)
{
    const struct show_play guests = {.seconds = show->playlist.element.line ? VALUE_AUTO : VALUE_OFF,
                                     .hours = ALL_HOURS};
    const struct show_play *play =
        director->guest_scene == NO_SCENE ? play_at(show, director->play) : &guests;
    float seconds = play->seconds == VALUE_AUTO ? show->playlist.seconds : play->seconds;
    /* A crowd that stays would otherwise race through the playlist, a scene each tick. */
    bool has_been_seen = director->play_ticks >= seconds_to_ticks(show->playlist.fade_s + 1);
    return !hours_hold(play->hours, director->local_minute) ||
           (seconds != VALUE_OFF && director->play_ticks >= seconds_to_ticks(seconds)) ||
           (has_been_seen && play->visitors > 0 &&
            attendance.entered - director->entered_before_play >= (uint64_t)play->visitors) ||
           (has_been_seen && play->present > 0 && attendance.present >= (size_t)play->present);
}

/* To the next turn that is within its hours, and is that scene's. If there is none, the present one stays. */
static void move_on(struct director *director, const struct show *show, int scene,
                    struct attendance attendance)
{
    size_t count = show->playlist.plays.count;
    director->guest_scene = scene >= 0 ? scene : NO_SCENE;
    for (size_t i = 1; i <= count; i++) {
        const struct show_play *play = play_at(show, (director->play + i) % count);
        if ((scene < 0 || play->scene == (size_t)scene) && hours_hold(play->hours, director->local_minute)) {
            director->play = (director->play + i) % count;
            director->guest_scene = NO_SCENE;
            break;
        }
    }
    director->play_ticks = 0;
    director->entered_before_play = attendance.entered;
}

struct direction director_step(struct director *director, const struct show *show,
                               struct attendance attendance)
{
    const struct show_idle *idle = &show->idle;
    director->empty_ticks = attendance.present > 0 ? 0 : director->empty_ticks + 1;
    struct direction direction = {.is_open = show_is_open(show, director->local_minute)};
    int cued = director->cued_scene;
    director->cued_scene = NO_SCENE;
    if (director->held_scene != NO_SCENE) {
        direction.scene = (size_t)director->held_scene;
        return direction;
    }

    direction.is_idle = idle->element.line > 0 && director->empty_ticks > seconds_to_ticks(idle->after_s);
    bool shows_idle_scene = direction.is_idle && idle->scene_name;
    if (cued != NO_SCENE || is_over(director, show, attendance))
        move_on(director, show, cued, attendance);
    director->play_ticks += direction.is_open && !shows_idle_scene;
    size_t turn = director->guest_scene == NO_SCENE ? play_at(show, director->play)->scene
                                                    : (size_t)director->guest_scene;
    direction.scene = shows_idle_scene ? idle->scene : turn;
    return direction;
}
