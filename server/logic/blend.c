#include "server/logic/blend.h"

#include <string.h>

/* Where a value's numbers are. */
struct row {
    size_t count;
    void *items;
    enum { FLOATS, DOUBLES, INTEGERS } kind;
};

static struct row row_of(const struct param *param, void *field)
{
    const struct polygon *polygon = field;
    struct palette *palette = field;
    bool may_be_auto = param->fallback && strcmp(param->fallback, PARAM_AUTO) == 0;
    switch (param->type) {
    case PARAM_TYPE_NUMBER:
        return (struct row){!may_be_auto || *(float *)field > 0, field};
    case PARAM_TYPE_INTEGER:
        return (struct row){!may_be_auto || *(int *)field > 0, field, INTEGERS};
    case PARAM_TYPE_PAIR:
        return (struct row){2, field};
    case PARAM_TYPE_POINT:
        return (struct row){2, field, DOUBLES};
    case PARAM_TYPE_COLOR:
    case PARAM_TYPE_REGION:
    case PARAM_TYPE_SIDES:
        return (struct row){4, field};
    case PARAM_TYPE_PALETTE:
        return (struct row){4 * (size_t)palette->count, palette->colors};
    case PARAM_TYPE_POLYGON:
        return (struct row){2 * polygon->count, (void *)polygon->points};
    default:
        return (struct row){0};
    }
}

void blend_read(const struct param *param, const void *owner, struct numbers *numbers)
{
    struct row row = row_of(param, (void *)param_field(param, owner));
    numbers->count = row.count;
    for (size_t i = 0; i < row.count; i++)
        numbers->items[i] = row.kind == FLOATS    ? (double)((float *)row.items)[i]
                            : row.kind == DOUBLES ? ((double *)row.items)[i]
                                                  : ((int *)row.items)[i];
}

void blend_write(const struct param *param, void *owner, const struct numbers *from, const struct numbers *to,
                 double share)
{
    struct row row = row_of(param, (char *)owner + param->offset);
    for (size_t i = 0; i < row.count && i < from->count && i < to->count; i++) {
        double number = share < 1 ? from->items[i] + (to->items[i] - from->items[i]) * share : to->items[i];
        if (row.kind == FLOATS)
            ((float *)row.items)[i] = (float)number;
        else if (row.kind == DOUBLES)
            ((double *)row.items)[i] = number;
        else
            ((int *)row.items)[i] = (int)round(number);
    }
}
