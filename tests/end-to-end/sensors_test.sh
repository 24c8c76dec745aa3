#!/usr/bin/env bash
# The daemon's own sensors: absent, present, killed and refused; and a recording that has only people.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl ffmpeg node pgrep

ffmpeg -v error -f lavfi -i color=gray:s=160x120:r=20:d=4 -f lavfi -i color=red:s=20x50:r=20:d=4 \
    -filter_complex 'overlay=x=50*t-30:y=30' walk.mp4
exits 0 '2.000,1,0.5' scoot track walk.mp4 --png seen.png
[[ -s seen.png ]]
printf '\xef\xbb\xbftime;angle;step;ranges\r\n0;0;0,1;"1,5";;inf\r\n0,1;0;0,1;far\r\n' >scans.csv
exits 1 'scans.csv:3: its range number 1 is not a number' scoot track scans.csv
cp scans.csv before.csv
exits 1 'right device' scoot track rplidar:./scans.csv
cmp scans.csv before.csv

lidar=$(free_port) camera=$(free_port)
echo 'hush: 1@2' >secret
echo "<show><record folder='tape'/><source name='floor' lidar='hokuyo:127.0.0.1:$lidar'/><source camera='walk.mp4'/>
  <source name='door' camera='rtsp://ann@127.0.0.1:$camera/a' password-file='secret'/>
  <scene><tiles/><bodies/></scene></show>" >show.xml
exits 0 'good show' scoot check show.xml
node "$source_dir/tests/support/sensor_mocks.js" rtsp "$camera" >asked.txt &
start_daemon show.xml
eventually has_reason 'sensor floor sees nobody.*Check its power'
eventually status_is 'any(.nodes[]; .outline | length > 3)'
status_is '.counts.today == 0'
node "$source_dir/tests/support/sensor_mocks.js" hokuyo "$lidar" &
eventually status_is 'any(.nodes[]; .source == "floor" and (.y - 595 | fabs) < 30) and (.sensors[0].points | length > 99)'
curl -fsS "127.0.0.1:$http/api/learn" -d '{"number": 1}' >/dev/null
kill -KILL "$(pgrep -P "$daemon" -f hokuyo)"
eventually has_reason 'floor.*started again'
eventually lacks_reason 'sensor floor'
eventually has_reason 'sensor door.*the password in its file'
grep -qx 'ann:hush: 1@2' asked.txt
# Nobody is left behind when another source takes the lidar's place.
eventually status_is 'any(.nodes[]; .source == "floor")'
sed -i "s|<source name='floor'[^>]*>|<source name='floor' silence='off'/>|" show.xml
eventually status_is 'all(.nodes[]; .source != "floor") and (.sensors | length == 2)'
{ pgrep -a -P "$daemon" && scoot status "$http" --json; } >told.txt || true
stop_daemon
exits 0 'match' scoot verify tape
zstd -dcq tape/*.scoot >>told.txt
[[ $(cat told.txt daemon.log | grep -ac 'hush\|/scoot/sensor') == 0 && -z $(find tape/assets -type f 2>/dev/null) ]]
