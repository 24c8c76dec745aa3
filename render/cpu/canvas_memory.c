#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/simd_choice.h"
#include "render/cpu/canvas.h"
#include "render/cpu/raster.h"

struct cpu_canvas {
    struct canvas canvas;
    const struct rasteriser *rasteriser;
    SDL_Window *window;
    struct mounting mounting;
    struct raster picture, sheet, warped;
    struct raster *target;
    bool is_blank; /* the picture counts as black, but has not been cleared */
    float opacity;
};

static void resize(struct raster *raster, int width, int height)
{
    if (raster->pixels && raster->width == width && raster->height == height)
        return;
    free(raster->pixels);
    *raster = (struct raster){.width = width, .height = height, .stride = width + SIMD_MAX_LANES};
    raster->pixels = memory_zeroed((size_t)raster->stride * (size_t)height, sizeof *raster->pixels);
    /* Steps of the golden ratio spread evenly. The margins keep a whole value whole. */
    for (size_t i = 0; i < COUNT_OF(raster->dither); i++)
        raster->dither[i] = 0.02f + 0.96f * hash_to_unit(i % RASTER_DITHER_PERIOD * 0x9e3779b97f4a7c15);
}

static void fill(const struct raster *raster, struct color color)
{
    uint32_t pixel = color_pack(color) >> 8;
    size_t count = (size_t)raster->stride * (size_t)raster->height;
    for (size_t i = 0; i < count; i++)
        raster->pixels[i] = pixel;
}

/* Clearing is put off, because an opaque sheet usually makes it needless. */
static struct cpu_canvas *cleared(struct canvas *canvas)
{
    struct cpu_canvas *cpu = (struct cpu_canvas *)canvas;
    if (cpu->is_blank)
        fill(&cpu->picture, COLOR_BLACK);
    cpu->is_blank = false;
    return cpu;
}

static void begin(struct canvas *canvas, struct mounting mounting)
{
    struct cpu_canvas *cpu = (struct cpu_canvas *)canvas;
    canvas->width = mounting.width;
    canvas->height = mounting.height;
    resize(&cpu->picture, mounting.width, mounting.height);
    cpu->mounting = mounting;
    cpu->target = &cpu->picture;
    cpu->is_blank = true;
}

static void open_sheet(struct canvas *canvas, struct color background, float opacity)
{
    struct cpu_canvas *cpu = (struct cpu_canvas *)canvas;
    if (opacity < 1) {
        cleared(canvas);
        resize(&cpu->sheet, canvas->width, canvas->height);
        cpu->target = &cpu->sheet;
    }
    fill(cpu->target, background);
    cpu->is_blank = false;
    cpu->opacity = opacity;
}

static void close_sheet(struct canvas *canvas)
{
    struct cpu_canvas *cpu = (struct cpu_canvas *)canvas;
    if (cpu->target == &cpu->sheet)
        cpu->rasteriser->mix(&cpu->picture, &cpu->sheet, cpu->opacity);
    cpu->target = &cpu->picture;
}

static void quads(struct canvas *canvas, struct paint paint, const struct quad *items, size_t count)
{
    struct cpu_canvas *cpu = cleared(canvas);
    cpu->rasteriser->quads(cpu->target, paint, items, count);
}

static void triangles(struct canvas *canvas, enum blend blend, const struct vertex *vertices, size_t count)
{
    struct cpu_canvas *cpu = cleared(canvas);
    cpu->rasteriser->triangles(cpu->target, blend, vertices, count);
}

static void end(struct canvas *canvas)
{
    struct cpu_canvas *cpu = cleared(canvas);
    if (!cpu->mounting.is_warped)
        return;
    resize(&cpu->warped, cpu->mounting.place.w, cpu->mounting.place.h);
    cpu->rasteriser->warp(&cpu->warped, &cpu->picture, &cpu->mounting.from_place);
}

static const struct raster *finished(struct canvas *canvas)
{
    const struct cpu_canvas *cpu = cleared(canvas);
    return cpu->mounting.is_warped ? &cpu->warped : &cpu->picture;
}

static struct bitmap capture(struct canvas *canvas)
{
    const struct raster *picture = finished(canvas);
    struct bitmap bitmap = bitmap_make(picture->width, picture->height);
    for (int y = 0; y < picture->height; y++)
        for (int x = 0; x < picture->width; x++)
            store_u32(bitmap_pixel(&bitmap, x, y),
                      picture->pixels[(ptrdiff_t)y * picture->stride + x] << 8 | 0xff);
    return bitmap;
}

static void present(struct canvas *canvas)
{
    struct cpu_canvas *cpu = cleared(canvas);
    SDL_Surface *screen = cpu->window ? SDL_GetWindowSurface(cpu->window) : NULL;
    if (!screen)
        return;
    SDL_Rect place = cpu->mounting.place;
    const SDL_Rect bars[] = {{0, 0, screen->w, place.y},
                             {0, place.y + place.h, screen->w, screen->h},
                             {0, 0, place.x, screen->h},
                             {place.x + place.w, 0, screen->w, screen->h}};
    SDL_FillRects(screen, bars, COUNT_OF(bars), SDL_MapRGB(screen->format, 0, 0, 0));
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormatFrom(
        finished(canvas)->pixels, place.w, place.h, 32, 4 * finished(canvas)->stride, SDL_PIXELFORMAT_RGB888);
    SDL_BlitSurface(picture, NULL, screen, &place);
    SDL_FreeSurface(picture);
    SDL_UpdateWindowSurface(cpu->window);
}

static void destroy(struct canvas *canvas)
{
    struct cpu_canvas *cpu = (struct cpu_canvas *)canvas;
    free(cpu->picture.pixels);
    free(cpu->sheet.pixels);
    free(cpu->warped.pixels);
    free(cpu);
}

struct canvas *canvas_create_in_memory(SDL_Window *window)
{
    const struct rasteriser *const rasterisers[SIMD_COUNT] = {SIMD_TABLES(RASTERISER)};
    struct cpu_canvas *cpu = memory_zeroed(1, sizeof *cpu);
    cpu->canvas = (struct canvas){.name = "cpu",
                                  .begin = begin,
                                  .open_sheet = open_sheet,
                                  .close_sheet = close_sheet,
                                  .quads = quads,
                                  .triangles = triangles,
                                  .end = end,
                                  .capture = capture,
                                  .present = present,
                                  .destroy = destroy};
    cpu->rasteriser = rasterisers[simd_choose()];
    cpu->window = window;
    return &cpu->canvas;
}
