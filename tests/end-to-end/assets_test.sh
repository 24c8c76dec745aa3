#!/usr/bin/env bash
# A renderer gets assets ahead of need and keeps them, and health names one that cannot draw the show.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq import convert
start_display

noise() { convert -seed 1 -size 1000x700 xc:gray +noise Random -fill "$1" -draw 'rectangle 0,0 1000,350' "$2"; }
noise red photo.png
noise white mask.png
cat >show.xml <<'END'
<show>
  <stage width="800" height="600"/>
  <screen name="wall" mask="mask.png"/>
  <scene name="plain" background="#00f"><tiles columns="16" palette="#00f"/></scene>
  <scene name="photo"><tiles image="photo.png" columns="8"/></scene>
</show>
END
port=$(free_port)
start_daemon show.xml --scene plain --stream-port "$port" --record tape
scoot-render "$stream" --backend cpu --size 800x600 --screen wall 2>>renderer.log &
renderer=$!
screen_is() { import -window root screen.png && pixel_is screen.png 400 120 "$@"; }
sent() { scoot status "$http" --json | jq '.renderers[0].bytes'; }
little=$(($(stat -c %s mask.png) / 2))

eventually status_is ".renderers[0].bytes > $(cat photo.png mask.png | wc -c)"
eventually screen_is 0 0 255
before=$(sent)
scoot set live/scenes/plain/tiles/opacity 0.5 1 --to "$http"
for gamma in 1.8 2.0 2.4; do
    scoot set screens/wall/gamma "$gamma" --to "$http"
    scoot set scenes/plain/tiles/glint "0.${gamma#*.}" --to "$http"
done
scoot set scene photo --to "$http"
eventually screen_is 255 0 0
(($(sent) - before < little)) || fail "something was sent again"
status_is '.live != {}'
lacks_reason 'cannot draw'

# One that says nothing of itself is taken to be from the first release.
scoot set live/scenes/plain/tiles/opacity 0.7 --to "$http"
exec 5<>"/dev/tcp/127.0.0.1/$stream"
eventually has_reason 'at 127.0.0.1 cannot draw all of this show.*looks'
exec 5<&-

# A new picture takes over from the old one, and neither it nor the mask is sent to the next daemon's renderer.
noise lime new.png
mv new.png photo.png
eventually screen_is 0 255 0
stop_daemon
exits 0 'hashes match' scoot verify tape
start_daemon show.xml --scene photo --stream-port "$port"
eventually status_is '.renderers[0].frames > 60'
eventually screen_is 0 255 0
(($(sent) < little)) || fail "the assets were sent again"
stop "$renderer"
stop_daemon
