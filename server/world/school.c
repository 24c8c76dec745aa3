#include "server/world/school.h"

#include <string.h>

enum { CELLS_PER_MEMBER = 4, MAX_SEEN_IN_A_ROW = 96 };

struct school school_make(struct arena *arena, struct rect region, size_t count)
{
    return (struct school){region, count, arena_array(arena, count, sizeof(struct member)),
                           arena_array(arena, count, sizeof(uint32_t)),
                           arena_array(arena, CELLS_PER_MEMBER * count + 2, sizeof(uint32_t))};
}

static uint32_t cell_of(const struct school *school, vec2 at)
{
    struct rect region = school->region;
    float column =
        clamp((at.x - region.x) / region.width * (float)school->columns, 0, (float)school->columns - 1);
    float row = clamp((at.y - region.y) / region.height * (float)school->rows, 0, (float)school->rows - 1);
    return (uint32_t)row * (uint32_t)school->columns + (uint32_t)column;
}

void school_sort(struct school *school, const struct member *members, struct senses senses)
{
    struct rect region = school->region;
    float most = (float)(CELLS_PER_MEMBER * school->count);
    float cell_px = greater(senses.sight_px, sqrtf(region.width * region.height / most));
    school->senses = senses;
    school->columns = (int)clamp(region.width / cell_px, 1, most);
    school->rows = (int)clamp(region.height / cell_px, 1, floorf(most / (float)school->columns));
    size_t cells = (size_t)school->columns * (size_t)school->rows;

    uint32_t *starts = memset(school->starts, 0, (cells + 2) * sizeof *starts);
    for (size_t i = 0; i < school->count; i++)
        starts[(school->cells[i] = cell_of(school, members[i].at)) + 2]++;
    for (size_t cell = 2; cell < cells + 2; cell++)
        starts[cell] += starts[cell - 1];
    for (size_t i = 0; i < school->count; i++)
        school->sorted[starts[school->cells[i] + 1]++] = members[i];
}

/* Who is within sight is too hard to predict for a branch, so they are first listed without one. */
struct company school_company(const struct school *school, size_t index, vec2 at)
{
    const struct member *seen[3 * (MAX_SEEN_IN_A_ROW + 1) + 1];
    size_t count = 0;
    float sight_px = school->senses.sight_px;
    int column = (int)school->cells[index] % school->columns;
    int row = (int)school->cells[index] / school->columns;
    for (int y = row - (row > 0); y <= row + (row + 1 < school->rows); y++) {
        const uint32_t *starts = school->starts + (ptrdiff_t)y * school->columns;
        size_t first = starts[column - (column > 0)];
        size_t end = starts[column + 1 + (column + 1 < school->columns)];
        for (size_t i = first, step = 1 + (end - first) / (MAX_SEEN_IN_A_ROW + 1); i < end; i += step) {
            vec2 way = vec2_sub(school->sorted[i].at, at);
            seen[count] = &school->sorted[i];
            count += vec2_dot(way, way) < sight_px * sight_px;
        }
    }
    struct company company = {0};
    for (size_t i = 0; i < count; i++)
        // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): each is set before it is counted.
        company_add(&company, school->senses, at, seen[i]);
    return company;
}
