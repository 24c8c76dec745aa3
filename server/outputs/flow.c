#include "server/outputs/flow.h"

enum { SLOW_TICKS = 15, MAX_HALVINGS = 3 };

bool flow_admit(struct flow *flow, uint64_t confirmed)
{
    uint64_t unconfirmed = flow->sent - confirmed;
    if (unconfirmed >= (flow->waiting_ticks > 0 ? 1U : (unsigned)FLOW_MAX_WINDOW >> flow->halvings)) {
        flow->waiting_ticks++;
        flow->skipped++;
        return false;
    }
    for (int wait = flow->waiting_ticks; wait > SLOW_TICKS && flow->halvings < MAX_HALVINGS; wait /= 2)
        flow->halvings++;
    if (flow->waiting_ticks > 0 && flow->waiting_ticks <= SLOW_TICKS / 2 && flow->halvings > 0)
        flow->halvings--;
    flow->waiting_ticks = 0;
    flow->sent++;
    return true;
}
