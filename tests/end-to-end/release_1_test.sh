#!/usr/bin/env bash
# What release 1 stored still opens, whole. Every expected figure and picture here is release 1's own.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq compare
stored=$fixtures/release-1

scoot check "$stored/show.xml" >/dev/null

# The first segment is gone, so each replay begins from a snapshot of all eight layers in motion.
exits 0 '360 ticks replayed; 6 hashes match' scoot verify "$stored/recording"
for segment in "$stored"/recording/*; do
    exits 0 '2 hashes match' scoot verify "$segment"
done
for from in 0 2.5 4.5; do
    exits 0 'ticks=480 hash=3a2755f5c188fcaf' scoot sim --log "$stored/recording" --from "$from"
done
scoot info "$stored/recording" --json |
    jq -e '.samples == 360 and .ids == 3 and .peak == 3 and .seconds == 5.95 and .x[0] == 150.899993896484' >/dev/null

gunzip <"$stored/stream.bin.gz" >stream.bin
for frame in 20 150; do
    scoot-render --from stream.bin --headless --size 160x90 --frames "$frame" --png now.png
    difference=$(compare -alpha off -metric MAE now.png "$stored/frame-$frame.png" null: 2>&1) || true
    awk -F '[()]' '{ exit !($2 != "" && 255 * $2 < 1) }' <<<"$difference" || fail "frame $frame differs by $difference"
done
