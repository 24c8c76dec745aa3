#!/usr/bin/env bash
# The trackers' scores on other people's data.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs python3
needs_samples
data=$samples/sensors

# scores FILE MOTA SWITCHES TRUTH RADIUS [SIZE]
scores() {
    scoot track "$data/$1" >found.csv
    python3 -B "$data/score.py" "$data/$4" found.csv "${@:5}" | tee /dev/stderr |
        awk -v mota="$2" -v switches="$3" '{ exit !($2 >= mota && $8 <= switches) }'
}
scores vtest.avi 0.80 25 pets_truth.csv 15 768x576
scores legs_scans.csv 0.90 5 legs_truth.csv 0.3
scoot track "$data/room_scans.csv" | awk -F, 'NR > 1 { ids[$2]; if ($1 >= 10 && $1 <= 115) count[$1]++ }
    END { for (time in count) right += count[time] == 3; for (id in ids) all++; exit !(all <= 4 && right >= 0.97 * 1050) }'
