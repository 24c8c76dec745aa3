#!/usr/bin/env bash
# Each limit from both sides, under caps on memory and time: the last input that fits is taken, and the next is
# refused by name.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq ffmpeg

programs=$1
# ASan reserves terabytes of addresses.
cap_gib() { grep -qa __asan_init "$programs/scootd" || ulimit -Sv $(($1 << 20)); }
cap_gib 1
scoot() { timeout 120 "$programs/scoot" "$@"; }

repeat() {
    local i
    for ((i = 0; i < $1; i++)); do printf '%s' "$2"; done
}
spaces() { head -c "$1" /dev/zero | tr '\0' ' '; }

# The show file. One that is accepted must also run.

write_show() { echo "<show>$1</show>" >show.xml; }
runs() { exits 0 'ticks=3' scoot sim show.xml --fake crowd --ticks 3; }
is_refused() { exits 1 "$1" scoot check show.xml; }

write_show '<stage width="32768" height="32768"/><scene><tiles columns="64" rows="64"/></scene>' && runs
write_show '<stage width="32769"/><scene/>' && is_refused 32768
write_show '<stage height="32769"/><scene/>' && is_refused 32768

write_show '<nodes max="257"/><scene/>' && is_refused 256

write_show '<scene><tiles columns="2000" rows="2000"/></scene>' && runs
write_show '<scene><swarm count="4000000"/></scene>' && runs
write_show '<scene><tiles columns="2000" rows="2001"/></scene>' && is_refused 'limit of 4 million'
write_show '<scene><tiles columns="2000" rows="2000"/><swarm count="1"/></scene>' && is_refused 'limit of 4 million'

write_show '<scene/>'
comment="<!--$(spaces 1016)-->"
repeat 4095 "$comment"$'\n' >>show.xml
spaces $(((4 << 20) - $(stat -c %s show.xml))) >padding
cat padding >>show.xml
runs
echo >>show.xml
is_refused 'limit of 4 MiB'

# The cap is not for ffmpeg.
for image in {8192x8192,8193x2,2x8193}.{png,jpg}; do
    (ulimit -Sv hard && ffmpeg -v error -f rawvideo -pix_fmt gray -s "${image%.*}" -i /dev/zero -frames 1 "$image")
    write_show "<scene><tiles image=\"$image\" columns=\"2\" rows=\"2\"/></scene>"
    runs
done
# flat_jpeg WIDTH HEIGHT: each of its two tables has one code, a 0, so every block of grey is two such bits.
flat_jpeg() {
    printf '\xff\xd8\xff\xdb\0\x43\0%s\xff\xc0\0\x0b\x08' "$(repeat 64 a)" && u32 $(($2 << 16 | $1))
    printf '\1\1\x11\0\xff\xc4\0\x26\0\1' && head -c 16 /dev/zero && printf '\x10\1' && head -c 16 /dev/zero
    printf '\xff\xda\0\x08\1\1\0\0\x3f\0' && head -c $(($1 * ($2 + 8) / 256)) /dev/zero && printf '\xff\xd9'
}
flat_jpeg 16000 15625 >2x8193.jpg && exits 0 'good show' scoot check show.xml
flat_jpeg 16000 15626 >2x8193.jpg && is_refused '16000x15626, past the limit of 250 million pixels'

# pictures COUNT: in a folder.
pictures() {
    mkdir -p folder && rm -f folder/*
    local files
    mapfile -t files < <(seq -f folder/%g.png "$1")
    tee "${files[@]}" <"$fixtures/bar.png" >/dev/null
}
write_show '<scene><swarm count="1" sprite="folder/"/></scene>'
pictures 16 && runs
pictures 17 && is_refused 'limit of 16'
write_show '<scene><image file="folder/"/></scene>'
pictures 1000 && [[ $(scoot check show.xml 2>&1) != *'passed over'* ]]
pictures 1001 && [[ $(scoot check show.xml 2>&1) == *'1001.png is passed over: a folder has at most 1000'* ]]

# Zeros after a picture's end do no harm, and take no room on the disk. Eight of the largest fill a slide show.
pictures 9
truncate -s 256M folder/[1-8].png
(
    cap_gib 3
    [[ $(scoot check show.xml 2>&1) == *'9.png is passed over: a folder has at most 1000 pictures and 2048 MiB'* ]]
    truncate -s -1 folder/8.png
    [[ $(scoot check show.xml 2>&1) == 'show.xml is a good show'* ]]
)
truncate -s +1 folder/1.png
write_show '<scene><image file="folder/1.png"/></scene>' && is_refused 'limit of 256 MiB'

# names FORMAT COUNT: a script that names so many files.
names() {
    seq -f "local function _() $1 end" "$2" | sed 's/.*/do & end/' >p.lua
    write_show '<scene><script file="p.lua"/></scene>'
}
pictures 257
names "sprite('folder/%g.png')" 256 && runs
names "sprite('folder/%g.png')" 257 && is_refused 'at most 256'
touch m{1..64}.lua
names "require('m%g')" 63 && runs
names "require('m%g')" 64 && is_refused 'at most 64 files'

write_show '<scene><flock count="200000" size="2"/></scene>' && runs
write_show '<scene><flock count="200001" size="2"/></scene>' && is_refused 200000

# The file has no blocks. One that just fits would take a minute to read.
truncate -s $(((64 << 30) + 1)) vast.mp4
write_show '<scene><video file="vast.mp4"/></scene>' && is_refused 'limit of 64 GiB'
for width in 8192 8194; do
    (ulimit -Sv hard && ffmpeg -v error -f lavfi -i "color=s=${width}x2:d=0.1" -c:v ffv1 "$width.mkv")
done
timeout 60 scoot-render --probe 8192.mkv
exits 1 'limit of 8192 px' timeout 60 scoot-render --probe 8194.mkv

scans() { printf 'time,angle,step,ranges\n0,0,0.001%s\n' "$(repeat "$1" ,1)" >scans.csv; }
scans 4096 && exits 0 time,id scoot track scans.csv
scans 4097 && exits 1 'limit of 4096' scoot track scans.csv
scans 4096 && truncate -s 512M scans.csv
(
    cap_gib 3
    exits 0 time,id scoot track scans.csv
)
truncate -s +1 scans.csv && exits 1 'limit of 512 MiB' scoot track scans.csv

# touches COUNT: how many of so many fingers are found, 15 cm apart in front of a wall.
touches() {
    local wall
    wall=$(repeat 660 ,4)
    {
        echo time,angle,step,ranges
        seq -f "%g,0,0.005$wall" 0 0.05 2
        seq -f "%g,0,0.005$(repeat "$1" ,4,4,4,4,3,3,3,4,4,4)$(repeat $((660 - 10 * $1)) ,4)" 2.05 0.05 2.3
    } >scans.csv
    scoot track scans.csv --touch 2>touches.log | grep -c '^2.300,'
}
[[ $(touches 63) == 63 && ! -s touches.log && $(touches 64) == 64 && $(touches 65) == 64 ]]
grep -q 'limit of 64 people' touches.log

camera=rtsp://ann@127.0.0.1:$(free_port)/a
spaces 4096 >password && exits 1 'cannot be read' scoot track "$camera" --password-file password
echo >>password && exits 1 'limit of 4 KiB' scoot track "$camera" --password-file password

# The wire. Each part has a new daemon, so that its log has not been throttled.

# fresh_daemon [SHOW_BODY]
fresh_daemon() {
    [[ ! ${daemon:-} ]] || stop_daemon
    write_show "${1:-}<source timeout=\"off\"/><scene/>"
    : >daemon.log
    start_daemon show.xml
}
has_node() { status_is "any(.nodes[]; .id == $1)"; }
# says TEXT: in the log. was_refused KIND COUNT TEXT: and nothing else was.
says() { eventually grep -qF "$1" daemon.log; }
was_refused() {
    eventually status_is ".rejections.$1 == $2 and .counts.rejected == $2"
    says "$3"
}

# osc_node ID [BYTES]: a message, with a blob that pads it to that size.
osc_node() {
    local padding=$((${2:-36} - 36))
    printf '/scoot/node\0,iffb\0\0\0'
    u32 "$1"
    printf '\x3f\0\0\0\x3f\0\0\0'
    u32 $padding
    head -c $padding /dev/zero
}
with_length() { u32 "$(stat -c %s "$1")" && cat "$1"; }
with_slip() { printf '\xc0' && cat "$1" && printf '\xc0'; }
# nested ID DEPTH
nested() {
    osc_node "$1" >inner
    for ((depth = 0; depth < $2; depth++)); do
        { printf '#bundle\0\0\0\0\0\0\0\0\1' && with_length inner; } >outer
        mv outer inner
    done
    cat inner
}
# One write, and so one datagram.
send_datagram() { dd if="$1" bs=1M status=none >"/dev/udp/127.0.0.1/$osc"; }

for framing in with_length with_slip; do
    fresh_daemon
    osc_node 1 65536 >fits
    osc_node 2 65540 >too-large
    osc_node 3 >after
    { $framing fits && $framing too-large && $framing after; } >"/dev/tcp/127.0.0.1/$osc"
    eventually status_is '[.nodes[].id] == [1, 3]'
    was_refused too_large 1 'limit of 64 KiB'
done

# UDP itself carries no more than this, so there is no other side.
fresh_daemon
osc_node 1 65504 >fits
send_datagram fits
eventually has_node 1

nested 2 8 >fits
nested 3 9 >too-deep
send_datagram fits
send_datagram too-deep
was_refused too_deep 1 'limit of 8'
status_is '[.nodes[].id] == [1, 2]'

xml_node() { printf '<node id="%d" x="0.5" y="0.5"/>' "$1"; }
# xml_frame ID [BYTES], for an id of one digit.
xml_frame() { printf '<frame>%s' "$(xml_node "$1")" && spaces $((${2:-45} - 45)) && printf '</frame>\0'; }
# xml_nest ID DEPTH
xml_nest() {
    printf '<frame>%s%s%s</frame>\0' "$(xml_node "$1")" "$(repeat $(($2 - 1)) '<a>')" "$(repeat $(($2 - 1)) '</a>')"
}

fresh_daemon
{ xml_frame 1 $((1 << 20)) && xml_frame 2 $(((1 << 20) + 1)) && xml_frame 3; } >"/dev/tcp/127.0.0.1/$xml"
eventually status_is '[.nodes[].id] == [1, 3]'
was_refused too_large 1 'limit of 1 MiB'

fresh_daemon
{ xml_nest 1 32 && xml_nest 2 33 && xml_frame 3; } >"/dev/tcp/127.0.0.1/$xml"
eventually status_is '[.nodes[].id] == [1, 3]'
was_refused too_deep 1 'limit of 32'

fresh_daemon
{ printf '<?xml version="1.0"?>' && xml_frame 1 && printf '<!DOCTYPE frame>' && xml_frame 2 && xml_frame 3; } \
    >"/dev/tcp/127.0.0.1/$xml"
eventually status_is '[.nodes[].id] == [1, 3]'
was_refused doctype 1 DOCTYPE

# One more than there are nodes waits, and health says why.
for nodes in 40 256; do
    if ((nodes == 40)); then fresh_daemon; else fresh_daemon '<nodes max="256"/>'; fi
    { printf '<frame>' && for ((id = 0; id < nodes; id++)); do xml_node $id; done && printf '</frame>\0'; } \
        >"/dev/tcp/127.0.0.1/$xml"
    eventually status_is "(.nodes | length) == $nodes and .counts.waiting == 0"
    printf '<frame>%s</frame>\0' "$(xml_node $nodes)" >"/dev/tcp/127.0.0.1/$xml"
    eventually status_is "(.nodes | length) == $nodes and .counts.waiting == 1 and
        any(.health.reasons[]; test(\"All $nodes slots are full\"))"
done

# TUIO's senders are told apart by name. One that shows somebody is never forgotten.
tuio_sender() {
    local message='<MESSAGE NAME="/tuio/2Dcur"><ARGUMENT TYPE="s" VALUE=' one='<ARGUMENT TYPE="i" VALUE="1"/>'
    printf '<OSCPACKET>%s</MESSAGE>' "$message\"source\"/><ARGUMENT TYPE=\"s\" VALUE=\"tracker-$1\"/></MESSAGE>
        $message\"alive\"/>$one</MESSAGE>$message\"set\"/>$one$one$one</MESSAGE>$message\"fseq\"/>$one"
    printf '</OSCPACKET>\0'
}
fresh_daemon '<nodes max="256"/>'
for sender in {1..64}; do tuio_sender "$sender"; done >"/dev/tcp/127.0.0.1/$xml"
eventually status_is '(.sources | length) == 64 and (.nodes | length) == 64 and .counts.rejected == 0'
tuio_sender 65 >"/dev/tcp/127.0.0.1/$xml"
was_refused too_many_senders 1 'senders than the limit of 64'
status_is '(.nodes | length) == 64'

# connect COUNT PORT: leaves the last one in `connection`.
connect() {
    local i
    for ((i = 0; i < $1; i++)); do exec {connection}<>"/dev/tcp/127.0.0.1/$2"; done
}
is_hung_up() { [[ $(timeout 20 cat <&"$connection" | wc -c) == 0 ]] && read -rt 0 -u "$connection"; }

fresh_daemon
connect 64 "$xml"
xml_frame 1 >&"$connection"
eventually has_node 1
connect 1 "$osc"
is_hung_up
was_refused too_many_connections 1 'tracker connections than the limit of 64'

connect 63 "$stream"
timeout 60 scoot-render "127.0.0.1:$stream" --headless --frames 2 2>renderer.log
eventually status_is '(.renderers | length) == 63'
connect 1 "$stream"
eventually status_is '(.renderers | length) == 64'
scoot-render "127.0.0.1:$stream" --headless 2>renderer.log &
eventually grep -q 'limit of 64 renderers' renderer.log
stop $!
says 'renderers than the limit of 64'
stop_daemon
