/* People in a lidar's scans. Each is a Kalman filter that takes up to two legs; a touch takes one blob. */
#pragma once

#include "sense/find/finder.h"

struct legs *legs_create(const struct scan *scan, bool takes_touches);
/* It takes NULL. */
void legs_destroy(struct legs *legs);
/* Whether the scan has the beams that it was made for. */
bool legs_fit(const struct legs *legs, const struct scan *scan);
void legs_take(struct legs *legs, const struct scan *scan, float step_s, struct people *people);
