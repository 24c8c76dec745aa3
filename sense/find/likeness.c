#include "sense/find/likeness.h"

static const float WHOLLY_UNLIKE = 90;   /* in levels */
static const float FREE_CREDIT = 0.4f;   /* for a pixel that nobody has, whatever its colour */
static const float TAKEN_CREDIT = 0.28f; /* for one behind which they may be hidden */
static const float TAKEN_ALIKE_CREDIT = 0.3f;
static const float OUTSIDE_CREDIT = 0.3f;

/* -1 outside the picture. */
static int pixel_of(const struct picture *picture, struct rect box, int column, int row)
{
    vec2 at = rect_at(box, ((float)column + 0.5f) / LIKENESS_COLUMNS, ((float)row + 0.5f) / LIKENESS_ROWS);
    return at.x < 0 || at.y < 0 || at.x >= (float)picture->width || at.y >= (float)picture->height
               ? -1
               : (int)at.y * picture->width + (int)at.x;
}

float likeness_score(const struct likeness *likeness, struct view view, struct rect box)
{
    float score = 0;
    float total = 1e-6f;
    for (int row = 0; row < LIKENESS_ROWS; row++) {
        for (int column = 0; column < LIKENESS_COLUMNS; column++) {
            const float *color = likeness->cells[row][column].color;
            float presence = likeness->cells[row][column].presence;
            int at = pixel_of(view.picture, box, column, row);
            total += presence;
            if (at < 0 || view.owners[at] == OWNED_BY_BACKDROP) {
                score += at < 0 ? OUTSIDE_CREDIT * presence : 0;
                continue;
            }
            float unlike = 0;
            for (size_t plane = 0; plane < PLANES; plane++)
                unlike +=
                    fabsf((float)view.picture->planes[plane][at] - color[plane]) * (plane ? 3.0f : 1.0f);
            float alike = greater(1 - unlike / WHOLLY_UNLIKE, 0);
            score +=
                presence * (view.owners[at] == OWNED_BY_NOBODY ? lerp(FREE_CREDIT, 1, alike)
                                                               : TAKEN_CREDIT + TAKEN_ALIKE_CREDIT * alike);
        }
    }
    return score / total;
}

void likeness_learn(struct likeness *likeness, struct view view, struct rect box, uint8_t owner, float share)
{
    for (int row = 0; row < LIKENESS_ROWS; row++) {
        for (int column = 0; column < LIKENESS_COLUMNS; column++) {
            float *color = likeness->cells[row][column].color;
            float *presence = &likeness->cells[row][column].presence;
            int at = pixel_of(view.picture, box, column, row);
            if (at < 0 || (view.owners[at] != owner && view.owners[at] != OWNED_BY_BACKDROP))
                continue;
            *presence = lerp(*presence, (float)(view.owners[at] == owner), share);
            for (size_t plane = 0; plane < PLANES && view.owners[at] == owner; plane++)
                color[plane] =
                    lerp(color[plane], view.picture->planes[plane][at], lesser(share / *presence, 1));
        }
    }
}
