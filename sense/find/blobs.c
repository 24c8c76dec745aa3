#include "sense/find/blobs.h"

#include "proto/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_OUTLINE = 8192 };

/* Leaves its pixels in the queue. */
static struct blob flood(struct blobs *blobs, const uint8_t *mask, int width, int height, int start)
{
    struct blob blob = {{width, height, 0, 0}, 1};
    blobs->queue[0] = (uint32_t)start;
    blobs->labels[start] = (uint16_t)blobs->count;
    for (int next = 0; next < blob.area; next++) {
        int at = (int)blobs->queue[next];
        int x = at % width;
        int y = at / width;
        const int neighbours[] = {x > 0 ? at - 1 : at, x + 1 < width ? at + 1 : at, y > 0 ? at - width : at,
                                  y + 1 < height ? at + width : at};
        blob.bounds = bounds_union(blob.bounds, (struct bounds){x, y, x + 1, y + 1});
        for (const int *other = neighbours; other < neighbours + COUNT_OF(neighbours); other++) {
            if (!mask[*other] || blobs->labels[*other])
                continue;
            blobs->labels[*other] = (uint16_t)blobs->count;
            blobs->queue[blob.area++] = (uint32_t)*other;
        }
    }
    return blob;
}

void blobs_find(struct blobs *blobs, uint8_t *mask, int width, int height, int least_area)
{
    size_t count = (size_t)width * (size_t)height;
    blobs->labels =
        memset(memory_resize(blobs->labels, count, sizeof *blobs->labels), 0, count * sizeof *blobs->labels);
    blobs->queue = memory_resize(blobs->queue, count, sizeof *blobs->queue);
    blobs->count = 1;
    for (int at = 0; at < width * height; at++) {
        if (!mask[at] || blobs->labels[at])
            continue;
        struct blob blob = flood(blobs, mask, width, height, at);
        if (blob.area >= least_area && blobs->count < MAX_BLOBS) {
            blobs->items[blobs->count++] = blob;
            continue;
        }
        for (int i = 0; i < blob.area; i++)
            blobs->labels[blobs->queue[i]] = mask[blobs->queue[i]] = 0;
    }
}

void blobs_free(struct blobs *blobs)
{
    free(blobs->labels);
    free(blobs->queue);
}

struct patch {
    const uint8_t *owners;
    uint8_t value;
    int width;
    struct bounds within;
};

static bool has(const struct patch *p, int x, int y)
{
    return x >= p->within.left && x < p->within.right && y >= p->within.top && y < p->within.bottom &&
           p->owners[y * p->width + x] == p->value;
}

/* Along the cracks between pixels, clockwise from the top left corner of that one. It gives the middle of
 * each. */
static size_t walk_round(const struct patch *p, int first_x, int first_y, vec2 *points, float *area)
{
    size_t count = 0;
    int x = first_x;
    int y = first_y;
    int dx = 1;
    int dy = 0;
    *area = 0;
    do {
        points[count++] = (vec2){(float)x + (float)dx / 2, (float)y + (float)dy / 2};
        *area += (float)(x * dy);
        x += dx;
        y += dy;
        bool is_ahead_right = has(p, x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
        bool is_ahead_left = has(p, x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
        int turn = !is_ahead_right ? 1 : is_ahead_left ? -1 : 0;
        int across = turn ? -turn * dy : dx;
        dy = turn ? turn * dx : dy;
        dx = across;
    } while (!(x == first_x && y == first_y && dx == 1) && count < LONGEST_OUTLINE);
    return count;
}

static void smooth(vec2 *points, size_t count)
{
    vec2 first = points[0];
    vec2 before = points[count - 1];
    for (size_t i = 0; i < count; i++) {
        vec2 own = points[i];
        points[i] = vec2_lerp(own, vec2_lerp(before, i + 1 < count ? points[i + 1] : first, 0.5f), 0.6f);
        before = own;
    }
}

/* The largest is found by trying a few columns. */
void blobs_trace(const uint8_t *owners, uint8_t value, int width, int height, struct bounds within,
                 struct body *body)
{
    static vec2 points[LONGEST_OUTLINE];
    struct patch patch = {owners, value, width, within};
    float most = 0;
    int best[2] = {0};
    for (int x = within.left + (within.right - within.left) / 8; x < within.right;
         x += 1 + (within.right - within.left) / 4) {
        for (int y = within.top; y < within.bottom; y++) {
            float area = 0;
            if (has(&patch, x, y) && !has(&patch, x, y - 1))
                walk_round(&patch, x, y, points, &area);
            if (area > most)
                memcpy(best, (int[]){x, y}, sizeof best);
            most = greater(most, area);
        }
    }
    size_t count = most > 0 ? walk_round(&patch, best[0], best[1], points, &most) : 0;
    for (int pass = 0; pass < 3 && count > 0; pass++)
        smooth(points, count);
    count = polygon_simplify(points, count, smaller(8 + count / 6, MAX_OUTLINE_POINTS));
    for (size_t i = 0; i < count; i++)
        points[i] = (vec2){points[i].x / (float)width, points[i].y / (float)height};
    body_set_outline(body, points, count);
}
