/* The connected patches of a mask, and the outline of one. */
#pragma once

#include "proto/base/body.h"

enum { MAX_BLOBS = 1024 };

/* In pixels. The last two are just past it. */
struct bounds {
    int left, top, right, bottom;
};

struct blob {
    struct bounds bounds;
    int area;
};

/* A zeroed one is ready. */
struct blobs {
    struct blob items[MAX_BLOBS]; /* from 1 */
    size_t count;                 /* with the first, which stands for none */
    uint16_t *labels;             /* each pixel's */
    uint32_t *queue;
};

/* Those of less than that area are wiped from the mask. */
void blobs_find(struct blobs *blobs, uint8_t *mask, int width, int height, int least_area);
void blobs_free(struct blobs *blobs);

/* Of the largest patch within the bounds whose pixels have that value. It runs from 0 to 1 across the
 * picture. */
void blobs_trace(const uint8_t *owners, uint8_t value, int width, int height, struct bounds within,
                 struct body *body);

static inline struct bounds bounds_union(struct bounds a, struct bounds b)
{
    return (struct bounds){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                           a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}
