#!/usr/bin/env bash
# The renderer in a real window: both back ends, the letterbox, the keys and the mouse.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq import xdotool openbox

exits 1 'no display' scoot-render
start_display
openbox --startup "touch '$scratch/managed'" 2>openbox.log &
eventually test -e managed
start_daemon "$fixtures/show-1.xml"
screen_is() { import -window root screen.png && pixel_is screen.png "$@"; }
has_width() { [[ $(xdotool getwindowgeometry --shell "$window") == *WIDTH=$1* ]]; }

for backend in cpu gpu; do
    xdotool mousemove 400 300
    scoot-render "$stream" --backend "$backend" --size 400x300 2>>renderer.log &
    renderer=$!
    eventually status_is '.renderers[0].frames > 20'
    window=$(xdotool search --sync --onlyvisible --name '^Scoot$')
    xdotool windowactivate --sync "$window" key f
    eventually has_width 800
    eventually screen_is 600 400 255 255 255
    eventually screen_is 200 200 255 0 0
    pixel_is screen.png 200 70 0 0 0

    xdotool mousemove 200 275 key m
    eventually status_is '.nodes | length == 1 and .[0].raw_x == 80 and .[0].raw_y == 80'
    eventually screen_is 200 275 0 0 0
    xdotool key m
    eventually status_is '.nodes == []'

    # The overlay's panel darkens the top left.
    eventually screen_is 4 80 255 0 0
    xdotool key o
    eventually screen_is 4 80 77 0 0
    xdotool key q
    wait "$renderer"
    eventually status_is '.renderers == []'
done
stop_daemon
