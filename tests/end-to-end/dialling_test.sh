#!/usr/bin/env bash
# The daemon dials a flosc server, and again when it returns; and hands its visitors on as TUIO.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq oscsend

server=$(free_port)
door=$(free_port)
echo "<show><source name='relay' port='$door'><range x='0 0.5'/></source><scene/></show>" >second.xml
start_daemon second.xml
second=$daemon second_http=$http

echo "<show><source name='flosc' connect='127.0.0.1:$server'/><send to='$door' as='tuio'/><scene/></show>" >show.xml
start_daemon show.xml
eventually status_is 'any(.health.reasons[]; test("Cannot connect to flosc"))'

for people in 3 5; do
    scoot fake circle --people "$people" --serve "$server" >/dev/null &
    flosc=$!
    eventually status_is "(.nodes | length) == $people and .nodes[0].source == \"flosc\" and .sources[0].rate > 0"
    http=$second_http eventually status_is "(.nodes | length) == $people and any(.nodes[]; .x > 2000)"

    # A hung server keeps its line open and says nothing.
    kill -STOP "$flosc"
    eventually status_is '.nodes == [] and any(.health.reasons[]; test("silent"))'
    kill -CONT "$flosc"
    eventually status_is "(.nodes | length) == $people and .counts.rejected == 0"
    stop "$flosc"
    eventually status_is '.nodes == []'
done

# A listener that the show drops is told that everybody has left. By itself, this one would wait for ever.
sed -i "s/name='relay'/name='relay' timeout='off'/" second.xml
scoot fake circle --serve "$server" >/dev/null &
http=$second_http eventually status_is '(.nodes | length) == 3 and .show.changes == 1'
sed -i 's/<send [^>]*>//' show.xml
http=$second_http eventually status_is '.nodes == []'
stop $!
stop_daemon
stop "$second"
