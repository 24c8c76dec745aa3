#!/usr/bin/env bash
# The three programs over loopback, starting and restarting in any order.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq convert

start_daemon "$fixtures/show-1.xml"
scoot-render "$stream" --headless --frames 3 --png calm.png
pixel_is calm.png 80 45 255 0 0
pixel_is calm.png 240 135 255 255 255

for format in tuio tuio2 osc xml flosc ccv augmenta augmenta2 tsps openptrack eyesweb; do
    port=$osc
    [[ $format == xml || $format == flosc || $format == ccv ]] && port=$xml
    scoot fake circle --people 5 --as "$format" --to "$port" &
    eventually status_is '[.nodes[] | select(.vx != 0)] | length == 5'
    stop $!
    eventually status_is '.counts.rejected == 0 and all(.nodes[]; .raw_x == 0)'
done

scoot fake crowd --to "$osc" --tcp &
feed=$!
eventually status_is '(.nodes | length) == 12 and .counts.overflow > 0'
scoot-render "$stream" --headless --frames 60 --png stirred.png
(($(compare -metric AE -fuzz 10% calm.png stirred.png null: 2>&1 || true) > 2000))

# A frozen renderer is skipped and holds nobody up.
scoot-render "$stream" --headless &
renderer=$!
eventually status_is '.renderers[0].frames > 5'
kill -STOP "$renderer"
eventually status_is '.renderers[0].skipped > 30'
scoot-render "$stream" --headless --frames 30
kill -CONT "$renderer"

stop "$feed"
stop_daemon
start_daemon "$fixtures/show-1.xml" --scene photo --stream-port "$stream"
eventually status_is '.scene == "photo" and .renderers[0].frames > 20'
stop "$renderer"
stop_daemon

scoot run "$fixtures/show-1.xml" "${free_ports[@]}" --scene photo --headless --frames 5 --png run.png
pixel_is run.png 80 135 0 0 255
