/* The pictures, films and other files that a show names. An asset is bytes that are ready for use, known by
 * their hash. It is checked once, never changes, and lasts for as long as any set holds it, on whichever
 * thread. */
#pragma once

#include "proto/base/bitmap.h"
#include "proto/base/bytes.h"
#include "proto/base/error.h"
#include "proto/base/memory.h"
#include "proto/stream/frame.h"

#include <stdatomic.h>

/* An asset's name is its path as the show has it, unless it starts with one of these, which XML cannot hold.
 */
enum {
    ASSET_WORDING = 1, /* words to be set in type: see wording.h */
    ASSET_MEMBER = 2,  /* before the path of a file that a folder or a pattern has led to */
};

struct asset {
    struct image image;
    struct bitmap preview; /* upright, and reduced if large: for placing objects on it, and for the console */
    char *name;
    struct error caveat;    /* optional: a sentence on what is missing from it */
    _Atomic uint64_t stamp; /* optional: of the file that it was made from */
    atomic_int holders;
};

enum asset_use { USE_AS_IT_IS, USE_AS_PICTURE /* or as a film, or a list of pictures */ };

struct assets;

/* Adds the asset of that name to the set, and returns it or NULL. This is the show's only way to the disk. */
typedef const struct asset *asset_loader(void *context, struct assets *assets, const char *name,
                                         enum asset_use use, struct error *error);

/* A set of assets. A zeroed one is empty. The first three fields are optional, and used while it is filled.
 */
struct assets {
    asset_loader *load;
    void *context;
    const struct assets *inherited; /* these are not made again; without `load`, there are no others */
    struct asset **items;
    size_t count, capacity;
    struct assets *prepared; /* made from those whenever the show is read, and so never stored */
    bool lacks_wording;      /* some was asked for, and there was no `load` to set it */
};

enum { MAX_MEMBERS = 1000 };

/* In the server, every image that is not plain pixels is an asset's. */
static inline const struct asset *asset_of(const struct image *image)
{
    return (const struct asset *)image;
}

uint64_t asset_id_of(const void *data, size_t size);
bool asset_name_is_picture(const char *name);
/* A sound is a film without a picture. */
bool asset_name_is_film(const char *name);
/* Its name, as a person would know it. */
const char *asset_label(const char *name);

/* Each returns the asset, which the set then holds, or NULL. */
const struct asset *assets_get(struct assets *assets, const char *name, enum asset_use use,
                               struct error *error);
/* If it succeeds, it takes over the bytes and leaves their buffer empty. */
const struct asset *assets_add(struct assets *assets, const char *name, struct buffer *bytes,
                               struct error *error);
/* Takes over the film's descriptor. */
const struct asset *assets_add_film(struct assets *assets, const char *name, uint64_t id, int file,
                                    size_t size);
/* `from` may be NULL. An id of 0 stands for any. */
const struct asset *assets_borrow(struct assets *assets, const struct assets *from, const char *name,
                                  uint64_t id);
/* The same, without holding it. */
const struct asset *assets_find(const struct assets *assets, const char *name, uint64_t id);

/* Takes over the bytes. If the inherited set has the same, the result is that one's, at the same address. */
const struct image *assets_keep_prepared(struct assets *assets, enum image_encoding encoding,
                                         struct buffer bytes);

/* Plain grey, or silence, in place of one that is lost. */
void assets_add_blank(struct assets *assets, const char *name, uint64_t id);
/* Holds all of another set as well. */
void assets_share(struct assets *assets, const struct assets *from);
bool assets_are_same(const struct assets *a, const struct assets *b);
/* Whether that one has a caveat, and none before it has the same. */
bool assets_has_new_caveat(const struct assets *assets, size_t index);
/* Leaves it empty. */
void assets_free(struct assets *assets);

/* A folder or a pattern is an asset too: a list of its pictures, in order. Write its head, and then each. */
void asset_list_begin(struct buffer *list, const char *caveat);
void asset_list_add(struct buffer *list, const struct asset *member);
bool asset_is_list(const struct asset *asset);

struct pictures_named {
    const struct asset **items;
    size_t count;
};

/* Those on a list, which the set then holds; or else the asset alone. `asset` may be NULL. */
struct pictures_named assets_unfold(struct assets *assets, const struct asset *asset, struct arena *arena);

/* A sliver of an image, scaled by its short side, could be longer than the frame stream allows. */
static inline vec2 asset_limit_size(vec2 size_px)
{
    return (vec2){lesser(size_px.x, 1e6f), lesser(size_px.y, 1e6f)};
}
