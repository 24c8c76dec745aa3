#!/usr/bin/env bash
# The tutorial's scripts run; the pieces replay from a middle segment; and a bad script takes nothing else down.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl

awk '/^```xml/ { out = "show.xml"; next } /^```lua/ { getline; out = $2 == "piece.lua" ? "piece" ++n ".lua" : $2; next }
    /^```/ { out = "" } out { print >out }' "$source_dir/docs/scripts.md"
for piece in piece[0-9].lua; do
    cp "$piece" piece.lua
    exits 0 'good show' scoot check show.xml
done
cp piece3.lua piece.lua
exits 0 'piece.lua:6: stayed: ' scoot sim show.xml --fake crowd
printf 'local t = {}\non("leave", function() t.co = coroutine.wrap(print) end)' >piece.lua
exits 1 'piece.lua:2: t.co cannot be saved' scoot check show.xml

cp "$source_dir"/server/shows/{{pond,garden,game}/*.lua,game/*.ogg} .
# A stop for memory, which the recording has to hold.
echo 'after(0.2, function() print(("x"):rep(70000)) end)' >piece.lua
echo '<show><record folder="tape" segment="1"/><variable name="score"/><scene name="all"><script file="koi.lua" fish="5"/>
  <script file="garden.lua"/><script file="stars.lua" seconds="5"/><script name="own" file="piece.lua"/></scene></show>' >show.xml
start_daemon show.xml
scoot fake walk --to "$osc" --quiet >/dev/null &
eventually has_reason 'own in the scene all .*piece.lua: a string is longer'
echo 'param("pace", 1) print("well") function update() add("score", params.pace) end' >piece.lua
eventually lacks_reason 'script'
curl -fsS "127.0.0.1:$http/scoot/scenes/all/own/pace?VALUE" | jq -e '.VALUE[0] == 1' >/dev/null
echo 'function (' >piece.lua
eventually has_reason 'piece.lua:1:'
eventually status_is '.tick > 200 and all(.scripts[]; .state == "running" and .bytes > 0)'
curl -fsS "127.0.0.1:$http/metrics" | grep -q '^scoot_script_memory_bytes{script="all/own"} [1-9]'
stop_daemon
exits 0 'match' scoot verify tape
segments=(tape/*.scoot)
((${#segments[@]} >= 3))
for segment in "${segments[@]:1:2}"; do exits 0 'match' scoot verify "$segment"; done
