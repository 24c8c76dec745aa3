/* People in a camera's pictures.
 *
 * Somebody who is alone is the patch that differs from the backdrop. Where patches run together, each person
 * is looked for by a coarse likeness, the nearest first, and takes the pixels there. What is left over, and
 * is the size of a person at that height in the picture, is somebody new. */
#pragma once

#include "sense/find/finder.h"

struct figures *figures_create(const struct picture *picture);
/* It takes NULL. */
void figures_destroy(struct figures *figures);
/* Whether the picture has the size that it was made for. */
bool figures_fit(const struct figures *figures, const struct picture *picture);
void figures_take(struct figures *all, const struct picture *picture, float step_s, struct people *people);
