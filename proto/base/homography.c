#include "proto/base/homography.h"

#include <math.h>

enum { UNKNOWNS = 8 };

static const double SINGULAR = 1e-7;

bool homography_apply(const struct homography *h, struct point2 from, struct point2 *to)
{
    double w = h->m[2][0] * from.x + h->m[2][1] * from.y + h->m[2][2];
    *to = (struct point2){(h->m[0][0] * from.x + h->m[0][1] * from.y + h->m[0][2]) / w,
                          (h->m[1][0] * from.x + h->m[1][1] * from.y + h->m[1][2]) / w};
    return w > 0 && !isnan(to->x) && !isnan(to->y);
}

static double cofactor(const struct homography *h, int row, int column)
{
    const double *next = h->m[(row + 1) % 3];
    const double *last = h->m[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] - next[(column + 2) % 3] * last[(column + 1) % 3];
}

static double determinant(const struct homography *h)
{
    return h->m[0][0] * cofactor(h, 0, 0) + h->m[0][1] * cofactor(h, 0, 1) + h->m[0][2] * cofactor(h, 0, 2);
}

struct homography homography_inverse(const struct homography *h)
{
    struct homography inverse;
    for (int i = 0; i < 9; i++)
        inverse.m[i / 3][i % 3] = cofactor(h, i % 3, i / 3) / determinant(h);
    return inverse;
}

static struct homography multiply(struct homography a, struct homography b)
{
    struct homography product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            for (int k = 0; k < 3; k++)
                product.m[row][column] += a.m[row][k] * b.m[k][column];
    return product;
}

/* One side's points, moved to the origin and scaled to about 1, so that their units do not matter. */
struct spread {
    struct point2 centre;
    double size;
};

static struct spread spread_of(const struct correspondence *pairs, size_t count, bool of_targets)
{
    struct spread spread = {0};
    for (size_t i = 0; i < count; i++) {
        struct point2 p = of_targets ? pairs[i].to : pairs[i].from;
        spread.centre =
            (struct point2){spread.centre.x + p.x / (double)count, spread.centre.y + p.y / (double)count};
    }
    for (size_t i = 0; i < count; i++) {
        struct point2 p = of_targets ? pairs[i].to : pairs[i].from;
        spread.size += (fabs(p.x - spread.centre.x) + fabs(p.y - spread.centre.y)) / 2 / (double)count;
    }
    return spread;
}

static struct point2 normalised(struct point2 p, struct spread spread)
{
    return (struct point2){(p.x - spread.centre.x) / spread.size, (p.y - spread.centre.y) / spread.size};
}

static void add_equation(double system[UNKNOWNS][UNKNOWNS + 1], const double equation[UNKNOWNS + 1])
{
    for (int row = 0; row < UNKNOWNS; row++)
        for (int column = 0; column <= UNKNOWNS; column++)
            system[row][column] += equation[row] * equation[column];
}

/* Normal equations are symmetric and positive, so they need no exchange of rows. */
static bool solve(double system[UNKNOWNS][UNKNOWNS + 1], struct homography *h)
{
    for (int pivot = 0; pivot < UNKNOWNS; pivot++) {
        if (!(system[pivot][pivot] > SINGULAR))
            return false;
        for (int row = 0; row < UNKNOWNS; row++) {
            double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
            for (int column = pivot; column <= UNKNOWNS; column++)
                system[row][column] -= factor * system[pivot][column];
        }
    }
    for (int i = 0; i < UNKNOWNS; i++)
        h->m[i / 3][i % 3] = system[i][UNKNOWNS] / system[i][i];
    h->m[2][2] = 1;

    return fabs(determinant(h)) > 1e-3;
}

bool homography_fit(struct homography *h, const struct correspondence *pairs, size_t count,
                    struct error *error)
{
    if (count < 4)
        return error_set(error, "a perspective needs four points or more, and there are %zu", count);
    struct spread from = spread_of(pairs, count, false);
    struct spread to = spread_of(pairs, count, true);
    double system[UNKNOWNS][UNKNOWNS + 1] = {0};
    for (size_t i = 0; i < count && from.size > 0 && to.size > 0; i++) {
        struct point2 p = normalised(pairs[i].from, from);
        struct point2 q = normalised(pairs[i].to, to);
        add_equation(system, (const double[]){p.x, p.y, 1, 0, 0, 0, -q.x * p.x, -q.x * p.y, q.x});
        add_equation(system, (const double[]){0, 0, 0, p.x, p.y, 1, -q.y * p.x, -q.y * p.y, q.y});
    }
    struct homography fit;
    if (!solve(system, &fit))
        return error_set(
            error,
            "the points fix no perspective: too many are in a line or in one place, or two are exchanged");

    struct homography inwards = {{{1 / from.size, 0, -from.centre.x / from.size},
                                  {0, 1 / from.size, -from.centre.y / from.size},
                                  {0, 0, 1}}};
    struct homography outwards = {{{to.size, 0, to.centre.x}, {0, to.size, to.centre.y}, {0, 0, 1}}};
    *h = multiply(outwards, multiply(fit, inwards));
    struct point2 image;
    for (size_t i = 0; i < count; i++)
        if (!homography_apply(h, pairs[i].from, &image))
            return error_set(
                error, "the points fix no perspective: they fold the plane over; are two of them exchanged?");
    return true;
}
