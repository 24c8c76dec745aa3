#!/usr/bin/env bash
# scoot run restarts what dies or hangs, stays stopped when told to, and leaves no orphan.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq pgrep

scoot init mine >/dev/null
exits 1 'left alone' scoot init mine
sed -i -E 's/<!-- (<screen .*) -->/\1/' mine/show.xml

start() {
    rm -f ready
    scoot run mine/show.xml "${free_ports[@]}" --headless --fake walk --scene "$1" >ready 2>>run.log &
    supervisor=$!
    eventually grep -qs '^ready' ready
    http=$(sed -n '1s/.*http=//p' ready)
    eventually is_whole
}
child() { pgrep -P "$supervisor" -f -- "$1"; }
is_whole() { status_is '([.renderers[].screen] | sort) == ["left", "right"] and .nodes != []' 2>/dev/null; }
is_replaced() { [[ $(child "$1" || echo "$2") != "$2" ]]; }
all_are_gone() { ! ps -o stat= -p "$children" | grep -qv Z; }

start picture
grep -q "recording in $XDG_STATE_HOME" run.log
for victim in KILL:scootd KILL:=left KILL:fake\ --to STOP:=right; do
    pid=$(child "${victim#*:}")
    kill "-${victim%%:*}" "$pid"
    SCOOT_TEST_PATIENCE_S=60 eventually is_replaced "${victim#*:}" "$pid"
    eventually is_whole
done

# The renderers follow the show's screens, and one whose screen stays is left alone.
pid=$(child '=left')
sed -i -e 's/<screen name="right"/<screen name="far"/' -e 's/"picture"/"renamed"/' mine/show.xml
eventually status_is '([.renderers[].screen] | sort) == ["far", "left"]'
sed -i 's/<screen name="far"/<screen name="right"/' mine/show.xml
eventually is_whole
[[ $(child '=left') == "$pid" ]]
# The scene that it was started on has gone, and the daemon comes back without it.
pid=$(child scootd)
kill -KILL "$pid"
eventually is_replaced scootd "$pid"
eventually is_whole

children=$(pgrep -d, -P "$supervisor")
kill "$(child '=left')"
wait "$supervisor"
all_are_gone
scoot verify "$XDG_STATE_HOME/scoot/recordings"

start embers
children=$(pgrep -d, -P "$supervisor")
kill -KILL "$supervisor"
eventually all_are_gone
