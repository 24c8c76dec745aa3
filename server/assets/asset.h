/* The images and texts that a show names. An asset is a file's bytes, known by their hash. It is checked
 * once, never changes, and lasts for as long as any set holds it, on whichever thread. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/bytes.h"
#include "proto/base/error.h"
#include "proto/stream/frame.h"

#include <stdatomic.h>

struct asset {
    struct image image;
    struct bitmap preview; /* upright, and reduced if large: for proportions, and for placing objects on it */
    char *path;            /* as the show has it */
    atomic_int holders;
};

/* Appends the file that a show calls `path`. This is the show's only way to the disk. */
typedef bool asset_loader(void *context, const char *path, struct buffer *out, struct error *error);

/* A set of assets. A zeroed one is empty. The first three fields are optional, and used while it is filled.
 */
struct assets {
    asset_loader *load;
    void *context;
    const struct assets *inherited; /* these are not decoded again; without `load`, there are no others */
    struct asset **items;
    size_t count, capacity;
    struct assets *prepared; /* made from those whenever the show is read, and so never stored */
};

enum { MAX_TEXT_ASSET_BYTES = 1 << 20 };

uint64_t asset_id_of(const void *data, size_t size);

/* Each returns the asset, which the set then holds, or NULL. */
const struct asset *assets_get(struct assets *assets, const char *path, struct error *error);
/* Takes over the file. */
const struct asset *assets_add(struct assets *assets, const char *path, struct buffer file,
                               struct error *error);
/* `from` may be NULL. */
const struct asset *assets_borrow(struct assets *assets, const struct assets *from, const char *path,
                                  uint64_t id);

/* Takes over the bytes. If the inherited set has the same, the result is that one's, at the same address. */
const struct image *assets_keep_prepared(struct assets *assets, enum image_encoding encoding,
                                         struct buffer bytes);

/* Plain grey, in place of one that is lost. */
void assets_add_blank(struct assets *assets, const char *path, uint64_t id);
/* Holds all of another set as well. */
void assets_share(struct assets *assets, const struct assets *from);
bool assets_are_same(const struct assets *a, const struct assets *b);
/* Leaves it empty. */
void assets_free(struct assets *assets);

/* A sliver of an image, scaled by its short side, could be longer than the frame stream allows. */
static inline vec2 asset_limit_size(vec2 size_px)
{
    return (vec2){lesser(size_px.x, 1e6f), lesser(size_px.y, 1e6f)};
}
