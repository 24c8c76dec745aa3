#!/usr/bin/env bash
# A TUIO server that says nothing while its visitor stands still, and then loses power. It is in a network
# namespace of the test's own.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs jq ip unshare perl

if [[ -z ${SCOOT_IN_NAMESPACE:-} ]]; then
    unshare --net --map-root-user true 2>/dev/null || skip 'network namespaces are not allowed here'
    SCOOT_IN_NAMESPACE=1 unshare --net --map-root-user "$source_dir/tests/end-to-end/quiet_line_test.sh" "$1"
    exit
fi

ip link set lo up
ip address add 10.77.0.2/32 dev lo
# shellcheck disable=SC2016 # the dollars are for Perl
perl -MIO::Socket::INET -e '
    $| = 1;
    my $server = IO::Socket::INET->new(LocalAddr => "10.77.0.2:3333", Listen => 9) or die;
    while (push @lines, scalar $server->accept) {
        print "accepted\n";
        print {$lines[-1]} pack "N/a*", "/tuio/2Dcur\0$_"
            for ",si\0alive\0\0\0\0\0\0\1", ",siff\0\0\0set\0" . pack("Nf>f>", 1, 0.5, 0.5), ",si\0fseq\0\0\0\0\0\0\0\1";
    }' >server.log &

echo '<show><source name="floor" connect="10.77.0.2:3333"/><send to="localhost:9"/><scene/></show>' >show.xml
start_daemon show.xml --record recording
eventually status_is '.sources[0].silent_s > 6'
status_is '(.nodes | length) == 1 and .sources[0].connected and all(.health.reasons[]; test("floor") | not)'
[[ $(wc -l <server.log) == 1 ]]
status_is '.sends[0] | .to == "localhost:9" and (.address | test("^(127.0.0.1|\\[::1\\]):9$"))'

# Keepalive takes 20 s, however patient the tests are told to be.
ip address delete 10.77.0.2/32 dev lo
SCOOT_TEST_PATIENCE_S=90 eventually status_is '.nodes == [] and any(.health.reasons[]; test("Cannot connect to floor"))'
stop_daemon
exits 0 'hashes match' scoot verify recording
