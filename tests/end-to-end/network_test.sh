#!/usr/bin/env bash
# IPv6, broadcast and multicast, inside a network namespace of the test's own.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq ip unshare

if [[ -z ${SCOOT_IN_NAMESPACE:-} ]]; then
    unshare --net --map-root-user true 2>/dev/null || skip 'network namespaces are not allowed here'
    SCOOT_IN_NAMESPACE=1 unshare --net --map-root-user "$source_dir/tests/end-to-end/network_test.sh" "$1"
    exit
fi

ip link set lo up
ip link add near type veth peer name far || skip 'there are no virtual interfaces here'
ip link set far up
ip link set near up
ip address add 10.77.0.1/24 broadcast 10.77.0.255 dev near
ip route add default dev near
targets=(10.77.0.255:4000 239.7.7.7:4001)
if ip -6 address add fd77::1/64 dev near nodad; then
    targets+=('[fd77::1]:4000' '[ff15::77]:4002')
    group6="<source port='4002' group='ff15::77'/>"
fi

echo "<show><source port='4000'/><source port='4001' group='239.7.7.7'/>${group6:-}<scene/></show>" >show.xml
start_daemon show.xml --bind ::
for target in "${targets[@]}"; do
    scoot fake circle --to "$target" --seconds 60 &
    eventually status_is '(.nodes | length) == 3'
    stop $!
    eventually status_is '.nodes == []'
done
stop_daemon
