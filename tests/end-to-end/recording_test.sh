#!/usr/bin/env bash
# A live run with faults and changes, killed, verifies; and damage is told from a torn tail.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq oscsend

cp "$fixtures"/{show-1.xml,quarters.*} .
sed -i 's|<nodes|<record segment="2"/><nodes|' show-1.xml
start_daemon show-1.xml --record tape
scoot fake crowd --faults all --to "$osc" &
feed=$!
eventually status_is '.tick > 70 and .counts.rejected > 0'
scoot set --to "$http" scene photo
oscsend 127.0.0.1 "$osc" /scoot/scenes/photo/tiles/force f 900
eventually status_is '.tick > 190'
[[ $(scoot get --to "$http" scenes/photo/tiles/force) == 900 ]]
cp quarters.png later.png
sed -i 's/quarters.jpg/later.png/' show-1.xml
eventually status_is '.tick > 440 and .show.changes == 2'
kill -KILL "$daemon"
stop "$feed"
rm quarters.* later.png

segments=(tape/*.scoot)
exits 0 'hashes match' scoot verify tape
exits 0 '2 hashes match' scoot verify "${segments[2]}"
scoot info tape --json | jq -e '.format == "recording" and .peak >= 12 and .seconds > 5' >/dev/null

# From the start or from a later moment, the same end.
ending=$(scoot sim --log tape 2>&1)
[[ $(scoot sim --log tape --from 4.5 2>&1) == "$ending" ]]
[[ $(scoot sim --log tape --from "$(sed -E 's/.*(..)(..)(..)\.scoot/\1:\2:\3/' <<<"${segments[1]}")" 2>&1) == "$ending" ]]
exits 1 'does not cover' scoot sim --log tape --from '2001-01-01 12:00'
[[ $(scoot sim --scene flinch --log tape --ticks 200 2>&1) != $(scoot sim --scene flinch --ticks 200 2>&1) ]]
[[ $(scoot sim --scene photo --log tape --speed 2 --ticks 90 2>&1) != $(scoot sim --scene photo --log tape --ticks 90 2>&1) ]]

# Stand-in visitors land where they should, whatever units the venue's tracker has.
echo '<show><source><range x="320 0" y="0 240"/></source><scene><halos/></scene></show>' >venue.xml
echo '<show><scene><halos/></scene></show>' >plain.xml
halos() { scoot sim "$1" --fake still --ticks 30 --dump 2>/dev/null | awk -F, 'NR > 1 { printf "%.0f %.0f\n", $3, $4 }'; }
[[ $(halos plain.xml) == *[1-9][0-9][0-9]* && $(halos venue.xml) == "$(halos plain.xml)" ]]
start_daemon venue.xml
scoot fake still --show venue.xml --to "$osc" &
eventually status_is '(.nodes | length) == 3 and all(.nodes[]; .sample[0] > 1 and .x < 1900)'
stop $!
stop_daemon

start_daemon
scoot replay tape --as original --to "$osc" --speed 4
eventually status_is '.counts.entered >= 40 and .counts.rejected > 0'
stop_daemon

# Originals reach a source by its own port, or as the server that it dials.
door=$(free_port)
echo "<show><source name='north' port='$door'><range x='0 9'/></source><scene/></show>" >door.xml
start_daemon door.xml --record north
scoot fake circle --people 3 --show door.xml --to "$door" &
eventually status_is 'any(.nodes[]; .x > 960) and .sources[0].packets > 60'
stop $!
stop_daemon
start_daemon door.xml
scoot replay north --as original --speed 4
eventually status_is '.counts.entered == 3 and .sources[0].name == "north"'
sed -i "s/port='/connect='127.0.0.1:/" door.xml
eventually status_is '.show.changes == 1 and any(.health.reasons[]; test("Cannot connect"))'
scoot replay north --as original --loop --serve "$door" >/dev/null &
eventually status_is '.counts.entered > 3'
stop $!
stop_daemon

cp -r tape gap
: >"gap/${segments[1]#tape/}"
exits 1 'are missing before it' scoot verify gap
printf 'XXXX' | dd of="gap/${segments[0]#tape/}" bs=1 seek=100 conv=notrunc 2>/dev/null
scoot info gap --json 2>/dev/null | jq -e '.seconds < 600' >/dev/null

head -c -9 "${segments[0]}" >torn.scoot
cp -r tape/assets .
exits 0 'torn' scoot verify torn.scoot
printf 'XXXX' | dd of="${segments[0]}" bs=1 seek=$(($(stat -c %s "${segments[0]}") / 2)) conv=notrunc 2>/dev/null
exits 1 'damaged at byte' scoot verify tape
[[ $(scoot sim --log tape 2>&1 | tail -n 1) == "$ending" ]]
exits 1 'not a Scoot recording' scoot verify show-1.xml

# Every release replays the inputs of the first, whatever has become of its physics.
scoot verify "$fixtures/recording-1.scoot"
scoot info "$fixtures/recording-1.scoot" --json | jq -e '.ids == 3' >/dev/null

# A disk that takes nothing is reported, and the show goes on.
start_daemon --record /dev/null/tape
eventually status_is 'any(.health.reasons[]; test("not being recorded")) and .tick > 30'
stop_daemon
