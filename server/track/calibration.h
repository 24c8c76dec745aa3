/* Judges a calibration before it is used. A fit always passes near its own places, so each place is judged by
 * a fit without it, and the whole by how far it could be moved by the errors that the places show. */
#pragma once

#include "server/show/source.h"

enum { NO_SUSPECT = -1 };

struct judgement {
    double errors_px[MAX_CALIBRATION_PLACES];
    double worst_px;    /* to expect anywhere in the region */
    int suspect;        /* the place that spoils the fit, or NO_SUSPECT */
    struct error doubt; /* why it is not to be trusted; empty if it is */
};

/* `region` is the part of the stage that the tracker has to cover. Fails if the places fix no mapping at all.
 */
bool calibration_judge(const struct correspondence *places, size_t count, struct rect region,
                       struct judgement *judgement, struct error *error);
