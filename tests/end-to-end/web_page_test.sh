#!/usr/bin/env bash
# What a web page can make a browser send does nothing on a port that is not the web's.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq curl

door=$(free_port)
echo "<show><source/><source port='$door'/><zone name='door' points='0,0 9,0 9,9'/><scene/></show>" >show.xml
start_daemon show.xml

printf '<OSCPACKET><MESSAGE NAME="/scoot/blackout"><ARGUMENT TYPE="i" VALUE="1"/></MESSAGE></OSCPACKET>\0' >flosc
{ u32 40 && printf '/scoot/remove\0\0\0,s\0\0/scoot/zones/door\0\0\0'; } >prefixed
{ printf '\x82\x18/scoot/blackout\0,i\0\0' && u32 1; } >websocket
{ printf PNTR && u32 8 0x3f000000 0x3f000000; } >pointer

is_untouched() { status_is '.desk.blackout == false and (.zones | length) == 1 and .counts.entered == 0'; }
for port in "$osc" "$xml" "$door" "$stream"; do
    for body in flosc prefixed websocket pointer; do
        curl -s --noproxy '*' --max-time 0.3 -H 'Origin: http://example.org' -H 'Content-Type: text/plain' \
            --data-binary "@$body" "http://127.0.0.1:$port/" >/dev/null || true
    done
done
is_untouched
has_reason 'speaks HTTP'

# send TRANSPORT PORT OPENING BODY, and wait for the refusal.
send() {
    local refused
    status_is true && refused=$(jq .counts.rejected status.json)
    { printf '%b' "$3" && cat "$4"; } >bytes
    cat bytes >"/dev/$1/127.0.0.1/$2"
    eventually status_is ".counts.rejected > $refused"
    is_untouched
}
send tcp "$osc" 'HEAD / HTTP/1.1\r\n\r\n' websocket
send tcp "$xml" 'OPTIONS /a HTTP/1.1\r\n\r\n' flosc
send tcp "$xml" '\x16\x03\x01\x02\x00' flosc
send tcp "$xml" '\x00\x03\x00\x70\x21\x12\xa4\x42' flosc
send udp "$xml" '\x00\x01\x00\x70\x21\x12\xa4\x42' flosc

# However the opening is divided.
(printf PO && sleep 0.1 && printf 'ST ' && sleep 0.1 && printf '/ HTTP/1.1\r\n\r\n' | cat - flosc) >"/dev/tcp/127.0.0.1/$xml" || true
eventually has_reason 'speaks HTTP'
is_untouched

# The same bodies are obeyed from a real controller.
cat flosc >"/dev/tcp/127.0.0.1/$xml"
cat prefixed >"/dev/tcp/127.0.0.1/$osc"
eventually status_is '.desk.blackout and .zones == []'
stop_daemon
