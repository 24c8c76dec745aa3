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
eventually status_is '.show.changes == 121 and .show.building == false'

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
stop_daemon

# One generated picture of 8 MB serves every scene.
echo "<show>$(printf '<scene><tiles columns="4"/></scene>%.0s' {1..40})</show>" >many.xml
echo '<show><scene><tiles columns="4"/></scene></show>' >single.xml
many_kib=$(peak_kib scoot sim many.xml --ticks 1)
grep -q ticks=1 said.txt
((many_kib - $(peak_kib scoot sim single.xml --ticks 1) < 8000))
