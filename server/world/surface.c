#include "server/world/surface.h"

static struct lattice lattice_for(struct rect region, int cells)
{
    float side_px = sqrtf(region.width * region.height / (float)cells);
    float width = clamp(roundf(region.width / side_px / SIMD_MAX_LANES) * SIMD_MAX_LANES, SIMD_MAX_LANES,
                        MAX_FIELD_SIDE);
    return lattice_of((int)width,
                      (int)clamp(roundf(width * region.height / region.width), 4, MAX_FIELD_SIDE));
}

bool surface_finish(struct show_layer *layer, const struct show *show, int cells, struct error *error)
{
    struct lattice lattice = lattice_for(show_layer_region(layer, show), cells);
    return show_layer_finish(layer, show, lattice.width * lattice.height, error);
}

struct surface surface_make(struct layer *layer, int cells)
{
    struct rect region = layer->settings->region;
    struct lattice lattice = lattice_for(region, cells);
    layer->make = hash_u64((uint64_t)lattice.width, (uint64_t)lattice.height << 32);
    return (struct surface){
        region,
        lattice,
        {region.width / (float)(lattice.width - 1), region.height / (float)(lattice.height - 1)},
        layer_array(layer, layer->settings->object_count, float)};
}

struct batch surface_batch(const struct surface *surface, struct palette ramp, struct relief relief)
{
    struct lattice lattice = surface->lattice;
    return (struct batch){{SHAPE_FIELD, .run = (uint32_t)lattice.width, .picture = surface->region,
                           .ramp = ramp,
                           .relief = {relief.base, relief.gain / SURFACE_SCALE, relief.sheen / SURFACE_SCALE,
                                      relief.shading / SURFACE_SCALE, relief.bend_px / SURFACE_SCALE}},
                          {(uint32_t)(lattice.width * lattice.height), .value = surface->values}};
}

struct patch surface_patch(const struct surface *surface, vec2 at_px, float radius_px)
{
    vec2 centre = {(at_px.x - surface->region.x) / surface->cell_px.x,
                   (at_px.y - surface->region.y) / surface->cell_px.y};
    vec2 radius = {greater(radius_px / surface->cell_px.x, 1), greater(radius_px / surface->cell_px.y, 1)};
    vec2 last = {(float)surface->lattice.width - 1, (float)surface->lattice.height - 1};
    int left = (int)clamp(centre.x - radius.x, 0, last.x);
    return (struct patch){.stride = surface->lattice.stride,
                          centre,
                          {1 / radius.x, 1 / radius.y},
                          .x = left - 1,
                          .y = (int)clamp(centre.y - radius.y, 0, last.y),
                          left,
                          .right = (int)clamp(centre.x + radius.x, 0, last.x),
                          .bottom = (int)clamp(centre.y + radius.y, 0, last.y)};
}

/* Without its border, which every step fills anew. */
void surface_archive(const struct surface *surface, float *plane, struct archive *archive)
{
    for (int y = 0; y < surface->lattice.height; y++)
        archive_values(archive, "row", AS_FLOAT, plane + y * surface->lattice.stride,
                       (size_t)surface->lattice.width * sizeof *plane);
}

uint64_t surface_hash(const struct surface *surface, const float *plane, uint64_t hash)
{
    for (int y = 0; y < surface->lattice.height; y++)
        hash = hash_bytes(hash, plane + y * surface->lattice.stride,
                          (size_t)surface->lattice.width * sizeof *plane);
    return hash;
}
