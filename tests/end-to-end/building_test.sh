#!/usr/bin/env bash
# Layers are built, and images read, while the show goes on and loses no edit.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl convert oscsend time

# A fader on a parameter that rebuilds its layer.
scoot init piece >/dev/null
start_daemon piece/show.xml --record tape --scene picture
scoot fake walk --to "$osc" --quiet &
feed=$!
for ((columns = 100; columns < 220; columns++)); do
    oscsend 127.0.0.1 "$osc" /scoot/scenes/picture/tiles/columns i "$columns"
done
scoot set --to "$http" scenes/picture/tiles/columns 48
[[ $(scoot get --to "$http" scenes/picture/tiles/columns) == 48 ]]
eventually status_is '.show.building == false'

# The old show ticks on, and takes edits, until the new one is ready.
for ((i = 0; i < 20; i++)); do
    sed -i "s|</show>|<scene name='s$i'><tiles name='t$i' columns='8'/></scene>&|" piece/show.xml
done
eventually status_is '.show.building'
began=$(jq .tick status.json)
scoot set --to "$http" scenes/picture/tiles/columns 32
eventually status_is ".show.building and .tick > $began"
eventually status_is '.show.building == false'
ended=$(jq .tick status.json)
eventually status_is ".tick > $ended + 60"
stop "$feed"
stop_daemon
exits 0 'hashes match' scoot verify tape
[[ $(scoot sim --log tape --dump 2>/dev/null | grep -c '^tiles,') == $((32 * 18)) ]]

# Zones that are added while a large photograph is read.
convert -size 6000x4000 gradient:red-blue one.jpg
convert -size 6000x4000 gradient:blue-green other.jpg
cp one.jpg photo.jpg
echo '<show><scene><tiles image="photo.jpg"/></scene></show>' >zones.xml
start_daemon zones.xml
photos=(other.jpg one.jpg)
for ((i = 0; i < 60; i++)); do
    ((i % 20)) || cp "${photos[i / 20 % 2]}" photo.jpg
    curl -fsS "127.0.0.1:$http/api/control" >/dev/null \
        -d "{\"/scoot/add\": [{\"in\": \"/scoot/zones\", \"name\": \"z$i\", \"points\": \"0,0 9,0 9,9\"}]}"
    sleep 0.03
done
eventually status_is '.show.changes > 60 and .show.building == false and (.zones | length) == 60'

# Revert drops what came before it, and nothing that comes while the file is read.
cp one.jpg photo.jpg
curl -fsS "127.0.0.1:$http/api/revert" -d '' >/dev/null
scoot set --to "$http" nodes/merge 9
began=$(scoot status "$http" --json | jq .tick)
eventually status_is ".tick > $began + 120 and .show.building == false and .zones == []"
[[ $(scoot get --to "$http" nodes/merge) == 9 ]]

# A Save that a reload overtakes fails, and the changes are put aside.
for i in {1..12}; do cp other.jpg "$i.jpg"; done
echo "<show>$(printf '<scene><tiles image="%d.jpg" columns="4"/></scene>' {1..12})</show>" >zones.xml
kill -HUP "$daemon"
sleep 0.03
curl -fsS "127.0.0.1:$http/api/save" -d '' >/dev/null
eventually has_note 'put aside'
grep -q 'merge="9"' zones.xml.unsaved
status_is '.show.saves == 0'
stop_daemon

# On a show that is slow to read, most of a fader's values are passed over, and never the last good one.
{
    echo '<show>'
    for scene in {1..20}; do
        echo "<scene name='s$scene'><flinch>$(printf '<object at="%d 9"/>' {1..1000})</flinch></scene>"
    done
    echo '</show>'
} >large.xml
start_daemon large.xml --record large-tape
for force in {101..160}; do
    oscsend 127.0.0.1 "$osc" /scoot/scenes/s1/flinch/force i "$force"
done
oscsend 127.0.0.1 "$osc" /scoot/scenes/s1/flinch/force i -5
has_force() { [[ $(scoot get --to "$http" scenes/s1/flinch/force) == 160 ]]; }
eventually has_force
status_is '.show.changes < 30'
ended=$(jq .tick status.json)
eventually status_is ".tick > $ended + 60"
stop_daemon
exits 0 'hashes match' scoot verify large-tape

# One generated picture of 8 MB serves every scene.
echo "<show>$(printf '<scene><tiles columns="4"/></scene>%.0s' {1..40})</show>" >many.xml
echo '<show><scene><tiles columns="4"/></scene></show>' >single.xml
many_kib=$(peak_kib scoot sim many.xml --ticks 1)
grep -q ticks=1 said.txt
((many_kib - $(peak_kib scoot sim single.xml --ticks 1) < 8000))
