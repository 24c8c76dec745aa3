#include "render/player/window.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"
#include "proto/limits.h"
#include "render/cpu/cpu.h"
#include "render/gl/gl.h"

#include <glob.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, MAX_STRAYINGS = 6 };
enum { WINDOW_FLAGS = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI };

bool window_is_posted(const struct window_config *config)
{
    return config->is_fullscreen || config->display;
}

/* NULL while it is missing. */
static const struct display *choose_display(struct window *window, const struct window_config *config,
                                            struct posting posting, const struct displays *displays)
{
    const char *asked = config->display;
    if (!asked)
        asked = config->is_fullscreen && posting.display[0] ? posting.display : "0";
    /* Nobody gives a number where there is only one. */
    size_t expected = config->display && posting.screen_count < 2 ? 2 : posting.screen_count;
    const struct display *display =
        lodging_choose(&window->lodging, asked, displays, expected, posting.shows_all);
    text_copy(window->wanted, sizeof window->wanted, window->lodging.name[0] ? window->lodging.name : asked);
    return display;
}

static SDL_Rect place_for(const struct window *window, const struct window_config *config)
{
    int index = desktop_sdl_index(&window->opened_on);
    int position = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)(index > 0 ? index : 0));
    struct size size = config->size.width ? config->size : (struct size){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    /* One that overhangs its display may be given to the neighbour. */
    if (config->is_fullscreen &&
        (size.width > window->opened_on.width || size.height > window->opened_on.height))
        size = (struct size){window->opened_on.width, window->opened_on.height};
    return (SDL_Rect){position, position, size.width, size.height};
}

static void drop_backend(struct window *window)
{
    if (window->backend)
        window->backend->destroy(window->backend);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    window->backend = NULL;
    window->sdl = NULL;
}

static bool takes_emulation(const struct window *window, const struct window_config *config)
{
    return config->backend == BACKEND_GPU || window->needs_shaders;
}

static bool open_on_gpu(struct window *window, const struct window_config *config, SDL_Rect place,
                        bool is_headless, struct error *error)
{
    window->backend = gl_backend_open(place, WINDOW_FLAGS, is_headless, &window->sdl, error);
    if (window->backend && window->backend->is_emulated && !takes_emulation(window, config))
        drop_backend(window);
    return window->backend != NULL;
}

static bool open_on_cpu(struct window *window, SDL_Rect place, struct error *error)
{
    /* X11 takes pixels directly. Left to itself, SDL would pass them through the emulated OpenGL. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window->sdl =
        SDL_CreateWindow("Scoot", place.x, place.y, place.w, place.h, WINDOW_FLAGS | SDL_WINDOW_HIDDEN);
    if (window->sdl)
        window->backend = cpu_backend_create(window->sdl);
    return window->sdl || error_set(error, "%s", SDL_GetError());
}

/* Loading an emulator only to turn it down would cost a fifth of a second, and much memory. */
static bool may_have_gpu(void)
{
    glob_t found;
    bool has_any = glob("/dev/{dri/*,nvidia0,dxg}", GLOB_BRACE, NULL, &found) == 0;
    globfree(&found);
    return has_any;
}

bool window_open_headless(struct window *window, const struct window_config *config, struct error *error)
{
    if (config->backend != BACKEND_CPU && (takes_emulation(window, config) || may_have_gpu())) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        if (SDL_Init(SDL_INIT_VIDEO) != 0)
            error_set(error, "there is no OpenGL without a display: %s", SDL_GetError());
        else if (open_on_gpu(window, config, (SDL_Rect){0, 0, 1, 1}, true, error))
            return true;
    }
    if (config->backend != BACKEND_GPU)
        window->backend = cpu_backend_create(NULL);
    return window->backend != NULL;
}

bool window_suits(struct window *window, const struct window_config *config, bool needs_shaders)
{
    bool has_real_gpu = window->backend->run_shader && !window->backend->is_emulated;
    bool has_changed = needs_shaders != window->needs_shaders;
    window->needs_shaders = needs_shaders;
    return !window->backend->is_lost && (!has_changed || has_real_gpu || config->backend != BACKEND_AUTO);
}

static bool is_fullscreen(const struct window *window)
{
    return SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
}

static void set_fullscreen(struct window *window, bool is_on)
{
    SDL_SetWindowFullscreen(window->sdl, is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool window_open(struct window *window, const struct window_config *config, struct posting posting,
                 struct error *error)
{
    text_copy(window->wanted, sizeof window->wanted, config->display ? config->display : "0");
    if (!desktop_open(&window->desktop, error))
        return false;
    struct displays displays = desktop_displays(&window->desktop);
    const struct display *display = choose_display(window, config, posting, &displays);
    if (window_is_posted(config) && (!display || desktop_sdl_index(display) < 0))
        return error_set(error, "display %s is not connected; 'scoot-render --displays' lists those that are",
                         window->wanted);
    window->opened_on = window->is_on = display ? *display : (struct display){0};
    window->wanted[0] = '\0';
    SDL_Rect place = place_for(window, config);
    if (!(config->backend != BACKEND_CPU && open_on_gpu(window, config, place, false, error)) &&
        !(config->backend != BACKEND_GPU && open_on_cpu(window, place, error)))
        return error_prefix(error, "cannot open a window: ");
    set_fullscreen(window, config->is_fullscreen);
    SDL_ShowWindow(window->sdl);
    return true;
}

void window_close(struct window *window)
{
    drop_backend(window);
    desktop_close(&window->desktop);
    window->is_on = (struct display){0};
}

static void take_key(struct window *window, SDL_Keycode key)
{
    if (key == SDLK_q || key == SDLK_ESCAPE)
        window->wants_to_quit = true;
    else if (key == SDLK_f || key == SDLK_F11)
        set_fullscreen(window, !is_fullscreen(window));
    else if (key == SDLK_o)
        window->is_overlay_on = !window->is_overlay_on;
    else if (key == SDLK_m)
        window->is_mouse_on = !window->is_mouse_on;
}

void window_take_events(struct window *window)
{
    SDL_Event event;
    while (!window->has_lost_desktop && SDL_PollEvent(&event)) {
        if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE)
            window->wants_to_quit = true;
        /* With no window closed, this is how SDL says that a Wayland compositor has died. */
        else if (event.type == SDL_QUIT)
            window->has_lost_desktop = !window->wants_to_quit;
        else if (event.type == SDL_KEYDOWN && !event.key.repeat)
            take_key(window, event.key.keysym.sym);
    }
    SDL_ShowCursor(window->is_mouse_on);
}

static bool has_opengl(const struct window *window)
{
    return window->backend->run_shader != NULL;
}

struct size window_size(const struct window *window)
{
    struct size size = {1, 1};
    const SDL_Surface *surface = has_opengl(window) ? NULL : SDL_GetWindowSurface(window->sdl);
    if (surface)
        size = (struct size){surface->w, surface->h};
    else if (has_opengl(window))
        SDL_GL_GetDrawableSize(window->sdl, &size.width, &size.height);
    return size;
}

int64_t window_frame_us(const struct window *window)
{
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode) == 0 &&
                    mode.refresh_rate > 0;
    int64_t period_us = US_PER_SECOND / (is_known ? mode.refresh_rate : TICKS_PER_SECOND);
    /* A vsync that was promised may not be kept. Where it is, it must be the one that sets the pace. */
    return has_opengl(window) ? period_us * 96 / 100 : period_us;
}

bool window_pointer(const struct window *window, vec2 *at)
{
    int x;
    int y;
    struct size logical;
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(window->sdl, &logical.width, &logical.height);
    *at = vec2_scale((vec2){(float)x, (float)y}, (float)window_size(window).width / (float)logical.width);
    return SDL_GetMouseFocus() == window->sdl;
}

static bool is_same_area(const struct display *a, const struct display *b)
{
    return a && b && a->x == b->x && a->y == b->y && a->width == b->width && a->height == b->height;
}

bool window_check_display(struct window *window, const struct window_config *config, struct posting posting)
{
    struct displays displays = desktop_displays(&window->desktop);
    const struct display *actual = desktop_locate(&window->desktop, &displays, window->sdl);
    const struct display *chosen =
        window_is_posted(config) ? choose_display(window, config, posting, &displays) : actual;
    window->is_on = actual ? *actual : (struct display){0};
    if (!window_is_posted(config))
        return true;
    if (!is_same_area(chosen, &window->opened_on))
        return false;

    /* Displays that mirror each other are one area. */
    window->strayings = is_same_area(actual, chosen) ? 0 : window->strayings + 1;
    if (window->strayings > 0)
        /* The desktop gets a second to settle. If it insists, a wrong picture is better than a flashing one.
         */
        return !is_fullscreen(window) || window->strayings % 2 == 1 || window->strayings > MAX_STRAYINGS;
    window->is_on = *chosen;
    bool is_overruled =
        posting.display[0] && !is_same_area(displays_find(&displays, posting.display), actual);
    text_copy(window->wanted, sizeof window->wanted, is_overruled ? posting.display : "");
    return true;
}

void window_report(const struct window *window, struct renderer_report *report)
{
    const char *model = window->sdl ? SDL_GetDisplayName(SDL_GetWindowDisplayIndex(window->sdl)) : NULL;
    text_copy(report->display, sizeof report->display, model ? model : "none");
    text_copy(report->connector, sizeof report->connector, window->is_on.connector);
    text_copy(report->place, sizeof report->place, window->is_on.place);
    text_copy(report->wanted, sizeof report->wanted, window->wanted);
    report->is_fullscreen = window->sdl && is_fullscreen(window);
}
