#include "proto/base/memory.h"
#include "proto/os/log.h"
#include "render/cpu/canvas.h"
#include "render/cpu/mesh.h"

struct upload {
    uint64_t id;
    SDL_Texture *texture;
    bool was_used; /* in the picture being drawn */
};

struct gpu_canvas {
    struct canvas canvas;
    SDL_Renderer *renderer;
    struct mounting mounting;
    SDL_Texture *masks, *sheet, *picture; /* the picture has a texture only while it is warped */
    float opacity;
    struct upload *uploads;
    size_t upload_count, upload_capacity;
    struct mesh mesh;
    struct throttle complaints;
};

static SDL_Texture *upload_bitmap(struct gpu_canvas *gpu, const struct bitmap *bitmap)
{
    SDL_Texture *texture = SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             bitmap->width, bitmap->height);
    if (!texture) {
        log_throttled(&gpu->complaints, LOG_LEVEL_ERROR, "cannot give the GPU an image: %s", SDL_GetError());
        return NULL;
    }
    SDL_UpdateTexture(texture, NULL, bitmap->pixels, 4 * bitmap->width);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

static SDL_Texture *uploaded(struct gpu_canvas *gpu, const struct texture *texture)
{
    size_t i = 0;
    while (i < gpu->upload_count && gpu->uploads[i].id != texture->id)
        i++;
    if (i == gpu->upload_count) {
        gpu->uploads =
            memory_reserve(gpu->uploads, &gpu->upload_capacity, ++gpu->upload_count, sizeof *gpu->uploads);
        gpu->uploads[i] = (struct upload){.id = texture->id, .texture = upload_bitmap(gpu, &texture->bitmap)};
    }
    gpu->uploads[i].was_used = true;
    return gpu->uploads[i].texture;
}

static void destroy_texture(SDL_Texture **texture)
{
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture = NULL;
}

static void drop_unused_uploads(struct gpu_canvas *gpu)
{
    for (size_t i = gpu->upload_count; i-- > 0;) {
        if (!gpu->uploads[i].was_used) {
            destroy_texture(&gpu->uploads[i].texture);
            gpu->uploads[i] = gpu->uploads[--gpu->upload_count];
        }
    }
    for (size_t i = 0; i < gpu->upload_count; i++)
        gpu->uploads[i].was_used = false;
}

static void fill(struct gpu_canvas *gpu, struct color color)
{
    SDL_SetRenderDrawBlendMode(gpu->renderer, SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(gpu->renderer, (Uint8)color_byte(color.r), (Uint8)color_byte(color.g),
                           (Uint8)color_byte(color.b), SDL_ALPHA_OPAQUE);
    SDL_RenderFillRect(gpu->renderer, NULL);
}

static SDL_Texture *create_target(const struct gpu_canvas *gpu)
{
    SDL_Texture *texture = SDL_CreateTexture(gpu->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_TARGET, gpu->canvas.width, gpu->canvas.height);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

static void begin(struct canvas *canvas, struct mounting mounting)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    bool is_resized = mounting.width != canvas->width || mounting.height != canvas->height;
    if (is_resized)
        destroy_texture(&gpu->sheet);
    if (is_resized || !mounting.is_warped)
        destroy_texture(&gpu->picture);
    if (!gpu->masks) {
        struct bitmap masks = mesh_paint_masks();
        gpu->masks = upload_bitmap(gpu, &masks);
        bitmap_free(&masks);
    }
    canvas->width = mounting.width;
    canvas->height = mounting.height;
    gpu->mounting = mounting;
    SDL_SetRenderDrawColor(gpu->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(gpu->renderer);
    SDL_RenderSetViewport(gpu->renderer, &mounting.place);
    if (!mounting.is_warped)
        return;
    if (!gpu->picture)
        gpu->picture = create_target(gpu);
    SDL_SetRenderTarget(gpu->renderer, gpu->picture);
    SDL_RenderClear(gpu->renderer);
}

static void open_sheet(struct canvas *canvas, struct color background, float opacity)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    gpu->opacity = opacity;
    if (opacity < 1 && !gpu->sheet)
        gpu->sheet = create_target(gpu);
    if (opacity < 1)
        SDL_SetRenderTarget(gpu->renderer, gpu->sheet);
    fill(gpu, background);
}

static void close_sheet(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    if (SDL_GetRenderTarget(gpu->renderer) == gpu->picture)
        return;
    SDL_SetRenderTarget(gpu->renderer, gpu->picture);
    SDL_SetTextureBlendMode(gpu->sheet, SDL_BLENDMODE_BLEND);
    SDL_SetTextureAlphaMod(gpu->sheet, (Uint8)color_byte(gpu->opacity));
    SDL_RenderCopy(gpu->renderer, gpu->sheet, NULL, NULL);
}

static void draw_mesh(struct gpu_canvas *gpu, SDL_Texture *texture, enum blend blend)
{
    SDL_BlendMode mode = blend == BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    if (texture)
        SDL_SetTextureBlendMode(texture, mode);
    else
        SDL_SetRenderDrawBlendMode(gpu->renderer, mode);
    struct mesh *mesh = &gpu->mesh;
    SDL_RenderGeometry(gpu->renderer, texture, mesh->vertices, (int)mesh->vertex_count, mesh->indices,
                       (int)mesh->index_count);
    mesh->vertex_count = mesh->index_count = 0;
}

static void quads(struct canvas *canvas, struct paint paint, const struct quad *items, size_t count)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    for (size_t i = 0; i < count; i++)
        mesh_add_quad(&gpu->mesh, paint.mask, &items[i]);
    if (paint.texture)
        draw_mesh(gpu, uploaded(gpu, paint.texture), paint.blend);
    else
        draw_mesh(gpu, paint.mask == MASK_SQUARE ? NULL : gpu->masks, paint.blend);
}

static void triangles(struct canvas *canvas, enum blend blend, const struct vertex *vertices, size_t count)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    for (size_t i = 0; i + 2 < count; i += 3)
        mesh_add_triangle(&gpu->mesh, &vertices[i]);
    draw_mesh(gpu, NULL, blend);
}

static void end(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    if (!gpu->picture)
        return;
    SDL_SetRenderTarget(gpu->renderer, NULL);
    mesh_add_warp(&gpu->mesh, &gpu->mounting.to_place, (vec2){(float)canvas->width, (float)canvas->height});
    draw_mesh(gpu, gpu->picture, BLEND_NORMAL);
}

static struct bitmap capture(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    struct bitmap bitmap = bitmap_make(gpu->mounting.place.w, gpu->mounting.place.h);
    SDL_RenderReadPixels(gpu->renderer, &gpu->mounting.place, SDL_PIXELFORMAT_RGBA32, bitmap.pixels,
                         4 * bitmap.width);
    for (size_t alpha = 3; alpha < bitmap_size(&bitmap); alpha += 4)
        bitmap.pixels[alpha] = SDL_ALPHA_OPAQUE;
    return bitmap;
}

static void present(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    SDL_RenderPresent(gpu->renderer);
    drop_unused_uploads(gpu);
}

static void reset(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    while (gpu->upload_count > 0)
        destroy_texture(&gpu->uploads[--gpu->upload_count].texture);
    destroy_texture(&gpu->masks);
    destroy_texture(&gpu->picture);
    destroy_texture(&gpu->sheet);
}

static void destroy(struct canvas *canvas)
{
    struct gpu_canvas *gpu = (struct gpu_canvas *)canvas;
    reset(canvas);
    SDL_DestroyRenderer(gpu->renderer);
    mesh_free(&gpu->mesh);
    free(gpu->uploads);
    free(gpu);
}

struct canvas *canvas_create_on_sdl(SDL_Renderer *renderer)
{
    struct gpu_canvas *gpu = memory_zeroed(1, sizeof *gpu);
    gpu->canvas = (struct canvas){.name = "gpu",
                                  .begin = begin,
                                  .open_sheet = open_sheet,
                                  .close_sheet = close_sheet,
                                  .quads = quads,
                                  .triangles = triangles,
                                  .end = end,
                                  .capture = capture,
                                  .present = present,
                                  .reset = reset,
                                  .destroy = destroy};
    gpu->renderer = renderer;
    return &gpu->canvas;
}
