/* The cheapest way to give each row a column of its own. */
#pragma once

#include <stddef.h>

enum { MAX_ASSIGNED = 128, UNASSIGNED = -1 };

/* A row that is left without costs `limit`, so no dearer pair is made. Neither count may pass MAX_ASSIGNED.
 */
void assign(const float (*costs)[MAX_ASSIGNED], size_t rows, size_t columns, float limit, int *column_of);
