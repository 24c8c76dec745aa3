/* The films that a renderer has been sent, each in a file named by its hash. They outlast it, and several
 * renderers may share the folder. */
#pragma once

#include "proto/base/error.h"
#include "proto/stream/stock.h"

enum { MAX_ARRIVING_FILMS = 16, MAX_CLAIMED_FILMS = 256 };

struct film_cache {
    const struct stock *stock;
    uint64_t max_bytes;
    struct arriving_film {
        uint64_t id, bytes, hash; /* an id of 0 for a free place */
        struct buffer path;
        int file;
    } arriving[MAX_ARRIVING_FILMS];
    uint64_t present[MAX_CLAIMED_FILMS]; /* those of the stock that were there at the last look */
    size_t present_count;
    uint64_t failed_id;
    struct error problem; /* with that one */
};

/* It takes the parts that come to the stock from now on, and must not move. To keep within `max_bytes` it
 * deletes the films that were used longest ago, but none that the show needs. */
void film_cache_open(struct film_cache *cache, struct stock *stock, uint64_t max_bytes);
void film_cache_close(struct film_cache *cache);

/* Whether one that the stock lists has gone since the last call. The daemon will not send it again unasked.
 */
bool film_cache_has_lost(struct film_cache *cache);
/* It reads all of the file. */
bool film_cache_drop_if_damaged(uint64_t id);

/* The caller frees it. */
struct buffer film_cache_path(uint64_t id);
/* Whether it is there, and whole. That counts as a use. */
bool film_cache_use(uint64_t id);
/* Those that were used last. Returns how many. */
size_t film_cache_list(uint64_t ids[MAX_CLAIMED_FILMS]);
