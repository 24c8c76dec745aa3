#!/usr/bin/env bash
# The ledger counts real people, for each show apart, and outlasts a crash.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl oscsend
# So that no test runs over midnight.
export TZ=UTC$(($(date -u +%-H) - 12))
today=$(date +%F)

flosc=$(free_port)
echo "<show><source timeout='0.5'/><source connect='127.0.0.1:$flosc'/>
  <zone name='-spot' points='0,0 999,0 999,999 0,999' dwell='0.1'/><scene/></show>" | tee show.xml >other.xml
exits 1 'there is no ledger of show.xml' scoot report show.xml
start_daemon show.xml
scoot fake still --people 2 --serve "$flosc" --quiet >/dev/null &
dialled=$!
scoot fake still --people 2 --to "$osc" --seconds 0.3
scoot fake still --people 2 --to "$xml" --as xml --tcp --seconds 0.3
curl -fsS "127.0.0.1:$http/api/control" -d '{"/scoot/pointer": [0.2, 0.2]}' >/dev/null
eventually status_is '.counts.entered >= 7'
stop "$dialled"
status_is '.counts.today == 0'

oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.1 0.1
oscsend 127.0.0.1 "$osc" /scoot/node iff 2 0.9 0.9
has_row() { scoot report "${@:2}" --csv 2>/dev/null | cut -d, -f1,2,6,7 | grep -qx -- "$1"; }
eventually has_row "$today,2,1,1" show.xml
[[ $(curl -fsS "127.0.0.1:$http/api/report.csv" | head -n 1) == date,visits,*,zone_-spot_dwells,visits_00h,* ]]
crash_daemon
start_daemon show.xml
oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.9 0.9
eventually status_is '.counts.today == 3'
stop_daemon
has_row "$today,3,1,1"

start_daemon other.xml
eventually status_is '.tick > 0 and .counts.today == 0'
stop_daemon
ln -s . link
has_row "$today,3,1,1" "$PWD/link/show.xml"

# An earlier day, as this release writes one; a day without a daemon; and a damaged one.
folder=$(dirname "$(grep -l show.xml state/scoot/ledgers/*/*.json)")
cp "$fixtures/ledger-1.json" "$folder/2024-02-28.json"
cp "$fixtures/ledger-1.json" "$folder/2024-03-01.json"
head -c 99 "$fixtures/ledger-1.json" >"$folder/2024-03-02.json"
[[ $(scoot report show.xml --csv --from 2024-02-01 --to 2024-12-31 2>said.txt | cut -d, -f1-7,18 | xargs) == \
    'date,visits,mean_stay_s,open_minutes,unwell_minutes,zone_door_visits,zone_door_dwells,visits_10h 2024-02-28,12,30,120,5,4,1,7 2024-02-29,0,0,0,0,0,0,0 2024-03-01,12,30,120,5,4,1,7' ]]
grep -q '2024-03-02.json is left out' said.txt
# Only a day that is about to be written is put aside, and a stay that the daemon's end cuts short counts.
echo '{"version": 99}' >"$folder/$today.json"
start_daemon show.xml
oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.9 0.9
eventually status_is '.counts.today == 1'
stop_daemon
[[ -e $folder/2024-03-02.json && $(jq '.tallies.stays | add' "$folder/$today.json") == 1 ]]
exits 0 "$today.json.damaged is left out" scoot report show.xml
exits 0 'in all          24' scoot report show.xml --to 2024-12-31
exits 2 'a date that exists' scoot report --from 2027-02-29
