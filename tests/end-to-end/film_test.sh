#!/usr/bin/env bash
# A film has exactly the frames of the stream, and a still picture is even.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs ffmpeg ffprobe convert jq

scoot-render --from "$fixtures/stream-1.bin" --video film.mp4 --size 161x91
[[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 film.mp4) == 20 ]]
exits 1 'is not installed' env PATH=/nowhere "$(command -v scoot-render)" --from "$fixtures/stream-1.bin" --video film.mp4

# Ctrl-C reaches the whole group, and ends a live film properly.
start_daemon --scene flinch
set -m
scoot-render "127.0.0.1:$stream" --video live.mp4 --size 64x36 2>render.log &
set +m
eventually test -s live.mp4
kill -INT -- "-$!"
wait $!
(($(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 live.mp4) > 0))
stop_daemon

# An encoder that stalls for a second loses no frame: the film is that of the same ticks, made at leisure.
echo '<show><stage width="320" height="180"/><scene><swarm count="300"/></scene></show>' >drift.xml
mkdir slow
cat >slow/ffmpeg <<'END'
#!/bin/sh
sleep 1
split -b $((320 * 180 * 4)) --filter md5sum >"$FRAMES"
END
chmod +x slow/ffmpeg
start_daemon drift.xml
FRAMES=live.txt PATH=$PWD/slow:$PATH scoot-render "$stream" --video live.mp4 --frames 120 2>>render.log
eventually status_is true
stop_daemon
scoot sim drift.xml --ticks "$(jq .tick status.json)" --stream drift.bin 2>/dev/null
FRAMES=all.txt PATH=$PWD/slow:$PATH scoot-render --from drift.bin --video all.mp4 2>>render.log
[[ $(wc -l <live.txt) == 120 && $(<all.txt) == *"$(<live.txt)"* ]] || fail 'the live film skips'

# Colours come back as they went in, for a player that takes any film for BT.709.
echo '<show><scene background="#00c000"/></show>' >green.xml
scoot sim green.xml --ticks 2 --stream - 2>/dev/null | scoot-render --from - --video green.mp4 --size 64x36 2>>render.log
[[ $(ffprobe -v error -show_entries stream=color_range,color_space,color_primaries -of csv=p=0 green.mp4) == tv,bt709,bt709* ]]
ffmpeg -v error -i green.mp4 -vf scale=in_color_matrix=bt709 -frames:v 1 green.png
pixel_is green.png 32 18 0 192 0 3

# Tiles at rest show no seams, however they are blended and whatever their size on screen.
convert -size 8x8 xc:white white.png
convert -size 8x8 'xc:rgba(255,255,255,0.5)' veil.png
for look in 'opacity="0.5" image="white.png"' 'opacity="0.5" blend="add" image="white.png"' 'image="veil.png"'; do
    echo "<show><scene background='#000'><tiles columns='70' $look/></scene></show>" >even.xml
    scoot sim even.xml --ticks 2 --stream even.bin 2>/dev/null
    scoot-render --from even.bin --headless --size 1280x720 --png even.png
    read -r least most < <(convert even.png -alpha off -format '%[fx:int(255*minima)] %[fx:int(255*maxima)]\n' info:)
    ((least >= 125 && most <= 130)) || fail "$look: from $least to $most"
done
