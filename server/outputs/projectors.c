#include "server/outputs/projectors.h"

#include "proto/os/clock.h"
#include "proto/os/file.h"
#include "proto/os/log.h"
#include "proto/os/process.h"
#include "proto/wire/packet_writer.h"
#include "server/driver/wall_clock.h"

#include <stdio.h>
#include <stdlib.h>

/* Some projectors lock the door after a few wrong passwords, so that is tried only when its file changes. */
enum { LOOK_US = 200000, RETRY_S = 3, ROUND_S = 15, LOCKED_OUT_S = 3600 };

struct attendant {
    char *name;
    struct endpoint to;
    struct buffer password_path;
    uint64_t key;
    bool is_scheduled; /* to be on */

    /* Shared with its thread, which frees it all once it is dismissed. */
    atomic_bool wants_on, is_dismissed;
    pthread_mutex_t lock;
    struct pjlink_state state;
    _Atomic int64_t met_us; /* when it last was as wanted, or the wish changed */
};

static bool is_as_wanted(const struct pjlink_state *state, bool wants_on)
{
    return state->power == (wants_on ? PJLINK_ON : PJLINK_OFF);
}

static void rest(struct attendant *a, const struct pjlink_state *state, bool wanted_on)
{
    const char *path = (const char *)a->password_path.data;
    uint64_t stamp = path ? file_stamp(0, path) : 0;
    int seconds = state->is_locked_out ? LOCKED_OUT_S : is_as_wanted(state, wanted_on) ? ROUND_S : RETRY_S;
    for (int64_t until_us = clock_now_us() + seconds * US_PER_SECOND;
         clock_now_us() < until_us && !a->is_dismissed && a->wants_on == wanted_on &&
         !(state->is_locked_out && path && file_stamp(0, path) != stamp);)
        clock_sleep_until(clock_now_us() + LOOK_US);
}

static void *attend(void *context)
{
    struct attendant *a = context;
    for (struct pjlink_state state = a->state; !a->is_dismissed;) {
        bool wants_on = a->wants_on;
        pjlink_visit(&a->to, (const char *)a->password_path.data, wants_on, &state);
        pthread_mutex_lock(&a->lock);
        a->state = state;
        pthread_mutex_unlock(&a->lock);
        if (is_as_wanted(&state, wants_on))
            a->met_us = clock_now_us();
        rest(a, &state, wants_on);
    }
    free(a->name);
    buffer_free(&a->password_path);
    free(a);
    return NULL;
}

static struct attendant *engage(const struct projectors *all, const struct show_projector *settings,
                                bool is_scheduled, bool wants_on)
{
    struct attendant *a = memory_zeroed(1, sizeof *a);
    *a = (struct attendant){memory_text(settings->name),
                            settings->to,
                            .key = settings->key,
                            is_scheduled,
                            wants_on,
                            .state.power = PJLINK_UNKNOWN,
                            .met_us = clock_now_us()};
    if (settings->password_file)
        a->password_path = path_beside(all->show_path, settings->password_file);
    pthread_mutex_init(&a->lock, NULL);
    pthread_detach(thread_start(attend, a));
    return a;
}

bool show_opens_within(const struct show *show, int64_t utc_s, int minutes)
{
    for (int64_t time_s = utc_s; time_s <= utc_s + 60L * minutes; time_s += 60)
        if (show_is_open(show, clock_minute_at(time_s)))
            return true;
    return false;
}

/* So that an Off which is forgotten does not spoil tomorrow. */
static void end_override(const struct projectors *all, const char *name)
{
    struct buffer packet = {0};
    char address[2 * MAX_PATH_PART];
    snprintf(address, sizeof address, LIVE_ROOT "/projectors/%s/power", name);
    packet_write_alone(address, "", NULL, &packet);
    all->on_input(
        all->context,
        &(struct input){INPUT_CONTROL, .packet = {PACKET_OSC, {HOST_LOOPBACK}, packet.data, packet.size}});
    buffer_free(&packet);
}

static struct attendant *take(struct projectors *from, uint64_t key)
{
    for (size_t i = 0; i < from->count; i++) {
        struct attendant *a = from->attendants[i];
        if (a->key == key) {
            from->attendants[i] = from->attendants[--from->count];
            return a;
        }
    }
    return NULL;
}

void projectors_poll(struct projectors *all, const struct engine *engine, int64_t utc_s)
{
    struct projectors before = *all;
    struct show *show = show_hold(engine_show(engine));
    bool is_lit = engine_desk(engine).brightness > 0;
    for (all->count = 0; all->count < show->projectors.count; all->count++) {
        const struct show_projector *settings =
            (const struct show_projector *)show->projectors.items[all->count];
        struct attendant *a = take(&before, settings->key);
        bool is_scheduled = is_lit || show_opens_within(show, utc_s, settings->warm_minutes);
        if (a && a->is_scheduled != is_scheduled && settings->power != POWER_AUTO)
            end_override(all, settings->name);
        bool wants_on = settings->power == POWER_AUTO ? is_scheduled : settings->power == POWER_ON;
        a = all->attendants[all->count] = a ? a : engage(all, settings, is_scheduled, wants_on);
        a->is_scheduled = is_scheduled;
        if (atomic_exchange(&a->wants_on, wants_on) != wants_on) {
            log_info("switching the projector %s %s", a->name, wants_on ? "on" : "off");
            a->met_us = clock_now_us();
        }
    }
    show_release(show);
    projectors_close(&before);
}

struct projector_view projectors_view(const struct projectors *all, size_t index)
{
    struct attendant *a = all->attendants[index];
    pthread_mutex_lock(&a->lock);
    struct projector_view view = {a->name, a->wants_on, .state = a->state};
    pthread_mutex_unlock(&a->lock);
    view.unmet_s =
        is_as_wanted(&view.state, view.wants_on) ? 0 : (clock_now_us() - a->met_us) / US_PER_SECOND;
    return view;
}

void projectors_close(struct projectors *all)
{
    while (all->count > 0)
        all->attendants[--all->count]->is_dismissed = true;
}
