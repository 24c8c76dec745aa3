#!/usr/bin/env bash
# A renderer that cannot keep its frame rate is named, and still keeps up with its source.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq
start_display

# Few objects to step, but many pixels to fill.
echo '<show><scene><swarm count="400" size="1500"/></scene></show>' >heavy.xml
start_daemon heavy.xml
scoot-render "$stream" --backend cpu --size 800x600 2>>renderer.log &
renderer=$!
eventually has_reason 'cannot keep its frame rate.*on the cpu back end'
stop "$renderer"
stop_daemon

echo '<show><scene><swarm count="20000" size="200"/></scene></show>' >heavy.xml
scoot sim heavy.xml --fake crowd --ticks 240 --stream heavy.bin
IFS=' =' read -r _ pictures _ < <(scoot-render --from heavy.bin --backend cpu --size 800x600 --timing)
((pictures < 120)) || fail "it drew $pictures pictures of 240 frames"
