#!/usr/bin/env bash
# What scoot verify makes of recordings from a release whose physics, or whose layers, are not this one's.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs zstd perl

# shellcheck disable=SC2016 # the dollars are for Perl
# forge SEGMENT PERL: forged.scoot is the segment with that done to its records. The head keeps a block to itself.
forge() {
    zstd -dcq "$1" | perl -0777 -ne "$2;"'
        open my $head, ">", "head"; open my $rest, ">", "rest"; my $out = $head;
        while (length) {
            my $record = substr $_, 0, 8 + unpack("x4 N", $_), "";
            print $out $record;
            $out = $rest if $record =~ /^(STAT|SNAP)/;
        }'
    { head -c 20 "$1" && zstd -cq head && zstd -cq rest; } >forged.scoot
}
# shellcheck disable=SC2016
other_revision='s/(HEAD.{12}).{8}/${1}whatever/s'
revision=$(sed -n 's/.*ENGINE_REVISION = \([0-9]*\).*/\1/p' "$source_dir/server/engine/engine.h")
this_revision="s/(HEAD.{12}).{8}/\$1 . pack('Q>', $revision)/se"
# shellcheck disable=SC2016
other_hash='s/(HASH\0\0\0\x10.{8}).{8}/${1}whatever/s'
cp -r "$fixtures/recording-2/assets" .

for segment in "$fixtures"/recording-2/*.scoot "$fixtures"/release-1/recording/00000003*; do
    # The state is restored whatever the revision, so where the physics is in fact the same, all is.
    forge "$segment" "$other_revision"
    exits 0 '2 hashes match' scoot verify forged.scoot
    exits 0 "$(scoot sim --log "$segment" --from 1 2>&1 | grep -o 'ticks=.*' || echo none)" scoot sim --log forged.scoot --from 1

    forge "$segment" "$other_revision; $other_hash"
    exits 3 'the physics has changed' scoot verify forged.scoot
    forge "$segment" "$this_revision; $other_hash"
    exits 1 'first differs at tick' scoot verify forged.scoot
    forge "$segment" 's/HASH\0/hash\0/g'
    exits 3 'nothing could be compared' scoot verify forged.scoot
done

# The same show now gives other tiles than those that were stored.
forge "$fixtures"/recording-2/*.scoot 's/columns="12"/columns="13"/g'
exits 3 'that part starts afresh' scoot verify forged.scoot

# Release 1 did not store where a layer ends. Those after the one that has changed are found all the same, and
# they are all that this segment shows.
segment=$(echo "$fixtures"/release-1/recording/00000003*)
forge "$segment" 's/count="60"/count="99"/g'
exits 0 'that part starts afresh' scoot verify forged.scoot
dump() { scoot sim --log "$1" --ticks "$2" --dump 2>/dev/null | grep -v '^flinch,'; }
for ticks in 10 100; do
    [[ $(dump "$segment" "$ticks" | wc -l) -gt 20 && $(dump "$segment" "$ticks") == "$(dump forged.scoot "$ticks")" ]]
done
