/* Kuhn's method, by shortest augmenting paths. Each row has a spare column, which stands for none. */
#include "sense/find/assign.h"

#include <math.h>
#include <stdbool.h>

enum { MOST_COLUMNS = 2 * MAX_ASSIGNED, ROOT = MOST_COLUMNS };

struct problem {
    const float (*costs)[MAX_ASSIGNED];
    int real, all; /* columns */
    float limit;
    float row_prices[MAX_ASSIGNED], column_prices[MOST_COLUMNS + 1];
    int row_of[MOST_COLUMNS + 1];
};

struct search {
    float slack[MOST_COLUMNS];
    int came_from[MOST_COLUMNS];
    bool is_reached[MOST_COLUMNS + 1];
};

/* Reaches one more column from the row of this one, and returns it. */
static int reach_on(struct problem *p, struct search *s, int from)
{
    int row = p->row_of[from];
    int nearest = -1;
    s->is_reached[from] = true;
    for (int i = 0; i < p->all; i++) {
        float cost = (i < p->real ? fminf(p->costs[row][i], 2 * p->limit) : p->limit) - p->row_prices[row] -
                     p->column_prices[i];
        if (s->is_reached[i])
            continue;
        s->came_from[i] = cost < s->slack[i] ? from : s->came_from[i];
        s->slack[i] = fminf(s->slack[i], cost);
        nearest = nearest < 0 || s->slack[i] < s->slack[nearest] ? i : nearest;
    }
    float step = nearest < 0 ? 0 : s->slack[nearest];
    p->row_prices[p->row_of[ROOT]] += step;
    for (int i = 0; i < p->all; i++) {
        if (s->is_reached[i])
            p->row_prices[p->row_of[i]] += step;
        *(s->is_reached[i] ? &p->column_prices[i] : &s->slack[i]) -= step;
    }
    return nearest < 0 ? 0 : nearest;
}

void assign(const float (*costs)[MAX_ASSIGNED], size_t rows, size_t columns, float limit, int *column_of)
{
    struct problem p = {costs, (int)columns, (int)(columns + rows), limit};
    for (int i = 0; i < p.all; i++)
        p.row_of[i] = UNASSIGNED;
    for (size_t row = 0; row < rows; row++) {
        struct search search = {.is_reached = {false}};
        for (int i = 0; i < p.all; i++)
            search.slack[i] = INFINITY;
        int column = ROOT;
        column_of[row] = UNASSIGNED;
        for (p.row_of[ROOT] = (int)row; p.row_of[column] != UNASSIGNED;)
            column = reach_on(&p, &search, column);
        for (; column != ROOT; column = search.came_from[column])
            p.row_of[column] = p.row_of[search.came_from[column]];
    }
    for (int i = 0; i < p.real; i++)
        if (p.row_of[i] != UNASSIGNED)
            column_of[p.row_of[i]] = i;
}
