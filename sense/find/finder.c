#include "sense/find/finder.h"

#include "sense/find/figures.h"
#include "sense/find/legs.h"

void finder_take(struct finder *finder, const struct reading *reading)
{
    /* A file that begins again goes back in time. */
    double gap_s = reading->time_s - finder->last_s;
    float step_s = gap_s < 0 ? 0.1f : clamp((float)gap_s, 0.005f, 0.5f);
    finder->last_s = reading->time_s;
    finder->people.count = 0;
    if (reading->scan && !(finder->legs && legs_fit(finder->legs, reading->scan))) {
        finder_clear(finder);
        finder->legs = legs_create(reading->scan, finder->takes_touches);
    } else if (reading->picture && !(finder->figures && figures_fit(finder->figures, reading->picture))) {
        finder_clear(finder);
        finder->figures = figures_create(reading->picture);
    }
    if (reading->scan)
        legs_take(finder->legs, reading->scan, step_s, &finder->people);
    else
        figures_take(finder->figures, reading->picture, step_s, &finder->people);
}

void finder_clear(struct finder *finder)
{
    legs_destroy(finder->legs);
    figures_destroy(finder->figures);
    finder->legs = NULL;
    finder->figures = NULL;
    finder->people.count = 0;
}
