#include "server/track/calibration.h"

#include <stdlib.h>
#include <string.h>

/* A perspective has eight unknowns, and each place gives two equations. */
enum { EXACT_PLACES = 4, PROBES = 9 };

/* As shares of the region's diagonal: the error that is tolerated, and the least with which anybody stands.
 */
static const double TOLERANCE = 0.035, LEAST_SCATTER = 0.002;
/* Errors seldom pass this many times their root mean square. */
static const double SIGMAS = 2;
static const double BEYOND_MEASURE_PX = 1e6;

static double miss_px(const struct homography *fit, struct correspondence place)
{
    struct point2 at;
    if (!homography_apply(fit, place.from, &at))
        return BEYOND_MEASURE_PX;
    return fmin(hypot(at.x - place.to.x, at.y - place.to.y), BEYOND_MEASURE_PX);
}

static double squared_misses(const struct homography *fit, const struct correspondence *places, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(miss_px(fit, places[i]), 2);
    return sum;
}

/* The region's corners, edges and middle, as the fit has the tracker see them. */
static void lay_probes(const struct homography *fit, struct rect region, struct correspondence probes[PROBES])
{
    struct homography inverse = homography_inverse(fit);
    for (int i = 0; i < PROBES; i++) {
        div_t cell = div(i, 3);
        vec2 at = rect_at(region, (float)cell.rem / 2, (float)cell.quot / 2);
        probes[i].to = (struct point2){(double)at.x, (double)at.y};
        homography_apply(&inverse, probes[i].to, &probes[i].from);
    }
}

/* How many pixels the worst probe moves for each pixel of scatter in the places. */
static double leverage(const struct correspondence *places, size_t count,
                       const struct correspondence probes[PROBES])
{
    double squares[PROBES] = {0};
    for (size_t i = 0; i < 2 * count; i++) {
        struct correspondence nudged[MAX_CALIBRATION_PLACES];
        struct homography fit;
        memcpy(nudged, places, count * sizeof *places);
        *(i % 2 ? &nudged[i / 2].to.y : &nudged[i / 2].to.x) += 1;
        if (!homography_fit(&fit, nudged, count, &(struct error){""}))
            return BEYOND_MEASURE_PX;
        for (int probe = 0; probe < PROBES; probe++)
            squares[probe] += pow(miss_px(&fit, probes[probe]), 2);
    }
    double most = 0;
    for (int probe = 0; probe < PROBES; probe++)
        most = fmax(most, squares[probe]);
    return sqrt(most);
}

/* Sets the errors, the worst, the suspect, and how far the others miss without it. Returns false if some
 * place cannot be done without. */
static bool leave_each_out(const struct correspondence *places, size_t count,
                           const struct correspondence probes[PROBES], struct judgement *judgement,
                           double *least_squares)
{
    bool can_check_all = true;
    *least_squares = INFINITY;
    for (size_t out = 0; out < count; out++) {
        struct correspondence others[MAX_CALIBRATION_PLACES];
        struct homography fit;
        memcpy(others, places, count * sizeof *places);
        others[out] = places[count - 1];
        if (!homography_fit(&fit, others, count - 1, &(struct error){""})) {
            can_check_all = false;
            continue;
        }
        judgement->errors_px[out] = miss_px(&fit, places[out]);
        for (int probe = 0; probe < PROBES; probe++)
            judgement->worst_px = fmax(judgement->worst_px, miss_px(&fit, probes[probe]));
        /* The bad place is the one without which the others agree best. */
        double squares = squared_misses(&fit, others, count - 1);
        if (squares < *least_squares) {
            *least_squares = squares;
            judgement->suspect = (int)out;
        }
    }
    return can_check_all;
}

bool calibration_judge(const struct correspondence *places, size_t count, struct rect region,
                       struct judgement *judgement, struct error *error)
{
    struct homography fit;
    if (!homography_fit(&fit, places, count, error))
        return false;
    struct correspondence probes[PROBES];
    lay_probes(&fit, region, probes);
    *judgement = (struct judgement){.suspect = NO_SUSPECT};
    for (size_t i = 0; i < count; i++)
        judgement->errors_px[i] = miss_px(&fit, places[i]);
    double least_squares;
    bool can_check_all = leave_each_out(places, count, probes, judgement, &least_squares);

    double diagonal_px = hypot((double)region.width, (double)region.height);
    double tolerance_px = TOLERANCE * diagonal_px;
    double gain = SIGMAS * leverage(places, count, probes);
    double scatter_px =
        sqrt(squared_misses(&fit, places, count) / fmax(1, 2 * ((double)count - EXACT_PLACES)));
    bool is_spread = gain * LEAST_SCATTER * diagonal_px <= tolerance_px;
    if (!is_spread || !can_check_all)
        scatter_px = fmax(scatter_px, LEAST_SCATTER * diagonal_px);
    judgement->worst_px = fmin(fmax(judgement->worst_px, gain * scatter_px), BEYOND_MEASURE_PX);

    /* With five places, any four of them agree. */
    int suspect = judgement->suspect;
    bool is_off =
        suspect != NO_SUSPECT && fmax(judgement->worst_px, judgement->errors_px[suspect]) > tolerance_px;
    bool is_all_off =
        gain * sqrt(least_squares / fmax(1, 2 * ((double)count - 1 - EXACT_PLACES))) > tolerance_px;
    bool is_careless = is_off && is_all_off && count > EXACT_PLACES + 1;
    if (!is_off || is_careless || count <= EXACT_PLACES + 1 || !is_spread)
        judgement->suspect = NO_SUSPECT;

    if (!is_spread)
        error_set(
            &judgement->doubt,
            "The places are too close together, or too nearly in a line. Add some towards the far corners.");
    else if (judgement->suspect != NO_SUSPECT)
        error_set(&judgement->doubt, "Place %d is %.0f px from where the others put it. Capture it again.",
                  suspect + 1, judgement->errors_px[suspect]);
    else if (is_careless)
        error_set(&judgement->doubt,
                  "No one place is to blame: several are off. Capture them again, standing still.");
    else if (!can_check_all || is_off)
        error_set(&judgement->doubt, "There are too few places to check each against the others. Add more.");
    return true;
}
