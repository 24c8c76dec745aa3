/* The assets that a renderer holds. They outlast a connection, since an id is a hash of the content. */
#pragma once

#include "proto/base/bytes.h"
#include "proto/stream/frame.h"

enum {
    MAX_NEEDED_ASSETS = 1024,
    /* Those on the list, those that were on the last one, and those that came whole. */
    MAX_STOCK = 2 * MAX_NEEDED_ASSETS + 2 * FRAME_MAX_SHEETS * SHEET_MAX_IMAGES + 2 * MAX_SCREENS,
};

/* Its image has data only once it is whole, and then never changes. */
struct stocked {
    struct image image;
    struct buffer bytes;
    bool is_listed;
    int holders;
};

struct stocked *stocked_hold(struct stocked *asset);
void stocked_release(struct stocked *asset);

/* A zeroed stock is empty. Those that are listed come first, the soonest needed at the front. */
struct stock {
    struct stocked *items[MAX_STOCK];
    size_t count;
    /* Optional. A film is only listed here, and its parts are handed on. */
    void (*on_film_part)(void *context, const struct image *film, uint64_t offset, struct reader bytes);
    void *context;
};

/* All of an image in one message, as a renderer gets it that does not take assets ahead. */
void image_write(const struct image *image, struct buffer *out);
/* What it is, for a list of needs. */
void image_write_need(const struct image *image, struct buffer *out);

/* Each takes a message's body. The first returns the id. */
uint64_t stock_take_image(struct stock *stock, struct reader *in);
void stock_take_needs(struct stock *stock, struct reader *in);
void stock_take_part(struct stock *stock, struct reader *in);

/* NULL unless it is here, and whole. */
struct stocked *stock_find(const struct stock *stock, uint64_t id);
bool stock_has_film(const struct stock *stock, uint64_t id);
/* Forgets those that are neither listed nor in use. */
void stock_sift(struct stock *stock, bool (*is_in_use)(const void *context, uint64_t id),
                const void *context);
/* For a new stream, which has listed nothing yet, and will not go on with the parts of the last. */
void stock_unlist(struct stock *stock);
void stock_free(struct stock *stock);
