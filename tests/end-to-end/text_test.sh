#!/usr/bin/env bash
# Words: how they are laid out, what is missing, and changing them while the show runs.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs convert jq curl oscsend fc-match

# Whether a condition holds of the box round all that shows: its left, top, right and bottom.
ink_is() {
    local left top width height
    # shellcheck disable=SC2034 # the condition uses them
    IFS='x+' read -r width height left top < <(convert "$1" -bordercolor black -border 1 -threshold 25% -format '%@\n' info:)
    # shellcheck disable=SC2034
    local right=$((left + width)) bottom=$((top + height))
    (($2))
}

draw '<text size="40">HH</text>'
ink_is drawn.png 'left + right > 316 && left + right < 326 && height >= 28 && height <= 31'
for words in 'Hello' 'שלום' 'مرحبا'; do
    draw "<text size='30' align='left' valign='top' region='20 10 280 160'>$words</text>"
    ink_is drawn.png 'left >= 20 && left < 26 && top > 10 && top < 26'
    draw "<text size='30' align='right' valign='bottom' region='20 10 280 160'>$words</text>"
    ink_is drawn.png 'right > 294 && right <= 302 && bottom > 155 && bottom <= 172'
done
draw '<text size="30" region="80 0 160 180">one two three four five</text>'
ink_is drawn.png 'left >= 80 && right <= 242 && height > 80'
draw "<text size='90' region='80 40 160 100'>$(printf 'far too many words %.0s' {1..9}) Donaudampfschifffahrt</text>"
ink_is drawn.png 'left >= 80 && right <= 242 && top >= 40 && bottom <= 142 && width > 110'
draw '<text size="20">&lt;b&gt;&amp;amp;</text>'
ink_is drawn.png 'width > 90'

# Emoji keep their colours. On a 4K output a stem's edge is two pixels wide at most.
draw '<text size="120" color="#00f">🟥</text>'
[[ $(convert drawn.png -format '%[fx:p{160,90}.r > 0.7 && p{160,90}.b < 0.4]' info:) == 1 ]]
draw '<text size="120">I</text>' 1 --size 3840x2160
(($(convert drawn.png -crop 3840x1+0+1080 -colorspace gray -depth 8 gray:- | od -An -tu1 -v -w1 | awk '$1 > 10 && $1 < 245' | wc -l) <= 4))

cp "$(fc-match -f '%{file}' 'DejaVu Sans Mono:bold')" mine.ttf
draw '<text size="30" font="DejaVu Sans Mono Bold">iiii</text>'
mv drawn.png named.png
draw '<text size="30" font="mine.ttf">iiii</text>'
ink_is drawn.png 'width > 65'
cmp drawn.png named.png
cp "$(fc-match -f '%{file}' 'DejaVu Sans')" other.ttf
draw '<text size="30" font="mine.ttf" opacity="0">iiii</text><text size="30" font="other.ttf">iiii</text>'
ink_is drawn.png 'width < 40'
check() { echo "<show><scene>$1</scene></show>" >bad.xml && scoot check bad.xml; }
exits 1 'The font "Nonesuch Bold" is not installed' check '<text font="Nonesuch Bold">a</text>'
exits 1 'the font gone.otf: cannot open' check '<text font="gone.otf">a</text>'
echo words >words.ttf
exits 1 'words.ttf is damaged, or is no font' check '<text font="words.ttf">a</text>'
exits 1 '(U+10FF00)' check '<text>a&#x10ff00;</text>'
exits 1 'holds only words, but here is <b>' check '<text><b>a</b></text>'

cat >show.xml <<END
<show><stage width="320" height="180"/><scene name="s">
  <text size="20" font="mine.ttf" valign="top">
    I
  </text>
  <flinch text="I" region="0 60 320 120" count="300" size="3"/>
</scene></show>
END
start_daemon show.xml --record tape
shows() { stage_is 0 0 0 0 0 && convert stage.png -crop "$1" +repage part.png && ink_is part.png "$2"; }
eventually shows 320x60+0+0 'width > 2 && width < 14 && height < 20'
rm mine.ttf
oscsend 127.0.0.1 "$osc" /scoot/scenes/s/text/text s $'<b>a & b</b>\nsecond'
eventually shows 320x60+0+0 'width > 130 && height > 35'
shows 320x120+0+60 'width < 30'
for words in $'\xc2\xa0' W WW WWW WIDE; do oscsend 127.0.0.1 "$osc" /scoot/scenes/s/flinch/text s "$words"; done
eventually shows 320x120+0+60 'width > 120'
eventually status_is '.show.building | not'
scoot set scenes/s/text/font Nonesuch --to "$http"
eventually has_reason 'The font .Nonesuch. is not installed'
scoot set scenes/s/text/font Serif --to "$http"
eventually lacks_reason Nonesuch
eventually status_is '.show.building | not'
stage_is 0 0 0 0 0
curl -s "127.0.0.1:$http/api/save" -d ''
eventually grep -q '>&lt;b&gt;a &amp; b&lt;/b&gt;$' show.xml
stop_daemon

# A replay needs no font.
echo '<fontconfig/>' >none.conf
FONTCONFIG_FILE=$PWD/none.conf scoot verify tape
FONTCONFIG_FILE=$PWD/none.conf scoot sim --log tape --stream - | scoot-render --from - --headless --backend cpu --png replayed.png
cmp stage.png replayed.png
