#!/usr/bin/env bash
# The reference page is current, and every example and starting point runs.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs curl jq

scoot reference | diff - "$source_dir/docs/reference.md" || fail 'run: build/bin/scoot reference >docs/reference.md'
scoot reference --scripts | diff - "$source_dir/docs/script-reference.md"
scoot reference --lua | diff - "$source_dir/docs/scoot.d.lua"

for show in "$source_dir"/server/shows/*.xml; do
    scoot sim "$show" --fake walk --ticks 30 --stream - | scoot-render --from - --headless --size 320x180 --png show.png
done

for piece in $(scoot init --list | cut -d' ' -f1); do
    scoot init "$piece" --from "$piece" >/dev/null
    scoot sim "$piece/show.xml" --fake walk --as outline --ticks 30 --stream - 2>said.txt |
        scoot-render --from - --headless --backend cpu --size 320x180 --png show.png 2>>said.txt
    [[ $(grep -c 'has stopped' said.txt) == 0 ]]
    start_daemon "$piece/show.xml"
    scoot fake --to "$osc" --as outline --seconds 0.5 --quiet
    curl -fsS --max-time 30 "127.0.0.1:$http/api/view" | jq -e '.batches | length > 0' >/dev/null
    stop_daemon
    # A fresh piece opens no device, and sends nothing.
    [[ $(grep -v '<!--' "$piece/show.xml" | grep -Ec 'lidar=|camera=|pjlink=|<light |<send ') == 0 ]]
done
rm game/show.xml
exits 1 'is there already' scoot init game --from game
[[ ! -e game/show.xml ]]

# The same bits on the widest vectors as on none.
for scene in tiles swarm flinch eye wave wells orbits ragdoll flock ripples smoke links; do
    echo "<show>$(sed -n "/<scene name=\"$scene\"/,/<\/scene>/p" "$source_dir/server/shows/default.xml")</show>" >scene.xml
    hash() { scoot sim scene.xml --fake crowd --ticks 60 2>&1; }
    [[ $(hash) == "$(SCOOT_SIMD=scalar hash)" ]]
done
