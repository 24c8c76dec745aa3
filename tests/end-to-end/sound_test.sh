#!/usr/bin/env bash
# What a renderer plays, as SDL's disk driver captures it.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq ffmpeg
export SDL_AUDIODRIVER=disk

tone() { ffmpeg -v error -f lavfi -i "aevalsrc=0.2*sin(2*PI*$1*t)|0.2*sin(2*PI*$1*t):d=$2" "${@:3}"; }
tone 200 0.25 -ar 22050 room.flac
tone 600 0.5 a.wav
tone 1800 0.5 b.mp3
tone 5400 0.5 -q:a 8 c.ogg
ffmpeg -v error -f lavfi -i color=red:s=64x36:d=1 -f lavfi -i 'aevalsrc=0.5*lt(t\,0.1)*sin(2*PI*3000*t):d=0.6' film.mp4
cat >show.xml <<XML
<show>
  <stage width="64" height="36"/> <audio volume="2"/> <playlist fade="0" seconds="9999"/>
  <scene name="room"><sound file="room.flac" pan="-1" volume="0.5"/></scene>
  <scene name="film"><video file="film.mp4" volume="0.5"/></scene>
  <on event="trigger" name="all"><sound file="a.wav" volume="0.5"/><sound file="b.mp3" volume="0.5"/><sound file="c.ogg" volume="0.5"/></on>
  <on event="scene" scene="film"><wait seconds="2"/><sound file="a.wav"/></on>
</show>
XML
exits 0 'good show' scoot check show.xml
head -c 3000 /dev/zero >bad.mp3
echo '<show><scene><sound file="bad.mp3"/></scene></show>' >bad.xml
exits 1 'bad.mp3 cannot be played' scoot check bad.xml

# The first has no device, until its folder is there.
start_daemon show.xml
SDL_DISKAUDIOFILE=device/heard.raw scoot-render "$stream" --headless 2>first.log &
first=$!
eventually has_reason 'no sound device'
mkdir device
eventually lacks_reason 'sound'
# The second never has one, and so is passed over when the first goes.
SDL_AUDIODRIVER=none scoot-render "$stream" --headless 2>deaf.log &
eventually status_is '.renderers | length == 2'
SDL_DISKAUDIOFILE=second.raw scoot-render "$stream" --headless 2>second.log &
eventually status_is '[.renderers[] | .audible] == [true, false, false] and all(.renderers[]; .fps > 0)'

# listen SECONDS NAME [COMMAND...]: what is played from the command on.
listen() {
    local from
    from=$(($(stat -c %s "$heard") / 8 * 8))
    "${@:3}"
    eventually has_grown $((from + $1 * 384000))
    tail -c +$((from + 1)) "$heard" >"$2"
}
has_grown() { (($(stat -c %s "$heard") >= $1)); }
is_near() { ((($1 - $2) ** 2 <= 4)) || fail "the level is $1%, not $2%"; }
heard=device/heard.raw
listen 1 all.raw scoot set --to "$http" trigger/all
for hertz in 600 1800 5400; do is_near "$(loudness all.raw 1 $hertz)" 20; done
is_near "$(loudness all.raw 0 200)" 28
is_near "$(loudness all.raw 1 200)" 0
[[ ! -e second.raw ]]

stop "$first"
heard=second.raw
eventually test -s second.raw
scoot set --to "$http" blackout on
began=$(scoot status "$http" --json | jq .tick)
eventually status_is ".tick > $began + 40"
listen 1 dark.raw scoot set --to "$http" trigger/all
[[ $(tail -c 300000 dark.raw | tr -d '\0\200' | wc -c) == 0 ]]
scoot set --to "$http" blackout off

# The film beeps as each lap begins, though its sound is shorter than its picture; and so with the rule's chime.
listen 3 film.raw scoot set --to "$http" next
onsets() {
    ffmpeg -f f32le -ar 48000 -ac 2 -i film.raw -af "pan=mono|c0=c1,bandpass=f=$1:width_type=q:w=6,silencedetect=n=0.1:d=0.2" -f null - 2>&1 |
        sed -n 's/.*silence_end: \([0-9.]*\).*/\1/p'
}
onsets 3000 | awk -v chime="$(onsets 600 | head -n 1)" '($1 - chime) ^ 2 < 0.15 ^ 2 { found = 1 } END { exit !found }'
