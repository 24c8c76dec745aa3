#!/usr/bin/env bash
# A film has exactly the frames of the stream.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs ffmpeg ffprobe

scoot-render --from "$fixtures/stream-1.bin" --video film.mp4 --size 161x91
[[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 film.mp4) == 20 ]]
exits 1 'is not installed' env PATH=/nowhere "$(command -v scoot-render)" --from "$fixtures/stream-1.bin" --video film.mp4
