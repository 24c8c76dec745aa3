/* A log in a few figures. They take one pass, and no memory for each sample. */
#pragma once

#include "tools/analysis/occupancy.h"
#include "tools/logs/samples.h"

struct summary {
    size_t samples, ids, unnamed_people;
    struct extent time_s, x, y;
    double interval_s,
        stay_s;    /* the usual time between a person's samples, and from their first to their last */
    double walked; /* by everybody, in the log's units */
    struct occupancy occupancy;
};

struct summary summary_of(struct samples *samples);
