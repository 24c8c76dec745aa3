/* The images that a show names. Each is read and checked once, and travels to renderers as the file's bytes.
 */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/bytes.h"
#include "proto/base/error.h"
#include "proto/stream/frame.h"

struct asset {
    struct image image;
    struct bitmap preview; /* upright, and reduced if large: for proportions, and for placing objects on it */
    char *path;
    int holders;
};

/* Appends the file that a show calls `path`. This is the show's only way to the disk. */
typedef bool asset_loader(void *context, const char *path, struct buffer *out, struct error *error);

/* Set the first three fields and zero the rest. An asset lasts for as long as any show holds it. */
struct assets {
    asset_loader *load;
    void *context;
    const struct assets
        *inherited; /* optional: taken from here, rather than loaded, while the show is read */
    struct asset **items;
    size_t count, capacity;
};

const struct asset *assets_get(struct assets *assets, const char *path, struct error *error);
void assets_free(struct assets *assets);

/* A sliver of an image, scaled by its short side, could be longer than the frame stream allows. */
static inline vec2 asset_limit_size(vec2 size_px)
{
    return (vec2){lesser(size_px.x, 1e6f), lesser(size_px.y, 1e6f)};
}

static inline vec2 asset_proportions(const struct asset *asset)
{
    const struct image *image = &asset->image;
    vec2 stored = {(float)image->width, (float)image->height};
    return image->orientation >= 5 ? (vec2){stored.y, stored.x} : stored;
}
