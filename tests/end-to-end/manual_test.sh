#!/usr/bin/env bash
# The reference page is current, and every example show runs.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"

scoot reference | diff - "$source_dir/docs/reference.md" || fail 'run: build/bin/scoot reference >docs/reference.md'
scoot reference --scripts | diff - "$source_dir/docs/script-reference.md"
scoot reference --lua | diff - "$source_dir/docs/scoot.d.lua"

for show in "$source_dir"/server/shows/*.xml; do
    scoot sim "$show" --fake walk --ticks 30 --stream - | scoot-render --from - --headless --size 320x180 --png show.png
done

# The same bits on the widest vectors as on none.
for scene in tiles swarm flinch eye wave wells orbits ragdoll flock ripples smoke links; do
    echo "<show>$(sed -n "/<scene name=\"$scene\"/,/<\/scene>/p" "$source_dir/server/shows/default.xml")</show>" >scene.xml
    hash() { scoot sim scene.xml --fake crowd --ticks 60 2>&1; }
    [[ $(hash) == "$(SCOOT_SIMD=scalar hash)" ]]
done
