/* Quads as the triangles that a GPU draws, with soft edges that need no multisampling. */
#pragma once

#include "render/cpu/shapes.h"

#include <SDL.h>

/* A zeroed mesh is empty. It keeps its memory between uses. */
struct mesh {
    SDL_Vertex *vertices;
    int *indices;
    size_t vertex_count, vertex_capacity;
    size_t index_count, index_capacity;
};

/* Discs of every size and the glow, white, in one texture so that a batch is one draw call. */
struct bitmap mesh_paint_masks(void);

/* Discs and glows need the texture of masks. */
void mesh_add_quad(struct mesh *mesh, enum mask mask, const struct quad *quad);
void mesh_add_triangle(struct mesh *mesh, const struct vertex corners[3]);
/* A whole texture of this size, in perspective. */
void mesh_add_warp(struct mesh *mesh, const struct homography *warp, vec2 size);
void mesh_free(struct mesh *mesh);
