#include "proto/base/matching.h"

#include <assert.h>

/* Real crowds need two or three. The cap keeps a contrived one from costing a round for each point. */
enum { MAX_ROUNDS = 8 };

static int nearest(vec2 point, const vec2 *others, const bool *is_taken, size_t count, float reach)
{
    int found = UNMATCHED;
    float least = reach * reach;
    for (size_t i = 0; i < count; i++) {
        vec2 gap = vec2_sub(others[i], point);
        if (!is_taken[i] && vec2_dot(gap, gap) < least) {
            least = vec2_dot(gap, gap);
            found = (int)i;
        }
    }
    return found;
}

void match_nearest(const vec2 *before, size_t before_count, const vec2 *now, size_t now_count, float reach,
                   int *match)
{
    assert(before_count <= MAX_MATCHED && now_count <= MAX_MATCHED);
    bool before_is_taken[MAX_MATCHED] = {0};
    bool now_is_taken[MAX_MATCHED] = {0};
    for (size_t i = 0; i < now_count; i++)
        match[i] = UNMATCHED;

    bool has_rivals = true;
    for (int round = 0; round < MAX_ROUNDS && has_rivals; round++) {
        has_rivals = false;
        for (size_t i = 0; i < now_count; i++) {
            int other =
                now_is_taken[i] ? UNMATCHED : nearest(now[i], before, before_is_taken, before_count, reach);
            if (other != UNMATCHED && nearest(before[other], now, now_is_taken, now_count, reach) == (int)i) {
                match[i] = other;
                now_is_taken[i] = before_is_taken[other] = true;
            }
            has_rivals |= other != match[i] && !now_is_taken[i];
        }
    }
}
