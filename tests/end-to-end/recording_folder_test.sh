#!/usr/bin/env bash
# A recording's folder holds each asset once, for as long as it is needed, and no secret.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq convert zstd time

# About 200 kB that no compression shrinks.
new_photo() { convert -seed "$1" -size 260x260 xc: +noise Random -depth 8 draft.png && mv draft.png photo.png; }
write_show() {
    cat >show.xml <<END
<show><stage width="320" height="180"/><record segment="1" $1/>
<!-- <hook command="echo old-secret"/> -->
<hook command="true new-secret"/>
<scene><tiles image="photo.png" columns="4"/></scene></show>
END
}
assets() { find tape/assets -type f ! -name index; }
has_assets() { [[ $(assets 2>/dev/null | wc -l) == "$1" ]]; }
has_segment() { compgen -G "tape/$(printf %08d "$1")-*" >/dev/null; }
is_kept() { assets 2>/dev/null | xargs -r md5sum | grep -q "$(md5sum <"$1" | cut -c-32)"; }

# The photograph is four times the recording's size, and pushes nothing out.
new_photo 1
write_show 'size="0.05"'
umask 022
start_daemon show.xml --record tape
eventually has_segment 4
has_segment 1
has_assets 1
is_kept photo.png
status_is ".recording.asset_bytes == $(stat -c %s photo.png) and .recording.bytes < 50000"
[[ -z $(find tape state/scoot/shows -perm /077) ]]
cat tape/*.scoot | zstd -dcq >records || true
grep -qa '<tiles image' records
grep -qa secret records && fail 'the recording holds the hook'

cp photo.png first.png
new_photo 2
eventually has_assets 2
stop_daemon
cp -r tape copy
rm photo.png
exits 0 'hashes match' scoot verify copy
cp tape/00000002-* alone.scoot
exits 1 'needs the folder assets beside it' scoot verify alone.scoot
cp -r tape/assets .
exits 0 'hashes match' scoot verify alone.scoot
for asset in assets/?*[0-9a-f]; do echo >>"$asset"; done
exits 1 'is damaged' scoot verify alone.scoot

# The first goes with the last segment that needs it.
new_photo 2
write_show 'size="0.01"'
start_daemon show.xml --record tape
scoot fake crowd --to "$osc" --quiet &
eventually has_assets 1
is_kept photo.png
stop $!

# A folder that is deleted is noticed, and begins again.
mv tape gone
eventually has_reason 'recording was deleted'
eventually is_kept photo.png
mv tape/assets gone-too
eventually is_kept photo.png
stop_daemon
scoot verify tape >/dev/null
start_daemon show.xml --record tape
eventually status_is '.recording.asset_bytes > 0'
rm -r tape/assets
eventually has_reason 'recording was deleted'
stop_daemon

# Past a bound of their own the oldest assets go, and no segment.
rm -r tape
write_show 'assets="0.5"'
start_daemon show.xml --record tape
for seed in 3 4 5; do
    new_photo "$seed"
    eventually is_kept photo.png
done
has_assets 2
has_segment 1
convert -size 500x500 xc: +noise Random -depth 8 photo.png
eventually has_reason 'do not all fit'
stop_daemon
exits 0 'Grey stands in' scoot sim --log tape

# A folder that is shared on purpose stays so, and what release 1 left open is closed.
mkdir -m 2770 shared
cp -r "$fixtures/release-1/recording" shared/tape
chmod 644 shared/tape/*
(umask 007 && exec scootd "${free_ports[@]}" --record shared/tape >/dev/null 2>>daemon.log) &
eventually compgen -G 'shared/tape/00000005-*' >/dev/null
stop $!
[[ $(stat -c %a shared/tape/*.scoot | xargs) == '640 640 640 660' ]]
exits 0 'hashes match' scoot verify shared/tape

# Summing up forty times as much takes no more memory.
echo '<show><nodes max="256"/><source repeats="off"/><scene/></show>' >crowd.xml
start_daemon crowd.xml --record short
scoot fake circle --as osc --people 250 --rate 60 --seconds 2 --to "$osc" --quiet
stop_daemon
mkdir long
for i in {10..49}; do cp short/*.scoot "long/$i.scoot"; done
short_kib=$(peak_kib scoot info short --json --png short.png)
samples=$(jq .samples said.txt)
long_kib=$(peak_kib scoot info long --json --png long.png)
grep '^{' said.txt | jq -e ".samples == 40 * $samples and .peak == 250" >/dev/null
((long_kib - short_kib < 4000)) || fail "$long_kib KiB against $short_kib"
(($(peak_kib scoot export long --output /dev/null) - short_kib < 4000))

# Every later release must open version 2 as well.
exits 0 'hashes match' scoot verify "$fixtures/recording-2"
