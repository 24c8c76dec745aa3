#!/usr/bin/env bash
# A recorded crowd of 75 fills the nodes, and the rest are counted.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq
needs_samples

# shellcheck disable=SC2119 # it runs the built-in show
start_daemon
scoot replay "$samples/logs/juelich_030_c_56_h0_first750.txt" --to "$osc" --from 10 --loop &
eventually status_is '(.nodes | length) == 40 and .counts.overflow >= 20 and .counts.rejected == 0'
stop $!
eventually status_is '.nodes == [] and .counts.entered == .counts.left'
stop_daemon
