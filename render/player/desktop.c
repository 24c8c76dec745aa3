#include "render/player/desktop.h"

#include "proto/base/text.h"

#include <SDL_syswm.h>
#include <X11/extensions/Xrandr.h>

bool desktop_open(struct desktop *desktop, struct error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot open a display: %s. Use --headless to draw without one",
                         SDL_GetError());
    /* With no display, SDL falls back without a word on a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!SDL_getenv("SDL_VIDEODRIVER") && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0))
        return error_set(error, "there is no display. Use --headless to draw without one");
    desktop->x11 = strcmp(driver, "x11") == 0 ? XOpenDisplay(NULL) : NULL;
    return true;
}

void desktop_close(struct desktop *desktop)
{
    if (desktop->x11)
        XCloseDisplay(desktop->x11);
    desktop->x11 = NULL;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

static struct display display_at(SDL_Rect bounds, const char *connector)
{
    struct display display = {.x = bounds.x, .y = bounds.y, .width = bounds.w, .height = bounds.h};
    /* Xwayland makes up a new name each time that a display is plugged in. */
    text_copy(display.connector, sizeof display.connector, strstr(connector, "XWAYLAND") ? "" : connector);
    snprintf(display.place, sizeof display.place, "%+d%+d", bounds.x, bounds.y);
    return display;
}

/* As SDL numbers them: the primary one, and then by output. */
static int compare_monitors(const void *a, const void *b)
{
    const XRRMonitorInfo *one = a;
    const XRRMonitorInfo *other = b;
    RROutput first = one->noutput ? one->outputs[0] : 0;
    RROutput second = other->noutput ? other->outputs[0] : 0;
    return one->primary != other->primary ? other->primary - one->primary
                                          : (first > second) - (first < second);
}

static void list_monitors(Display *x11, struct displays *displays)
{
    int count = 0;
    XRRMonitorInfo *monitors = XRRGetMonitors(x11, DefaultRootWindow(x11), True, &count);
    if (!monitors)
        return;
    qsort(monitors, (size_t)count, sizeof *monitors, compare_monitors);
    for (const XRRMonitorInfo *m = monitors; m < monitors + count && displays->count < MAX_DISPLAYS; m++) {
        char *name = XGetAtomName(x11, m->name);
        displays->items[displays->count++] =
            display_at((SDL_Rect){m->x, m->y, m->width, m->height}, name ? name : "");
        XFree(name);
    }
    XRRFreeMonitors(monitors);
}

struct displays desktop_displays(const struct desktop *desktop)
{
    struct displays displays = {0};
    SDL_Rect bounds;
    if (desktop->x11)
        list_monitors(desktop->x11, &displays);
    else
        while (displays.count < MAX_DISPLAYS && SDL_GetDisplayBounds((int)displays.count, &bounds) == 0)
            displays.items[displays.count++] = display_at(bounds, "");
    return displays;
}

int desktop_sdl_index(const struct display *display)
{
    SDL_Rect bounds;
    for (int i = 0; SDL_GetDisplayBounds(i, &bounds) == 0; i++)
        if (bounds.x == display->x && bounds.y == display->y)
            return i;
    return -1;
}

static SDL_Point middle_of(const struct desktop *desktop, SDL_Window *window)
{
    SDL_Rect box = {0};
    SDL_SysWMinfo system = {.version = {SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_PATCHLEVEL}};
    if (desktop->x11 && SDL_GetWindowWMInfo(window, &system)) {
        SDL_GetWindowSize(window, &box.w, &box.h);
        XTranslateCoordinates(desktop->x11, system.info.x11.window, DefaultRootWindow(desktop->x11), 0, 0,
                              &box.x, &box.y, &(Window){0});
    } else {
        SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &box);
    }
    return (SDL_Point){box.x + box.w / 2, box.y + box.h / 2};
}

const struct display *desktop_locate(const struct desktop *desktop, const struct displays *displays,
                                     SDL_Window *window)
{
    SDL_Point middle = middle_of(desktop, window);
    for (const struct display *d = displays->items; d < displays->items + displays->count; d++)
        if (SDL_PointInRect(&middle, &(SDL_Rect){d->x, d->y, d->width, d->height}))
            return d;
    return NULL;
}
