#include "server/outputs/flow.h"

enum {
    SLOW_TICKS = 15,
    MAX_HALVINGS = 3,
    MIN_ALLOWANCE = 1 << 10,
    MAX_ALLOWANCE = 1 << 20,
    SLACK_BYTES = 4 << 10
};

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

size_t flow_allowance(struct flow *flow, size_t backlog_bytes)
{
    bool keeps_up = backlog_bytes <= SLACK_BYTES + flow->allowance / 8;
    size_t bytes = keeps_up ? flow->allowance + flow->allowance / 4 : flow->allowance / 2;
    flow->allowance = bytes < MIN_ALLOWANCE ? MIN_ALLOWANCE : bytes;
    flow->allowance = flow->allowance > MAX_ALLOWANCE ? MAX_ALLOWANCE : flow->allowance;
    return flow->allowance;
}

void flow_rest(struct flow *flow)
{
    flow->allowance = 16 * (size_t)MIN_ALLOWANCE;
}
