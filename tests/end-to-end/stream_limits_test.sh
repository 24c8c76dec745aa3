#!/usr/bin/env bash
# A few bytes of frame stream cannot make a renderer take more memory than a show could.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs time

# message TYPE <BODY
message() { cat >body && printf %s "$1" && u32 "$(stat -c %s body)" && cat body; }
zeros() { head -c "$1" /dev/zero; }
# batch POINTS: plain discs with every column, all zero.
batch() {
    zeros $((3 + 4 + 13 * 4 + 1 + 8)) && u32 "$1" && printf '\x0f'
    for _ in 1 2 3 4; do zeros 1 && u32 $((($1 + 31) / 32)); done
}
# sheet ID POINTS...
sheet() {
    local points
    { u32 0 "$1" 0 0 0 $(($# - 1)) && for points in "${@:2}"; do batch "$points"; done; } | message SHET
}
hello() { u32 1 | message SCOT; }
# is_refused CAUSE <STREAM, having taken next to no memory. It waits for a frame before it decodes anything.
is_refused() {
    { cat && : | message FRAM; } >stream.bin
    local taken_kib
    taken_kib=$(peak_kib scoot-render --from stream.bin --headless)
    [[ $(<said.txt) == *"$1"* && $((taken_kib - usual_kib)) -lt 8000 ]] || fail "$taken_kib KiB, saying: $(<said.txt)"
}
usual_kib=$(peak_kib scoot-render --from "$fixtures/stream-1.bin" --headless)

{ hello && sheet 1 $((1 << 24)); } | is_refused 'limit of 4 million'
{ hello && sheet 1 4000001; } | is_refused 'limit of 4 million'
{ hello && sheet 1 4000000 4000000; } | is_refused 'limit of 4 million'
{ hello && sheet 1 9 && sheet 2 9 && sheet 3 4000000; } | is_refused 'one more than'

echo '<show><scene><flinch count="3999000" place="random"/><orbits count="900"/></scene></show>' >largest.xml
scoot sim largest.xml --ticks 1 --stream - 2>/dev/null | scoot-render --from - --headless

# An image whose header claims 30,000 px a side, in place of the fixture's.
png=$(grep -aboF PNG "$fixtures/stream-1.bin" | head -n 1 | cut -d: -f1)
cp "$fixtures/stream-1.bin" large.bin
{ printf IHDR && u32 30000 30000 && printf '\x08\x06\0\0\0'; } >header
read -r crc < <(gzip <header | tail -c 8 | od -An -N4 -tu4)
{ cat header && u32 "$crc"; } | dd of=large.bin bs=1 seek=$((png + 11)) conv=notrunc 2>/dev/null
taken_kib=$(peak_kib scoot-render --from large.bin --headless --size 64x36 --png large.png)
grep -q 'past the limit of 8192' said.txt
((taken_kib - usual_kib < 8000))
