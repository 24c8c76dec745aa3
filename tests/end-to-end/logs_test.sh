#!/usr/bin/env bash
# `scoot info` and `scoot export` on one small scene in every format, and logs as a feed.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq convert

figures() { scoot info --json "$@" 2>>remarks.log | jq -c 'del(.format)'; }

for log in "$fixtures"/logs/*; do
    ids=2
    [[ $log != */detections.txt ]] || ids=0
    wanted='{"samples":5,"ids":'$ids',"peak":2,"seconds":0.8,"x":[1.5,8],"y":[2,6]}'
    [[ $(figures "$log") == "$wanted" ]] || fail "$log gives $(figures "$log")"
    scoot export "$log" --output clean.csv 2>>remarks.log
    [[ $(figures clean.csv) == "$wanted" ]] || fail "$log, exported, gives $(figures clean.csv)"
    exits 0 'ticks=60 ' scoot sim "$fixtures/show-1.xml" --log "$log" --ticks 60
done

table=$fixtures/logs/table.csv
scoot export "$fixtures/logs/petrack.txt" 2>>remarks.log | diff - "$table"
exits 0 'Peak     2 at once, first at 0:00.4' scoot info "$table"
exits 0 '0:00.5     2  ####' scoot info "$table"

cat >names.csv <<'END'
time_ms;id;x;y
1557995040213;=1+1;0.30000000000000004;1e-7
1557995040100;"Ann ""A"", Jr";1;2
1557995040300;'=1+1x;3;4
1557995040400;-5;3;4
END
cat >expected.csv <<'END'
time,id,x,y
1557995040.1,"Ann ""A"", Jr",1,2
1557995040.213,"'=1+1",0.30000000000000004,1e-07
1557995040.3,"'=1+1x",3,4
1557995040.4,-5,3,4
END
scoot export names.csv 2>>remarks.log | diff - expected.csv
scoot export expected.csv 2>>remarks.log | diff - expected.csv

# One person, who stands in the middle: the hottest place, on a dark floor.
printf 'time,id,x,y\n0,1,5,5\n' >still.csv
scoot info still.csv --png still.png >/dev/null 2>>remarks.log
pixel_is still.png 200 200 253 224 122
pixel_is still.png 5 5 11 13 26

printf 'time,id,x,y\n0,1,0,0\n1,1,1,1\n3600,2,0,0\n3601,2,1,1\n' >hour.csv
exits 0 'ticks=300 ' scoot sim "$fixtures/show-1.xml" --log hour.csv --skip-empty 2
exits 1 'cannot start from 60 s' scoot sim --log hour.csv --skip-empty 2 --from 60

exits 1 'absent.csv: No such file' scoot info absent.csv
exits 1 'cannot write absent/a.png' scoot info "$table" --png absent/a.png
exits 1 'No space left' scoot export "$table" --output /dev/full
exits 2 'the log itself' scoot export names.csv --output ./names.csv
exits 2 '--dates takes' scoot info "$table" --dates ymd
