#include "render/sound/speaker.h"

#include "proto/base/text.h"
#include "proto/os/clock.h"
#include "proto/os/process.h"

#include <SDL.h>
#include <alsa/asoundlib.h>
#include <stdatomic.h>

enum { BLOCK_SAMPLES = 512, LOOK_US = 20000, RETRY_US = 2000000, STALLED_US = 3000000 };

struct wish {
    bool is_wanted;
    char name[256];
};

struct speaker {
    speaker_filler *fill;
    void *context;
    pthread_t thread;
    atomic_bool must_stop, is_playing;
    _Atomic int64_t filled_us;

    pthread_mutex_t lock;
    struct wish wish;
    struct error problem;
};

static void on_hungry(void *context, Uint8 *out, int size)
{
    struct speaker *speaker = context;
    speaker->filled_us = clock_now_us();
    speaker->fill(speaker->context, (struct sample *)out, (size_t)size / sizeof(struct sample));
}

/* It would print several lines at every try. */
static void ignore_alsa(const char *file, int line, const char *function, int cause, const char *format, ...)
{
}

/* Not SDL_Init(), which is for the thread that has the window. */
static bool start_driver(struct error *error)
{
    snd_lib_error_set_handler(ignore_alsa);
    return SDL_AudioInit(NULL) == 0 || error_set(error, "%s", SDL_GetError());
}

static const char *find_device(const char *part)
{
    for (int i = 0, count = SDL_GetNumAudioDevices(false); i < count; i++)
        if (strcasestr(SDL_GetAudioDeviceName(i, false), part))
            return SDL_GetAudioDeviceName(i, false);
    return part;
}

static struct wish wish_of(struct speaker *speaker)
{
    pthread_mutex_lock(&speaker->lock);
    struct wish wish = speaker->wish;
    pthread_mutex_unlock(&speaker->lock);
    return wish;
}

static bool still_wishes(struct speaker *speaker, const struct wish *wish)
{
    struct wish now = wish_of(speaker);
    clock_sleep_until(clock_now_us() + LOOK_US);
    return !speaker->must_stop && now.is_wanted == wish->is_wanted && strcmp(now.name, wish->name) == 0;
}

static void set_problem(struct speaker *speaker, const struct error *problem)
{
    pthread_mutex_lock(&speaker->lock);
    speaker->problem = *problem;
    pthread_mutex_unlock(&speaker->lock);
}

/* Until it is lost, or another is wanted. */
static bool play(struct speaker *speaker, const struct wish *wish, struct error *error)
{
    const SDL_AudioSpec format = {SAMPLES_PER_SECOND,       AUDIO_F32SYS,          2,
                                  .samples = BLOCK_SAMPLES, .callback = on_hungry, .userdata = speaker};
    SDL_AudioDeviceID device =
        SDL_OpenAudioDevice(*wish->name ? find_device(wish->name) : NULL, false, &format, NULL, 0);
    if (!device)
        return error_set(error, "%s%s%s", wish->name, *wish->name ? ": " : "", SDL_GetError());
    set_problem(speaker, &(struct error){""});
    speaker->filled_us = clock_now_us();
    SDL_PauseAudioDevice(device, false);
    for (speaker->is_playing = true; speaker->is_playing && still_wishes(speaker, wish);)
        speaker->is_playing = SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_PLAYING &&
                              clock_now_us() - speaker->filled_us < STALLED_US;
    bool ok = atomic_exchange(&speaker->is_playing, false) || error_set(error, "it has gone");
    set_problem(speaker, error);
    SDL_CloseAudioDevice(device);
    return ok;
}

static void *work(void *context)
{
    struct speaker *speaker = context;
    while (!speaker->must_stop) {
        struct wish wish = wish_of(speaker);
        struct error problem = {""};
        bool has_played = wish.is_wanted && start_driver(&problem) && play(speaker, &wish, &problem);
        SDL_AudioQuit();
        set_problem(speaker, &problem);
        for (int64_t until_us = clock_now_us() + RETRY_US;
             !has_played && clock_now_us() < until_us && still_wishes(speaker, &wish);)
            continue;
    }
    /* SDL frees what it keeps for a thread only if the thread is its own. */
    SDL_TLSCleanup();
    return NULL;
}

struct speaker *speaker_create(speaker_filler *fill, void *context)
{
    struct speaker *speaker = memory_zeroed(1, sizeof *speaker);
    *speaker = (struct speaker){fill, context};
    pthread_mutex_init(&speaker->lock, NULL);
    speaker->thread = thread_start(work, speaker);
    return speaker;
}

void speaker_destroy(struct speaker *speaker)
{
    speaker->must_stop = true;
    pthread_join(speaker->thread, NULL);
    free(speaker);
}

void speaker_want(struct speaker *speaker, const char *name)
{
    pthread_mutex_lock(&speaker->lock);
    speaker->wish.is_wanted = name != NULL;
    text_copy(speaker->wish.name, sizeof speaker->wish.name, name ? name : "");
    pthread_mutex_unlock(&speaker->lock);
}

bool speaker_is_playing(const struct speaker *speaker)
{
    return speaker->is_playing;
}

bool speaker_has_failed(struct speaker *speaker, struct error *why)
{
    pthread_mutex_lock(&speaker->lock);
    *why = speaker->problem;
    pthread_mutex_unlock(&speaker->lock);
    return why->text[0];
}

bool speaker_list_devices(struct error *error)
{
    if (!start_driver(error))
        return error_prefix(error, "there is no sound device: ");
    for (int i = 0, count = SDL_GetNumAudioDevices(false); i < count; i++)
        puts(SDL_GetAudioDeviceName(i, false));
    SDL_AudioQuit();
    return true;
}
