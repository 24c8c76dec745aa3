#!/usr/bin/env bash
# What the operator has done survives a crash, and a crash leaves nothing half written.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl

mkdir piece
echo '<show><scene name="a"><flinch count="9"/></scene><scene name="b"/></show>' >piece/show.xml
is_noted() { grep -qas "$1" state/scoot/shows/*/memo; }
operate() {
    scoot set --to "$http" scenes/a/flinch/count "$1"
    scoot set --to "$http" scene b
    scoot set --to "$http" target 30 40
    scoot set --to "$http" blackout on
    eventually is_noted blackout
}
is_as_left() {
    status_is '.scene == "b" and .desk.held and .desk.blackout and .desk.target == [30, 40] and .show.unsaved' &&
        [[ $(scoot get --to "$http" scenes/a/flinch/count) == "$1" ]]
}
is_afresh() { status_is '.scene == "a" and ([.desk.held, .desk.blackout, .desk.target, .show.unsaved] | any | not)'; }

start_daemon piece/show.xml
operate 11
for _ in 1 2; do
    crash_daemon
    start_daemon piece/show.xml --record tape
    eventually is_as_left 11
    has_note 'carried on as it was'
done
test ! -e piece/show.xml.unsaved

# A second daemon on the same show takes nothing from the first.
first=$daemon first_http=$http
start_daemon piece/show.xml
is_afresh
stop_daemon
daemon=$first http=$first_http
eventually status_is '.tick > 70'
crash_daemon
scoot verify tape >/dev/null

# The memo begins with its date.
u32 0 $((EPOCHSECONDS - 6 * 60)) | dd of="$(echo state/scoot/shows/*/memo)" conv=notrunc 2>/dev/null
start_daemon piece/show.xml
is_afresh
has_note 'put aside in .*piece/show.xml.unsaved'
grep -q 'count="11"' piece/show.xml.unsaved

# The file wins over changes to an older one, but the stage stays dark.
operate 12
crash_daemon
echo '<!-- later -->' >>piece/show.xml
start_daemon piece/show.xml
status_is '.desk.blackout and .show.unsaved == false'
grep -q 'count="12"' piece/show.xml.unsaved
test ! -e piece/show.xml.unsaved.2

# A stop on purpose is how an attendant ends a blackout.
operate 13
stop_daemon
start_daemon piece/show.xml
is_afresh
has_note 'put aside in .*piece/show.xml.unsaved'
grep -q 'count="13"' piece/show.xml.unsaved
stop_daemon

start_daemon
scoot set --to "$http" nodes/merge 7
eventually is_noted 'merge="7"'
crash_daemon
start_daemon
[[ $(scoot get --to "$http" nodes/merge) == 7 ]]
stop_daemon

# Killed at each step of a Save.
needs strace
strace -o /dev/null true 2>/dev/null || skip 'the rest holds, but tracing is not allowed here'
rm piece/show.xml.*
cp piece/show.xml before.xml
for call in fsync /^rename; do
    for nth in 1 2; do
        rm -f ready
        strace -f -o /dev/null -e "trace=$call" -e "inject=$call:signal=KILL:when=$nth" \
            scootd piece/show.xml "${free_ports[@]}" >ready 2>>daemon.log &
        eventually grep -qs '^ready' ready
        curl -fsS "127.0.0.1:$(sed 's/.*http=//' ready)/api/save" -d '' >/dev/null || true
        wait $! 2>/dev/null || true
        start_daemon piece/show.xml
        stop_daemon
        cmp piece/show.xml before.xml
        [[ -z $(find piece -type f ! -name show.xml ! -name show.xml.bak) ]] || fail "$call $nth leaves $(ls -A piece)"
    done
done
