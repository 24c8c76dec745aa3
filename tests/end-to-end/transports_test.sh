#!/usr/bin/env bash
# Every transport moves a node, and goes on working after bad input.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs oscsend jq curl

echo '<show><source timeout="off"/><scene/></show>' >show.xml
start_daemon show.xml
status_is '.health.ok == false and (.health.reasons[0] | test("--bind"))'
has_node() { status_is "any(.nodes[]; .id == $1 and .raw_x == $2 and .raw_y == $3)"; }

oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.25 0.75
eventually has_node 1 480 810
oscsend 127.0.0.1 "$osc" /scoot/node fdd 1 0.3125 0.75
eventually has_node 1 600 810
oscsend "osc.tcp://127.0.0.1:$osc" /scoot/node iff 2 0.5 0.5
eventually has_node 2 960 540

# SLIP: half a message, then a whole one.
printf '\xc0/scoot/node\0,iff\0\0\0\0\0\0\xc0/scoot/node\0,iff\0\0\0\0\0\0\0\3\x3f\0\0\0\x3e\x80\0\0\xc0' >"/dev/tcp/127.0.0.1/$osc"
eventually has_node 3 960 270

printf '<frame><node id="4" x="0,5" y="1"/></frame>' >"/dev/udp/127.0.0.1/$xml"
eventually has_node 4 960 1080

exec 3<>"/dev/tcp/127.0.0.1/$xml"
printf '<!DOCTYPE frame><frame/><frame><node id="9" x="NaN" y="0"/></frame><frame><node id="5" x' >&3
eventually status_is '.rejections | .doctype == 1 and .not_finite == 1 and .cut == 1'
printf '="0" y="0.5"/></frame>' >&3
eventually has_node 5 0 540
status_is '(.nodes | length) == 5 and .counts.rejected == 3'

for _ in {1..100}; do printf '<frame><</frame>\0' >&3; done
eventually status_is '.counts.rejected == 103'
(($(grep -c 'not well-formed' daemon.log) < 10))

[[ $(curl -s --http1.0 -o /dev/null -w '%{http_code}' "http://127.0.0.1:$http/nothing") == 404 ]]
exits 0 'Input from 127.0.0.1 was refused' scoot status "$http"
exits 1 ":$osc" scootd "${free_ports[@]}" --osc-port "$osc"
stop_daemon
exits 1 'no daemon answers' scoot status "$http"
