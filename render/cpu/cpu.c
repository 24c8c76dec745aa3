#include "render/cpu/cpu.h"

#include "proto/base/bytes.h"
#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/simd_choice.h"
#include "render/cpu/painter.h"

struct cpu {
    struct backend backend;
    const struct rasteriser *rasteriser;
    SDL_Window *window;
    struct mounting mounting;
    struct raster picture, sheet, warped;
    struct raster *target;
    bool is_blank; /* the picture counts as black, but has not been cleared */
    struct rect sheet_area;
    float opacity;
    struct veil veil;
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
static struct cpu *cleared(struct backend *backend)
{
    struct cpu *cpu = (struct cpu *)backend;
    if (cpu->is_blank)
        fill(&cpu->picture, COLOR_BLACK);
    cpu->is_blank = false;
    return cpu;
}

static void begin(struct backend *backend, struct mounting mounting)
{
    struct cpu *cpu = (struct cpu *)backend;
    resize(&cpu->picture, mounting.width, mounting.height);
    cpu->mounting = mounting;
    cpu->target = &cpu->picture;
    cpu->is_blank = true;
}

static void open_sheet(struct backend *backend, struct color background, float opacity, struct rect area)
{
    struct cpu *cpu = (struct cpu *)backend;
    cpu->sheet_area = area;
    if (opacity < 1 || (int)area.width > cpu->picture.width || (int)area.height > cpu->picture.height) {
        cleared(backend);
        resize(&cpu->sheet, (int)area.width, (int)area.height);
        cpu->target = &cpu->sheet;
    }
    fill(cpu->target, background);
    cpu->is_blank = false;
    cpu->opacity = opacity;
}

static void close_sheet(struct backend *backend)
{
    struct cpu *cpu = (struct cpu *)backend;
    if (cpu->target == &cpu->sheet) {
        struct raster seen = cpu->sheet;
        seen.pixels -= (ptrdiff_t)cpu->sheet_area.y * seen.stride + (ptrdiff_t)cpu->sheet_area.x;
        cpu->rasteriser->mix(&cpu->picture, &seen, cpu->opacity);
    }
    cpu->target = &cpu->picture;
}

struct canvas cpu_backend_canvas(struct backend *backend)
{
    const struct cpu *cpu = cleared(backend);
    return (struct canvas){cpu->rasteriser, cpu->target};
}

static void draw(struct backend *backend, const struct drawing *drawing)
{
    paint_batch(cpu_backend_canvas(backend), drawing);
}

static void shade(struct backend *backend, const struct lens *lens, const struct screen *screen,
                  struct texture_chain *mask)
{
    struct veil *veil = &((struct cpu *)backend)->veil;
    veil_follow(veil, lens, screen, mask);
    paint_veil(cpu_backend_canvas(backend), veil);
}

static void end(struct backend *backend)
{
    struct cpu *cpu = cleared(backend);
    if (!cpu->mounting.is_warped)
        return;
    resize(&cpu->warped, cpu->mounting.place.w, cpu->mounting.place.h);
    cpu->rasteriser->warp(&cpu->warped, &cpu->picture, &cpu->mounting.from_place);
}

static const struct raster *finished(struct backend *backend)
{
    const struct cpu *cpu = cleared(backend);
    return cpu->mounting.is_warped ? &cpu->warped : &cpu->picture;
}

static struct bitmap capture(struct backend *backend, int step)
{
    const struct raster *picture = finished(backend);
    struct bitmap bitmap =
        bitmap_make((picture->width + step - 1) / step, (picture->height + step - 1) / step);
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            store_u32(bitmap_pixel(&bitmap, x, y),
                      picture->pixels[((ptrdiff_t)y * picture->stride + x) * step] << 8 | 0xff);
    return bitmap;
}

static void present(struct backend *backend)
{
    struct cpu *cpu = cleared(backend);
    SDL_Surface *screen = cpu->window ? SDL_GetWindowSurface(cpu->window) : NULL;
    if (!screen)
        return;
    SDL_Rect place = cpu->mounting.place;
    const SDL_Rect bars[] = {{0, 0, screen->w, place.y},
                             {0, place.y + place.h, screen->w, screen->h},
                             {0, 0, place.x, screen->h},
                             {place.x + place.w, 0, screen->w, screen->h}};
    SDL_FillRects(screen, bars, COUNT_OF(bars), SDL_MapRGB(screen->format, 0, 0, 0));
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormatFrom(finished(backend)->pixels, place.w, place.h, 32,
                                           4 * finished(backend)->stride, SDL_PIXELFORMAT_RGB888);
    SDL_BlitSurface(picture, NULL, screen, &place);
    SDL_FreeSurface(picture);
    SDL_UpdateWindowSurface(cpu->window);
}

static void destroy(struct backend *backend)
{
    struct cpu *cpu = (struct cpu *)backend;
    free(cpu->picture.pixels);
    free(cpu->sheet.pixels);
    free(cpu->warped.pixels);
    veil_free(&cpu->veil);
    free(cpu);
}

struct backend *cpu_backend_create(SDL_Window *window)
{
    const struct rasteriser *const rasterisers[SIMD_COUNT] = {SIMD_TABLES(RASTERISER)};
    struct cpu *cpu = memory_zeroed(1, sizeof *cpu);
    cpu->backend = (struct backend){"cpu", .begin = begin, open_sheet, close_sheet, draw, shade,
                                    end,   present,        capture,    destroy};
    cpu->rasteriser = rasterisers[simd_choose()];
    cpu->window = window;
    return &cpu->backend;
}
