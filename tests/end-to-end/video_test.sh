#!/usr/bin/env bash
# Films: their kinds and colours, the frame for each tick, and their way to a renderer.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs convert curl ffmpeg jq

film() { ffmpeg -v error -y -f lavfi -i "$@"; }
halves='color=0xe08020:s=160x180:d=0.2,format=rgba,pad=320:180:0:0:0x2040c0'
bt709=(-vf scale=out_color_matrix=bt709 -colorspace bt709)
film "$halves" "${bt709[@]}" -c:v libx264 -pix_fmt yuv420p h264.mp4
film "$halves" -vf scale=out_range=pc -color_range pc -c:v libx264 -pix_fmt yuv420p full-601.mkv
film "$halves" "${bt709[@]}" -c:v libx265 -x265-params log-level=none -pix_fmt yuv420p10le hevc.mov
film "$halves,scale=322:182" -c:v libvpx-vp9 -pix_fmt yuv420p odd.webm
film "$halves" -c:v hap -format hap_q hap-q.mov
film "$halves" -c:v hap hap-1.mov
film "$halves,transpose=clock" -c:v libx264 -pix_fmt yuv420p lying.mp4
ffmpeg -v error -i lying.mp4 -c copy -metadata:s:v rotate=90 turned.mp4
ffmpeg -v error -i turned.mp4 -frames:v 1 turned.png
for file in h264.mp4 full-601.mkv hevc.mov odd.webm hap-{q,1}.mov; do
    draw "<video file='$file'/>"
    { pixel_is drawn.png 1 1 224 128 32 && pixel_is drawn.png 319 178 32 64 192; } || fail "$file has other colours"
done
draw "<video file='turned.mp4' fit='stretch'/>"
[[ $(convert drawn.png \( turned.png -resize '320x180!' \) -compose difference -composite -format '%[fx:mean < 0.02]' info:) == 1 ]]

# What is no brighter than paper comes back from HDR as it went in. HLG's gamma acts on greys as it does here.
for trial in 'smpte2084 0xb06020 176 96 32' 'arib-std-b67 0x909090 144 144 144'; do
    read -r curve colour red green blue <<<"$trial"
    film "color=$colour:s=320x180:d=0.1,format=gbrp" -c:v ffv1 hdr.mkv \
        -vf "zscale=tin=iec61966-2-1:pin=bt709:t=$curve:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le"
    draw "<video file='hdr.mkv'/>"
    pixel_is drawn.png 9 9 "$red" "$green" "$blue" 9 || fail "$curve has other colours"
done

sheer='color=red@0.5:s=64x64:d=0.2,format=rgba'
film "$sheer" -c:v libvpx-vp9 -pix_fmt yuva420p alpha.webm
film "$sheer" -c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le prores.mov
film "$sheer" -c:v hap -format hap_alpha hap.mov
for file in alpha.webm prores.mov hap.mov; do
    draw "<video file='h264.mp4'/><video file='$file' fit='contain'/>"
    { pixel_is drawn.png 200 90 143 32 96 && pixel_is drawn.png 260 90 32 64 192; } || fail "$file has no alpha"
done

# Twenty frames a second for a second, each 12 lighter than the last.
counting='color=s=64x36:r=20:d=1,format=rgb24,geq=r=12*N:g=12*N:b=12*N'
film "$counting" -c:v libx264 -crf 5 -g 8 -bf 2 -pix_fmt yuv420p count.mp4
film "$counting" -c:v libvpx-vp9 -lossless 1 -g 8 -pix_fmt yuv420p count.webm
ffmpeg -v error -i count.mp4 -f lavfi -i sine=d=1.5 -c:v copy -output_ts_offset 2 count.mkv -map 0 -c copy count.ts
film "$counting" -c:v libx264 -crf 5 -g 8 -bf 2 -pix_fmt yuv420p count.avi
for file in count.{mp4,webm,mkv,ts,avi}; do
    for tick in 0 2 3 59 60 344; do
        draw "<video file='$file'/>" $((tick + 1))
        grey=$((12 * (tick % 60 / 3)))
        pixel_is drawn.png 9 9 "$grey" "$grey" "$grey" 4 || fail "$file shows another frame at tick $tick"
    done
done
draw "<tiles image='count.mp4' columns='4'/>" 130 --video out.mp4
ffmpeg -v error -i out.mp4 -vf format=rgb24,crop=1:1 -f rawvideo - | od -An -tu1 -v -w3 |
    awk '($1 - 12 * int((NR - 1) % 60 / 3)) ^ 2 > 30 { exit 1 } END { exit NR != 130 }'

# It begins anew whenever its scene comes on.
echo '<show><playlist seconds="1.25" fade="0"/><scene><video file="count.mp4"/></scene><scene/></show>' >turns.xml
scoot sim turns.xml --ticks $((150 + 32)) --stream - | scoot-render --from - --headless --size 32x18 --png turns.png
pixel_is turns.png 9 9 120 120 120 4

film 'testsrc=s=64x36:d=4' whole.mkv
head -c $(($(stat -c %s whole.mkv) / 2)) whole.mkv >cut.mkv
exits 1 'cut short' scoot-render --probe cut.mkv
head -c 900 h264.mp4 >cut.mp4
echo '<show><scene><video file="cut.mp4"/></scene></show>' >cut.xml
exits 1 'cut.mp4 cannot be played' scoot check cut.xml
echo '<show><scene><swarm shape="h264.mp4"/></scene></show>' >shape.xml
exits 1 "expected a picture's file" scoot check shape.xml

# A film of 150 MB is in nobody's memory, is sent once, and is recorded beside the history.
film 'color=lime:s=1920x1080:r=12:d=2' -c:v rawvideo -pix_fmt bgr24 large.avi
echo '<show><record size="1"/><stage width="64" height="36"/><scene><video file="large.avi"/></scene></show>' >show.xml
export ASAN_OPTIONS=quarantine_size_mb=0
start_daemon show.xml --record tape
peak_of() { awk '/VmHWM/ { print $2 }' "/proc/$1/status"; }
before=$(peak_of "$daemon")
stage_is 9 9 0 255 0
(($(peak_of "$daemon") - before < 60000))
scoot-render "$stream" --headless 2>>renderer.log &
renderer=$!
eventually status_is '.renderers[0] | .frames > 60 and .bytes < 1e6'
eventually status_is '.recording | .asset_bytes > 1.4e8 and .bytes < 1e6'
cp cut.mp4 next.avi
mv next.avi large.avi
eventually has_reason 'The film large.avi cannot be played'
stop "$renderer"
stop_daemon
rm -r large.avi cache
scoot sim --log tape --ticks 5 --stream - | scoot-render --from - --headless --png replayed.png
pixel_is replayed.png 9 9 0 255 0

# The cache gives up what was used longest ago, and never what the show needs.
draw "<video file='h264.mp4'/>" 1 --cache 1
draw "<video file='count.mp4'/>" 1 --cache 1
(($(find cache/scoot/films -type f | wc -l) == 2))
draw "<video file='odd.webm'/><video file='hap.mov' opacity='0'/>" 1 --cache 0
pixel_is drawn.png 1 1 224 128 32

# A window does not wait for its frames, and gets them all the same.
start_display
film 'color=0xe08020:s=64x36:d=3:r=2,tpad=stop_duration=600:color=blue' late.mp4
convert -size 9x9 xc:red red.png
echo '<show><playlist seconds="999" fade="0"/><scene name="a"><video file="late.mp4"/></scene>
  <scene name="b"><image file="red.png"/></scene><scene name="c" background="#0f0"><video file="cut.mp4"/></scene></show>' >show.xml
port=$(free_port)
start_daemon show.xml --stream-port "$port"
scoot-render "$stream" --backend cpu --size 320x180 2>>renderer.log &
eventually wall_is 0 0 255

# It starts again with its daemon. Another scene's picture never stands in for a film, and a lost copy is fetched anew.
stop_daemon
start_daemon show.xml --stream-port "$port"
eventually wall_is 224 128 32
scoot set scene b --to "$http"
eventually wall_is 255 0 0
scoot set scene c --to "$http"
eventually wall_is 0 255 0
find cache/scoot/films -type f -delete
scoot set scene a --to "$http"
eventually wall_is 0 0 255
