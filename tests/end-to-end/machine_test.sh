#!/usr/bin/env bash
# The machine changes under a running daemon: its time zone and its address. In namespaces of the test's own.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq ip mount unshare

if [[ ! ${SCOOT_IN_NAMESPACE:-} ]]; then
    unshare --net --mount --map-root-user true 2>/dev/null || skip 'namespaces are not allowed here'
    SCOOT_IN_NAMESPACE=1 unshare --net --mount --map-root-user "$source_dir/tests/end-to-end/machine_test.sh" "$1"
    exit
fi
ip link set lo up

# One address does not close loopback, and one that comes late is waited for by a show that has run.
address=198.51.100.20
echo '<show><scene/></show>' >show.xml
exits 1 'not an address of this machine' scootd show.xml "${free_ports[@]}" --bind $address
ip address add $address/32 dev lo
start_daemon show.xml --bind $address
status_is true
scoot-render "127.0.0.1:$stream" --headless --frames 1 2>>render.log
stop_daemon
ip address del $address/32 dev lo
start_daemon show.xml --bind $address
has_reason "$address, which is not an address"
ip address add $address/32 dev lo
scoot-render "$address:$stream" --headless --frames 1 2>>render.log
lacks_reason 'not an address'
stop_daemon

# Open for the three hours around now in Tokyo, which is nine hours from UTC.
zones=/usr/share/zoneinfo
[[ -e $zones/Asia/Tokyo && -e /etc/localtime ]] || skip 'the rest holds, but there are no time zones here'
unset TZ
hour=$((($(date -u +%-H) + 9) % 24))
printf '<show><open from="%02d:00" to="%02d:00"/><scene/></show>' $(((hour + 23) % 24)) $(((hour + 2) % 24)) >show.xml
mount --bind $zones/UTC /etc/localtime
start_daemon show.xml
eventually status_is '.tick > 1 and .desk.open == false'
mount --bind $zones/Asia/Tokyo /etc/localtime
eventually status_is '.desk.open'
stop_daemon
