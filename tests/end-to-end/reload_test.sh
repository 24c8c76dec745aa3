#!/usr/bin/env bash
# Saving a show or its image reloads it; a bad edit is refused, and the hook hears of it.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl convert oscsend

cp "$fixtures/quarters.png" .
write_show() {
    cat <<EOF
<show><stage width="320" height="180"/><source timeout="off" silence="off"/>
<hook command='echo "\$SCOOT_HEALTH \$SCOOT_REASONS" >>hook.txt'/>
<screen name="right" region="160 0 160 180" rotate="180"/>
<scene name="$1"><tiles image="quarters.png" $2/></scene></show>
EOF
}
write_show first '' >show.xml
start_daemon show.xml
oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0 0
shows() { scoot-render "$stream" --screen right --headless --frames 2 --png now.png && pixel_is now.png "$@"; }
eventually shows 80 135 0 255 0
exits 1 'the nearest is right' scoot-render "$stream" --screen rigth --headless --frames 2

write_show renamed '' >draft.xml && mv draft.xml show.xml
eventually status_is '.scene == "renamed" and .nodes[0].visitor == 1'
convert -size 8x8 xc:blue quarters.png
eventually shows 80 135 0 0 255

write_show broken 'froce="1"' >show.xml
eventually status_is '.scene == "renamed" and any(.health.reasons[]; test("show.xml:4: .*froce"))'
eventually grep -qs '^unwell .*froce' hook.txt
write_show mended '' >show.xml
eventually status_is '.scene == "mended"'
eventually grep -q '^ok' hook.txt

scoot set --to "$http" scenes/mended/tiles/force 1
kill -HUP "$daemon"
eventually status_is '.show.unsaved == false and .nodes[0].visitor == 1'
grep -q 'force="1"' show.xml.unsaved

# Changes can be dropped while the file has a mistake, and are put aside at a stop.
scoot set --to "$http" scenes/mended/tiles/force 2
write_show broken 'froce="1"' >show.xml
eventually test -e show.xml.good
curl -fsS "127.0.0.1:$http/api/revert" -d '' >/dev/null
eventually status_is '.show.unsaved == false and .health.ok == false'
# A second fault is logged while the first stands.
is_logged() { oscsend 127.0.0.1 "$osc" /scoot/node s nonsense && grep -q 'warning: Input from .* refused' daemon.log; }
eventually is_logged
write_show mended '' >show.xml
eventually status_is '.health | tostring | test("froce") | not'
scoot set --to "$http" scenes/mended/tiles/force 3
stop_daemon
grep -q 'force="3"' show.xml.unsaved
grep -q 'force="1"' show.xml.unsaved.1

# Changes that cannot be put beside the file go to the state directory. The name is too long to take a suffix.
long=$(printf 'a%.0s' {1..245}).xml
cp show.xml "$long"
start_daemon "$long"
scoot set --to "$http" nodes/merge 9
kill -HUP "$daemon"
eventually status_is '.show.remark | test("put aside in .*/state/")'
grep -q 'merge="9"' state/scoot/shows/*/show.xml.unsaved
stop_daemon

# A power cut while a bad edit stands in the file.
start_daemon show.xml
write_show broken 'froce="1"' >show.xml
eventually test -e show.xml.good
stop_daemon
start_daemon show.xml
eventually status_is '.scene == "mended" and any(.health.reasons[]; test("show.xml:4: .*froce"))'
write_show again '' | sed 's|<show>|<show><listen osc="1"/>|' >show.xml
eventually status_is '.scene == "again" and (tostring | test("<listen> or <record> waits"))'
test ! -e show.xml.good
write_show filmed '' | sed 's|<show>|<show><record folder="kept"/>|' >show.xml
eventually status_is '.scene == "filmed" and (tostring | test("<record> waits"))'
stop_daemon
