#include "render/window.h"

#include "proto/base/memory.h"
#include "proto/limits.h"

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720, GL_RENDERER_NAME = 0x1f01 };

static bool start_video(struct error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a display: %s. Use --headless to draw without one",
                         SDL_GetError());
    /* With no display, SDL falls back without a word on a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0))
        return error_set(error, "there is no display. Use --headless to draw without one");
    return true;
}

/* When a display goes the others are renumbered, so after the first time it is known by its name. */
static bool find_display(struct window *window, struct window_config *config, struct error *error)
{
    int count = SDL_GetNumVideoDisplays();
    for (int i = 0; i < count; i++) {
        const char *name = SDL_GetDisplayName(i);
        if (window->display_name[0] ? name && strcmp(name, window->display_name) == 0
                                    : i == config->display) {
            snprintf(window->display_name, sizeof window->display_name, "%s", name ? name : "");
            config->display = i;
            return true;
        }
    }
    return error_set(error, "display %d %s is not connected; there are %d", config->display,
                     window->display_name, count);
}

static SDL_Window *create_hidden(const struct window_config *config)
{
    int position = (int)SDL_WINDOWPOS_CENTERED_DISPLAY((unsigned)config->display);
    struct size size = config->size.width ? config->size : (struct size){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    return SDL_CreateWindow("Scoot", position, position, size.width, size.height,
                            SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static bool is_emulated(SDL_Renderer *renderer)
{
    static const char *const emulators[] = {"llvmpipe", "softpipe", "swrast", "SwiftShader",
                                            "Software Rasterizer"};
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0 || strncmp(info.name, "opengl", strlen("opengl")) != 0)
        return false;
    union {
        void *found;
        const char *(*call)(unsigned);
    } get_string = {SDL_GL_GetProcAddress("glGetString")};
    const char *name = get_string.found ? get_string.call(GL_RENDERER_NAME) : NULL;
    for (size_t i = 0; name && i < COUNT_OF(emulators); i++)
        if (strstr(name, emulators[i]))
            return true;
    return false;
}

static bool open_on_gpu(struct window *window, const struct window_config *config)
{
    window->sdl = create_hidden(config);
    if (!window->sdl)
        return false;
    window->renderer =
        SDL_CreateRenderer(window->sdl, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (window->renderer && (config->backend == BACKEND_GPU || !is_emulated(window->renderer))) {
        window->canvas = canvas_create_gpu(window->renderer);
        return true;
    }
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->sdl);
    window->renderer = NULL;
    window->sdl = NULL;
    return false;
}

static bool open_on_cpu(struct window *window, const struct window_config *config)
{
    /* X11 takes pixels directly. Left to itself, SDL would pass them through the emulated OpenGL. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window->sdl = create_hidden(config);
    if (window->sdl)
        window->canvas = canvas_create_cpu(window->sdl);
    return window->sdl != NULL;
}

static bool is_fullscreen(const struct window *window)
{
    return SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
}

static void set_fullscreen(struct window *window, bool is_on)
{
    SDL_SetWindowFullscreen(window->sdl, is_on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool window_open(struct window *window, const struct window_config *wanted, struct error *error)
{
    struct window_config found = *wanted;
    const struct window_config *config = &found;
    if (!start_video(error) || !find_display(window, &found, error))
        return false;
    if (!(config->backend != BACKEND_CPU && open_on_gpu(window, config)) &&
        !(config->backend != BACKEND_GPU && open_on_cpu(window, config)))
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    set_fullscreen(window, config->is_fullscreen);
    SDL_ShowWindow(window->sdl);
    return true;
}

void window_close(struct window *window)
{
    if (window->canvas)
        window->canvas->destroy(window->canvas);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    window->canvas = NULL;
    window->sdl = NULL;
    window->renderer = NULL;
    window->display_was_unplugged = false;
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
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            window->wants_to_quit = true;
        else if (event.type == SDL_KEYDOWN && !event.key.repeat)
            take_key(window, event.key.keysym.sym);
        else if (event.type == SDL_DISPLAYEVENT && event.display.event == SDL_DISPLAYEVENT_DISCONNECTED)
            window->display_was_unplugged = true;
        else if (event.type == SDL_RENDER_DEVICE_RESET && window->canvas->reset)
            window->canvas->reset(window->canvas);
    }
    SDL_ShowCursor(window->is_mouse_on);
}

struct size window_size(const struct window *window)
{
    struct size size = {1, 1};
    const SDL_Surface *surface = window->renderer ? NULL : SDL_GetWindowSurface(window->sdl);
    if (surface)
        size = (struct size){surface->w, surface->h};
    else if (window->renderer)
        SDL_GetRendererOutputSize(window->renderer, &size.width, &size.height);
    return size;
}

int64_t window_frame_us(const struct window *window)
{
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->sdl), &mode) == 0 &&
                    mode.refresh_rate > 0;
    int64_t period_us = US_PER_SECOND / (is_known ? mode.refresh_rate : TICKS_PER_SECOND);
    /* A vsync that was promised may not be kept. Where it is, it must be the one that sets the pace. */
    return window->renderer ? period_us * 96 / 100 : period_us;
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

bool window_has_lost_display(const struct window *window)
{
    const char *name = SDL_GetDisplayName(SDL_GetWindowDisplayIndex(window->sdl));
    return window->display_was_unplugged && (!name || strcmp(name, window->display_name) != 0);
}
