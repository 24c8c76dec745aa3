#!/usr/bin/env bash
# A show that has run before starts, whatever has become of its files. One that has not is judged strictly.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl convert

mkdir piece
cat >good.xml <<'END'
<show><stage width="320" height="180"/><scene name="mine"><tiles image="photo.jpg"/></scene></show>
END
mend() { cp good.xml piece/show.xml && cp "$fixtures/quarters.jpg" piece/photo.jpg; }
shows_photo() { scoot-render "$stream" --headless --frames 2 --png now.png 2>>render.log && pixel_is now.png 40 30 255 0 0 12; }

mend
rm piece/photo.jpg
exits 1 'photo.jpg' scootd piece/show.xml "${free_ports[@]}"
mend
start_daemon piece/show.xml
crash_daemon

# survives CAUSE: it starts with its own picture, and says why until it is mended.
survives() {
    exits 1 '' scoot check piece/show.xml
    rm daemon.log
    start_daemon "$PWD/piece/../piece/show.xml"
    has_reason "last good one goes on: .*$1"
    grep -q "starting from the last good show.*$1" daemon.log
    shows_photo
    eventually cmp -s piece/show.xml.good good.xml
    mend
    eventually lacks_reason 'last good'
    crash_daemon
}
rm piece/photo.jpg && survives 'No such file'
head -c 400 "$fixtures/quarters.jpg" >piece/photo.jpg && survives damaged
echo 'a note' >piece/photo.jpg && survives 'not a PNG'
: >piece/show.xml && survives show.xml
rm piece/show.xml piece/photo.jpg && survives 'No such file'

# A copy that has rotted is mended, and a scene that has gone does not stop a supervised start.
# Without --foreground, timeout also sends SIGCONT, which can hang LeakSanitizer at the exit.
stored=$(find state -path '*/assets/*')
printf rot | dd of="$stored" conv=notrunc status=none
exits 0 'playlist runs in place of --scene' env NOTIFY_SOCKET="$scratch/nobody" \
    timeout --foreground --preserve-status 2 scootd piece/show.xml "${free_ports[@]}" --scene gone
cmp "$stored" piece/photo.jpg

# However often it is told to stop, it tidies up.
start_daemon piece/show.xml
eventually status_is '.tick > 30'
for _ in {1..2000}; do kill "$daemon" 2>/dev/null || break; done
wait "$daemon"

# The copy follows the show, and lets go of what that no longer needs.
start_daemon piece/show.xml
convert -size 8x8 xc:blue piece/photo.jpg
eventually status_is '.show.changes == 1'
crash_daemon
[[ $(find state -path '*/assets/*' | wc -l) == 1 ]]
rm -r piece
timeout 120 scoot run piece/show.xml "${free_ports[@]}" --headless --frames 2 --png now.png >/dev/null 2>>run.log
pixel_is now.png 40 30 0 0 255

# The unit puts the starter only where no show has ever run.
before_start=$(sed -n "s|/var/lib/scoot|piece|; s|^ExecStartPre=||p" "$source_dir/tools/packaging/systemd/scootd.service")
mkdir piece
(cd piece && sh -c "${before_start/piece/$PWD}")
test ! -e piece/show.xml
(umask 007 && XDG_STATE_HOME=$scratch/new sh -c "$before_start" >/dev/null)
[[ $(stat -c %a piece/show.xml) == 660 ]]

# Save puts back a file that has gone, and does not hide an image that has.
mend
start_daemon piece/show.xml
save() { curl -fsS "127.0.0.1:$http/api/save" -d '' >/dev/null && eventually status_is ".show.saves == $1"; }
rm piece/show.xml
eventually has_reason 'last good'
save 1
cmp piece/show.xml good.xml
eventually lacks_reason 'last good'
head -c 99 /dev/zero >piece/show.xml
save 2
scoot set --to "$http" nodes/merge 5
rm piece/photo.jpg
save 3
eventually has_reason 'photo.jpg'
stop_daemon

# On another machine, the copy that Save left will do.
mend
rm piece/show.xml.good
: >piece/show.xml
XDG_STATE_HOME=$scratch/other start_daemon piece/show.xml
status_is '.scene == "mine"'
stop_daemon

# A source's port that somebody has taken is waited for.
door=$(free_port) window=$(free_port)
echo "<show><source port='$door'/><source port='$window'/><scene/></show>" | tee door.xml >new.xml
start_daemon door.xml
stop_daemon
start_daemon --osc-port "$door"
squatter=$daemon
exits 1 'already in use' scootd new.xml "${free_ports[@]}"
start_daemon door.xml
has_reason 'is deaf'
exec {line}<>"/dev/tcp/127.0.0.1/$window"
stop "$squatter"
eventually lacks_reason 'is deaf'
# The other source was left alone meanwhile.
printf '<frame><node id="1" x="0.5" y="0.5"/></frame>\0' >&"$line"
eventually status_is '.counts.entered == 1'
stop_daemon
