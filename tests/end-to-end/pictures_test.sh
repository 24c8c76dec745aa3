#!/usr/bin/env bash
# Pictures as designers send them, how they fit, and slide shows.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs convert curl jq

# Orange on the left and blue on the right, with enough noise at the bottom for half a file to be half a picture.
convert -size 160x120 xc:'#e08020' xc:'#2040c0' +append \( -size 320x60 xc: -seed 1 +noise random \) -append -depth 8 a.png
for kind in jpg webp gif tiff; do convert a.png "a.$kind"; done
convert a.png -colorspace CMYK cmyk.jpg
# A profile whose red is sRGB's blue, and the other way round.
convert a.png -separate -swap 0,2 -combine -type TrueColor -profile "$fixtures/swapped.icc" -write a.swapped.jpg a.swapped.png
convert a.png -rotate 90 -orient left-bottom turned.tiff
cp "$fixtures/halves.heic" a.heic
cat >a.svg <<END
<!-- $(printf 'A long licence. %.0s' {1..400}) -->
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 9"><path fill="#e08020" d="M0 0h8v9H0z"/><path fill="#2040c0" d="M8 0h8v9H8z"/></svg>
END
for file in a.* cmyk.jpg turned.tiff; do
    draw "<image file='$file'/>"
    { pixel_is drawn.png 40 40 224 128 32 14 && pixel_is drawn.png 280 40 32 64 192 14; } || fail "$file has other colours"
    for percent in 50 95; do
        head -c $(($(stat -c %s "$file") * percent / 100)) "$file" >"cut-$file"
        echo "<show><scene><image file='cut-$file'/></scene></show>" >cut.xml
        exits 1 "cut.xml:1: <image file=\"cut-$file\">: " scoot check cut.xml
    done
done

convert -size 16x9 xc:'#e0802080' -depth 8 -type TrueColorAlpha sheer.tiff
draw "<image file='sheer.tiff'/>"
pixel_is drawn.png 9 9 112 64 16
echo '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="a.png"/></svg>' >linked.svg
echo '<show><scene><image file="linked.svg"/></scene></show>' >linked.xml
exits 1 'the SVG links to another picture' scoot check linked.xml

# A drawing of 16 units is sharp at 4K.
draw "<image file='a.svg'/>" 1 --size 3840x2160
pixel_is drawn.png 1918 9 224 128 32
pixel_is drawn.png 1921 9 32 64 192

# What is too large to send is scaled down. What no camera makes is refused by its header.
convert -size 4200x40 xc:'#e08020' xc:'#2040c0' +append -depth 8 wide.png
convert wide.png wide.jpg
for file in wide.png wide.jpg; do
    draw "<image file='$file' fit='stretch'/>"
    pixel_is drawn.png 280 170 32 64 192
done
{ printf 'GIF89a\x60\xea\x60\xea' && tail -c +11 a.gif; } >vast.gif
echo '<show><scene><image file="vast.gif"/></scene></show>' >vast.xml
exits 1 '60000x60000, past the limit of 250 million pixels' scoot check vast.xml
echo '<show><scene><image file="vast.xml"/></scene></show>' >text.xml
exits 1 'not a PNG, JPEG, SVG, WebP, GIF, TIFF or HEIC' scoot check text.xml

convert -size 30x90 xc:red xc:lime xc:blue +append square.png
draw "<image file='square.png' fit='contain'/>"
pixel_is drawn.png 68 90 0 0 0
pixel_is drawn.png 72 2 255 0 0
draw "<image file='square.png' region='0 0 60 180'/>"
pixel_is drawn.png 10 90 0 255 0
pixel_is drawn.png 62 90 0 0 0

# A logo on white is the logo, and has no slab round it or in its hole.
convert -size 320x180 xc:white -fill red -draw 'circle 160,90 160,20' -fill white -draw 'circle 160,90 160,60' logo.jpg
draw "<flinch shape='logo.jpg' count='2000' size='6' brush='square' vary='0'/>"
pixel_is drawn.png 20 20 0 0 0
pixel_is drawn.png 160 90 0 0 0
pixel_is drawn.png 210 90 255 0 0 12

# A pattern deals out its files, each in its own proportions.
convert -size 40x40 xc:red leaf1.png
convert -size 80x20 xc:lime leaf2.png
draw "<flinch sprite='leaf*.png' size='80'><object at='80 90'/><object at='240 90'/></flinch>"
pixel_is drawn.png 80 125 255 0 0
pixel_is drawn.png 240 95 0 255 0
pixel_is drawn.png 240 105 0 0 0

mkdir photos
convert -size 32x18 xc:red photos/2.png
convert -size 32x18 xc:lime photos/010.webp
head -c 300 a.jpg >photos/5.jpg
touch photos/Thumbs.db photos/._2.png
for turn in '50 255 0 0' '110 0 255 0' '170 255 0 0'; do
    read -r ticks red green blue <<<"$turn"
    draw "<image file='photos/' seconds='1'/>" "$ticks"
    pixel_is drawn.png 9 9 "$red" "$green" "$blue"
done
exits 0 'photos/5.jpg is passed over' scoot check drawn.xml

sed "s/seconds='1'/seconds='0.5' fade='0'/" drawn.xml >show.xml
start_daemon show.xml --record tape
eventually has_note 'photos/5.jpg is passed over'
scoot set nodes/merge 5 --to "$http"
convert -size 32x18 xc:blue photos/5.jpg
eventually stage_is 9 9 0 0 255
rm photos/[025]*
eventually has_note 'There is no picture in photos/'
eventually stage_is 9 9 0 0 0
convert -size 32x18 xc:yellow photos/new.tiff
eventually stage_is 9 9 255 255 0
# An edit can still be taken back, and that brings back no old slide.
curl -fs "127.0.0.1:$http/api/undo" -d ''
eventually status_is '.show | .undo_steps == 0 and (.building | not)'
stage_is 9 9 255 255 0
stop_daemon
rm -r photos
scoot verify tape
scoot sim --log tape --stream - | scoot-render --from - --headless --png replayed.png
pixel_is replayed.png 9 9 255 255 0
