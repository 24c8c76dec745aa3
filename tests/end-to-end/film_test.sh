#!/usr/bin/env bash
# A film has exactly the frames of the stream, and a still picture is even.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs ffmpeg ffprobe convert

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
