#include "render/cpu/mesh.h"

#include "proto/base/memory.h"

/* SDL has no mipmaps, so there is a mask of each size: the one of side n has its corner at (n, 0) for a disc,
 * and at (n, MAX_MASK_SIDE) for a glow. */
enum { MIN_MASK_SIDE = 4, MAX_MASK_SIDE = 512, ATLAS_SIDE = 2 * MAX_MASK_SIDE, WARP_CELLS = 48 };

/* Squares smaller than this are too small for their edges to be seen, and too many to feather. */
static const float MIN_FEATHERED_HALF_PX = 2.5f;

static float mask_radius(int side)
{
    return (float)side / 2 - 1;
}

struct bitmap mesh_paint_masks(void)
{
    struct bitmap atlas = bitmap_make(ATLAS_SIDE, ATLAS_SIDE);
    for (int side = MIN_MASK_SIDE; side <= MAX_MASK_SIDE; side *= 2) {
        float centre = (float)side / 2 - 0.5f;
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                float r = vec2_length((vec2){(float)x - centre, (float)y - centre}) / mask_radius(side);
                float rest = greater(1 - r * r, 0);
                bitmap_set(&atlas, side + x, y, color_fade(COLOR_WHITE, (1 - r) * mask_radius(side) + 0.5f));
                bitmap_set(&atlas, side + x, MAX_MASK_SIDE + y, color_fade(COLOR_WHITE, GLOW_PROFILE(rest)));
            }
        }
    }
    return atlas;
}

/* Makes room, adds the indices, and returns the vertices to fill. */
static SDL_Vertex *extend(struct mesh *mesh, size_t vertex_count, const uint8_t *indices, size_t index_count)
{
    if (mesh->index_count + index_count > mesh->index_capacity)
        mesh->indices = memory_reserve(mesh->indices, &mesh->index_capacity, mesh->index_count + index_count,
                                       sizeof(int));
    if (mesh->vertex_count + vertex_count > mesh->vertex_capacity)
        mesh->vertices = memory_reserve(mesh->vertices, &mesh->vertex_capacity,
                                        mesh->vertex_count + vertex_count, sizeof(SDL_Vertex));
    for (size_t i = 0; i < index_count; i++)
        mesh->indices[mesh->index_count++] = (int)mesh->vertex_count + indices[i];
    mesh->vertex_count += vertex_count;
    return mesh->vertices + mesh->vertex_count - vertex_count;
}

static SDL_Color to_bytes(struct color c)
{
    return (SDL_Color){(Uint8)color_byte(c.r), (Uint8)color_byte(c.g), (Uint8)color_byte(c.b),
                       (Uint8)color_byte(c.a)};
}

/* The four corners of the quad, grown by a factor each way. */
static void put_corners(SDL_Vertex *out, const struct quad *quad, vec2 growth, struct rect uv,
                        SDL_Color color)
{
    static const vec2 corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vec2 at = vec2_add_scaled(quad->centre, quad->right, corners[i].x * growth.x);
        at = vec2_add_scaled(at, quad->down, corners[i].y * growth.y);
        vec2 texel = rect_at(uv, (corners[i].x + 1) / 2, (corners[i].y + 1) / 2);
        out[i] = (SDL_Vertex){{at.x, at.y}, color, {clamp(texel.x, 0, 1), clamp(texel.y, 0, 1)}};
    }
}

static struct rect rect_grown(struct rect r, vec2 growth)
{
    return rect_around(rect_centre(r), (vec2){r.width * growth.x, r.height * growth.y});
}

void mesh_add_quad(struct mesh *mesh, enum mask mask, const struct quad *quad)
{
    /* The inner square, then the ring between it and the outer one. */
    static const uint8_t indices[] = {0, 1, 2, 0, 2, 3, 0, 4, 5, 0, 5, 1, 1, 5, 6,
                                      1, 6, 2, 2, 6, 7, 2, 7, 3, 3, 7, 4, 3, 4, 0};
    vec2 half_px = {vec2_length(quad->right), vec2_length(quad->down)};
    SDL_Color color = to_bytes(quad->color);
    if (mask != MASK_SQUARE) {
        int side = MIN_MASK_SIDE;
        while (side < MAX_MASK_SIDE &&
               1.4f * mask_radius(side) < lesser(half_px.x, half_px.y) * (mask == MASK_GLOW ? 2.0f : 1.0f))
            side *= 2;
        float share = (float)side / ATLAS_SIDE;
        float growth = (float)side / 2 / mask_radius(side);
        struct rect uv = {share, mask == MASK_GLOW ? 0.5f : 0, share, share};
        put_corners(extend(mesh, 4, indices, 6), quad, (vec2){growth, growth}, uv, color);
    } else if (greater(half_px.x, half_px.y) < MIN_FEATHERED_HALF_PX ||
               lesser(half_px.x, half_px.y) < 0.01f) {
        put_corners(extend(mesh, 4, indices, 6), quad, (vec2){1, 1}, quad->uv, color);
    } else {
        vec2 inner = {greater(1 - 0.5f / half_px.x, 0), greater(1 - 0.5f / half_px.y, 0)};
        vec2 outer = {1 + 0.5f / half_px.x, 1 + 0.5f / half_px.y};
        SDL_Vertex *out = extend(mesh, 8, indices, COUNT_OF(indices));
        color.a = (Uint8)color_byte(quad->color.a * lesser(2 * lesser(half_px.x, half_px.y), 1));
        put_corners(out, quad, inner, rect_grown(quad->uv, inner), color);
        color.a = 0;
        put_corners(out + 4, quad, outer, rect_grown(quad->uv, outer), color);
    }
}

void mesh_add_triangle(struct mesh *mesh, const struct vertex corners[3])
{
    SDL_Vertex *out = extend(mesh, 3, (const uint8_t[]){0, 1, 2}, 3);
    for (int i = 0; i < 3; i++)
        out[i] = (SDL_Vertex){{corners[i].at.x, corners[i].at.y}, to_bytes(corners[i].color), {0, 0}};
}

/* SDL maps a triangle's texture without perspective, so the triangles are made too small for that to show. */
void mesh_add_warp(struct mesh *mesh, const struct homography *warp, vec2 size)
{
    for (int cell = 0; cell < WARP_CELLS * WARP_CELLS; cell++) {
        SDL_Vertex *out = extend(mesh, 4, (const uint8_t[]){0, 1, 3, 0, 3, 2}, 6);
        for (int corner = 0; corner < 4; corner++) {
            int column = cell % WARP_CELLS + corner % 2;
            int row = cell / WARP_CELLS + corner / 2;
            SDL_FPoint share = {(float)column / WARP_CELLS, (float)row / WARP_CELLS};
            struct point2 at;
            homography_apply(warp, (struct point2){(double)(share.x * size.x), (double)(share.y * size.y)},
                             &at);
            out[corner] = (SDL_Vertex){{(float)at.x, (float)at.y}, to_bytes(COLOR_WHITE), share};
        }
    }
}

void mesh_free(struct mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    *mesh = (struct mesh){0};
}
