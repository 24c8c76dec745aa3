#!/usr/bin/env bash
# Two projectors of one model, on Xorg's dummy driver, are switched off and on; and a Wayland compositor dies.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq Xorg xrandr xdotool openbox weston
# The libraries behind a window keep memory until the process ends.
export ASAN_OPTIONS=detect_leaks=0

cat >xorg.conf <<'END'
Section "ServerFlags"
    Option "AutoAddDevices" "false"
    Option "AutoAddGPU" "false"
EndSection
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 16000
EndSection
Section "Screen"
    Identifier "wall"
    Device "card"
    SubSection "Display"
        Virtual 1280 480
    EndSubSection
EndSection
END
# Not through the wrapper, which lets only somebody at the console start it.
PATH=/usr/lib/xorg:$PATH Xorg -config xorg.conf -logfile xorg.txt -displayfd 3 -nolisten tcp -noreset -novtswitch \
    -sharevts 3>display 2>xorg.log &
has_started() { test -s display || ! kill -0 $! 2>/dev/null; }
eventually has_started
test -s display || skip 'Xorg cannot be started here'
DISPLAY=:$(<display)
export DISPLAY
[[ $(xrandr) == *DUMMY1* ]] || skip 'this dummy driver has only one output'

xrandr --newmode wall 25 640 656 752 800 480 490 492 525
xrandr --addmode DUMMY0 wall
xrandr --addmode DUMMY1 wall
# The driver calls an output connected only when it is next asked.
arrange() { xrandr "$@" && xrandr --query >/dev/null; }
both() { arrange --output DUMMY0 --mode wall --pos 0x0 --primary --output DUMMY1 --mode wall --pos 640x0; }
only() { arrange --output "DUMMY$1" --mode wall --pos 0x0 --output "DUMMY$((1 - $1))" --off; }
only 1
openbox --startup "touch '$scratch/managed'" 2>openbox.log &
eventually test -e managed

write_show() {
    echo "<show><stage width='128' height='48'/><screen name='left' region='0 0 64 48' $1/>
        <screen name='right' region='64 0 64 48' $2/><scene/></show>" >show.xml
}
write_show '' ''
start_daemon show.xml
render() { scoot-render "$stream" --fullscreen --backend cpu --screen "$@" 2>>render.log & }
# is_at PID X, by the X server's word.
is_at() {
    local window
    window=$(xdotool search --all --onlyvisible --pid "$1" --name '^Scoot$' 2>/dev/null) &&
        [[ $(xdotool getwindowgeometry --shell "$window" 2>/dev/null) == *$'\n'X=$2$'\n'*WIDTH=640* ]]
}
is_hidden() { ! xdotool search --all --onlyvisible --pid "$1" --name '^Scoot$' >/dev/null 2>&1; }
are_in_place() { is_at "$left" 0 && is_at "$right" 640; }

# The left one powers up late.
render left --display 0 && left=$!
render right --display 1 && right=$!
eventually is_at "$left" 0
both
eventually are_in_place
eventually status_is '[.renderers[] | [.screen, .connector, .place]] | sort == [["left", "DUMMY0", "+0+0"], ["right", "DUMMY1", "+640+0"]]'
[[ $(scoot-render --displays | awk '{ print $1, $2, $3 }' | xargs) == '0 DUMMY0 +0+0 1 DUMMY1 +640+0' ]]

# Each is unplugged, is waited for, and comes back.
only 0
eventually has_reason 'renderer of right.* DUMMY1 is not connected'
is_hidden "$right"
both
eventually are_in_place
only 1
eventually has_reason 'renderer of left.* DUMMY0 is not connected'
is_hidden "$left"
eventually is_at "$right" 0
both
eventually are_in_place
only 0 && both
eventually are_in_place
eventually lacks_reason display

# The show names the displays. A renderer follows it, unless its command line overrules that.
write_show 'display="DUMMY1"' 'display="+0+0"'
eventually has_reason 'renderer of left.* wrong display: it is on DUMMY0.* belongs on DUMMY1'
stop "$left"
stop "$right"
render left && left=$!
render right && right=$!
eventually is_at "$left" 640
eventually is_at "$right" 0
eventually lacks_reason display

# Closing the window is still a way to stop.
xdotool search --all --pid "$right" --name '^Scoot$' windowactivate --sync
xdotool key alt+F4
wait "$right"

# One that hides another is named.
render right --display DUMMY1
eventually has_reason 'screens .* both fill the display DUMMY1'
stop $!
stop "$left"
exits 2 'a connector such as' scoot-render --display 256
write_show 'display="1920,1080"' ''
exits 1 'a connector such as' scoot check show.xml

# Inside the X server, because SDL cannot start on a compositor that has no keyboard or mouse.
mkdir -m 700 runtime
export XDG_RUNTIME_DIR=$scratch/runtime WAYLAND_DISPLAY=wall SDL_VIDEODRIVER=wayland
weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=wall --no-config >weston.log 2>&1 &
compositor=$!
eventually test -e runtime/wall
render left --display 0
eventually status_is '.renderers[0].fps > 0 and .renderers[0].place == "+0+0"'
kill -KILL "$compositor"
status=0
wait "$compositor" 2>/dev/null || true
wait $! || status=$?
((status == 1)) || fail "without its compositor, the renderer ended with $status"
stop_daemon
