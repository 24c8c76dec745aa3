#!/usr/bin/env bash
# What scripts rely on: exit statuses, hashes, dumps and saved streams.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs convert

for program in scootd scoot-render scoot; do
    exits 0 Usage "$program" --help
    exits 0 "$program " "$program" --version
    exits 2 '--help' "$program" --nonsense
done
exits 2 'the nearest is "replay"' scoot relpay
exits 2 'the nearest is "circle"' scoot fake cirlce
exits 1 'absent.csv: No such file' scoot replay absent.csv
exits 0 'good show' scoot check "$fixtures/show-1.xml"
printf '<show>\n<sceen/></show>' >bad.xml
exits 1 'bad.xml:2:' scoot check bad.xml
exits 1 'bad.xml:2:' scootd bad.xml
exits 1 'bad.xml:2:' scoot run bad.xml

sim() { scoot sim "$fixtures/show-1.xml" --ticks 120 "$@"; }
ending=$(sim --fake walk 2>&1)
[[ $ending =~ ^ticks=120\ hash=[0-9a-f]{16}$ ]]
[[ $(SCOOT_SIMD=scalar sim --fake walk 2>&1) == "$ending" ]]
[[ $(sim --fake walk --seed 2 2>&1) != "$ending" ]]
[[ $(sim --dump | sed -n '1p;19p') == $'layer,index,x,y\ntiles,17,30.000000,30.000000' ]]

sim --stream - | scoot-render --from - --headless --size 640x640 --png piped.png
pixel_is piped.png 480 230 0 255 0
pixel_is piped.png 480 100 0 0 0

scoot-render --from "$fixtures/stream-1.bin" --headless --png saved.png
pixel_is saved.png 2 2 255 0 0
head -c -3 "$fixtures/stream-1.bin" >cut.bin
exits 1 'cut short' scoot-render --from cut.bin --headless
exits 1 'not a Scoot frame stream' scoot-render --from bad.xml --headless
