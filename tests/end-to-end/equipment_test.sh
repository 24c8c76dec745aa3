#!/usr/bin/env bash
# One show file: a dwell fades in a caption, plays a chime, turns the lights amber and moves on.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl oscsend ffmpeg tshark text2pcap convert
declare sacn artnet left right mute babbler

start_mock sacn dmx
start_mock artnet dmx
start_mock left projector off JBMIAProjectorLink
start_mock right projector off another
start_mock mute mute
start_mock babbler babbler
printf '\xef\xbb\xbfJBMIAProjectorLink\r\n' >password.txt
ffmpeg -v error -f lavfi -i 'aevalsrc=0.5*sin(2*PI*1000*t)|0.5*sin(2*PI*1000*t):d=0.3' chime.wav
cat >show.xml <<XML
<show>
  <stage width="320" height="180"/> <source timeout="off"/> <record segment="1"/>
  <variable name="score"/>
  <zone name="spot" points="200,0 320,0 320,180 200,180" dwell="0.5"/>
  <scene name="lobby"><text name="caption" size="150" opacity="0">{score}</text></scene>
  <scene name="after"/>
  <light name="wash" to="sacn:127.0.0.1:$sacn" universe="300" color="#0000ff"/>
  <light name="strip" to="artnet:127.0.0.1:$artnet" universe="291" channel="2" layout="rgbw" color="#0000ff"/>
  <projector name="left" pjlink="127.0.0.1:$left" password-file="password.txt"/>
  <projector name="right" pjlink="127.0.0.1:$right" password-file="password.txt"/>
  <projector name="mute" pjlink="127.0.0.1:$mute"/> <projector name="babbler" pjlink="127.0.0.1:$babbler"/>
  <on event="dwell" zone="spot">
    <set address="variables/score/value" value="█"/>
    <set address="scenes/lobby/caption/opacity" value="1" over="1"/>
    <sound file="chime.wav"/>
    <set address="lights/*/color" value="#ff8000"/>
    <wait seconds="4"/>
    <next/>
  </on>
</show>
XML
exits 0 '1 rule' scoot check show.xml

# Nothing but the daemon, with real visitors, works the building.
exits 0 '<sound file="chime.wav" volume="1"/> by the rule on line 12' scoot sim show.xml --fake circle --events
exits 0 'fired' scoot rehearse show.xml --days 0.001
scoot run show.xml --fake walk --headless --mute --frames 40 --no-record "${free_ports[@]}" >run.log 2>&1
[[ $(cat sacn.txt artnet.txt left.txt | wc -l) == 3 ]]

start_daemon show.xml --record tape
SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw scoot-render "$stream" --headless 2>renderer.log &
renderer=$!
eventually test -s heard.raw
oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.9 0.5
eventually status_is '.rules[0].waiting and .variables.score == "█"'
eventually stage_is 160 90 255 255 255
eventually status_is '.scene == "after" and (.desk.held | not)'
stop "$renderer"
# At 0.9 of the width, the right has √1.8 of the level and the left √0.2.
(($(loudness heard.raw 1 1000) == 67 && $(loudness heard.raw 0 1000) == 22))

eventually status_is '.projectors[0] | .power == "on" and .lamp_hours == [1234] and .warnings == {filter: "warning"}'
has_reason 'left reports a warning: filter'
has_reason 'right cannot be controlled: it refuses the password'
has_reason 'babbler cannot be controlled: what it answers is not PJLink'
eventually has_reason 'mute cannot be controlled: it does not answer'
[[ $(grep -c 'wrong password' right.txt) == 1 ]]
curl -fsS "127.0.0.1:$http/metrics" >metrics.txt
grep -qFx 'scoot_projector_lamp_hours{projector="left",lamp="1"} 1234' metrics.txt
scoot set --to "$http" live/projectors/left/power off
eventually grep -qx 'power 0' left.txt
stop_daemon
exits 0 'hashes match' scoot verify tape
for segment in tape/*.scoot; do
    scoot verify "$segment" >/dev/null 2>&1 || (($? == 3))
done
if grep -rqe JBMIA -e 5d8409bc daemon.log status.json tape state; then fail "the password has got out"; fi

# dissected NAME PORT FIELD...: as tshark reads what the mock heard, without repeats.
dissected() {
    grep ^0000 "$1.txt" | text2pcap -q -u "$2,$2" - "$1.pcap" 2>/dev/null
    tshark -r "$1.pcap" --enable-heuristic acn -o acn.dmx_enable:TRUE -T fields "${@:3}" 2>/dev/null | uniq | tr '\t\n' ' ;'
}
[[ $(dissected sacn 5568 -e acn.dmx.universe -e acn.dmx.count -e acn.dmx.option_s -e _ws.malformed | sed 's/False/0/; s/True/1/') == '300 513 0 ;300 513 1 ;' ]]
[[ $(dissected artnet 6454 -e artnet.output.universe -e artnet.output.length -e _ws.malformed) == '291 512 ;' ]]
[[ $(grep ^0000 sacn.txt | cut -d' ' -f128-130 | uniq | xargs) == '00 00 ff ff 80 00 00 00 00' ]]
[[ $(grep ^0000 artnet.txt | cut -d' ' -f21-24 | uniq | xargs) == '00 00 ff 00 ff 80 00 00 00 00 00 00' ]]

# Closed, the lights are black and the projector is off, unless it is soon to open.
sed -i "/name=\"right\"/d; /name=\"mute\"/d; s|<variable|<open from='$(date -d '+8 min' +%H:%M)' to='$(date -d '+9 min' +%H:%M)'/>&|" show.xml
packets=$(wc -l <sacn.txt)
start_daemon show.xml
eventually status_is '.projectors[0].power | IN("on", "warming")'
scoot set --to "$http" projectors/left/warm 5
eventually status_is '.projectors[0].power | IN("off", "cooling")'
[[ $(tail -n +$((packets + 1)) sacn.txt | cut -d' ' -f128-130 | uniq) == '00 00 00' ]]
