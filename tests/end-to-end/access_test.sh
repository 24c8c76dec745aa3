#!/usr/bin/env bash
# Who may do what: first on loopback, then from other addresses in a network namespace of the test's own.
# shellcheck source=tests/support/e2e.sh
source "$(dirname "$0")/../support/e2e.sh"
needs curl jq ss ip oscsend unshare
export no_proxy='*'

# answers STATUS PATH [CURL_OPTION...], asked at $host.
host=127.0.0.1
answers() {
    local status
    status=$(curl -s --path-as-is --max-time 60 -o body -D head -w '%{http_code}' "${@:3}" "http://$host:$http$2") || true
    [[ $status =~ ^$1$ ]] || fail "$host $*: status $status, saying: $(head -c 300 body)"
}

# Whether a WebSocket opens at $host, given a target and further header lines.
upgrades() {
    local fd line=
    exec {fd}<>"/dev/tcp/$host/$http"
    printf '%s\r\n' "GET $1 HTTP/1.1" 'Connection: Upgrade' 'Upgrade: websocket' 'Sec-WebSocket-Version: 13' \
        'Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==' "${@:2}" '' >request
    cat request >&$fd
    read -r -t 60 line <&$fd || true
    exec {fd}>&-
    [[ $line == 'HTTP/1.1 101'* ]]
}
stays_shut() { ! upgrades "$@" || fail "a WebSocket opened at $host for: $*"; }

# Sends a beginning, then a filler five times a second, until the daemon hangs up.
is_dropped() {
    local fd status deadline=$((SECONDS + 60))
    trap '' PIPE
    exec {fd}<>"/dev/tcp/$host/$http"
    printf '%b' "$1" >&$fd
    while ((SECONDS < deadline)); do
        status=0
        read -r -t 0.2 <&$fd 2>/dev/null || status=$?
        ((status != 1)) || return 0
        printf '%s' "$2" 1>&$fd 2>/dev/null || return 0
    done
    fail "this connection was kept: $1"
}

bound_hosts() { ss -Hltunp | awk -v mine="pid=$daemon," 'index($0, mine) { sub(/:[0-9]+$/, "", $5); print $5 }'; }

blackout='{"/scoot/blackout": true}'

check_origin_and_host() {
    local name
    for name in "localhost:$http" "[::1]:$http" "$HOSTNAME:$http"; do
        answers 200 /api/status -H "Host: $name" -H "Origin: http://$name"
    done
    for name in evil.example "localhost.evil.example:$http" "$HOSTNAME.evil.example"; do
        answers 403 /api/status -H "Host: $name"
        answers 403 /scoot -H "Host: $name"
        answers 403 /api/control -d "$blackout" -H "Host: $name" -H "Origin: http://$name"
        stays_shut / "Host: $name"
    done
    for name in http://evil.example null http://127.0.0.1:1 "http://$(printf 'a%.0s' {1..400})"; do
        answers 403 /api/control -d "$blackout" -H "Origin: $name"
        stays_shut / "Host: $host:$http" "Origin: $name"
    done
    upgrades / "Host: $host:$http" "Origin: http://$host:$http"
}

check_methods_and_paths() {
    local path
    for path in control save revert; do
        answers 405 "/api/$path"
    done
    answers 405 /api/control -X GET -d "$blackout"
    answers 405 /api/control -X PUT -d "$blackout"
    answers 200 '/scoot/blackout?VALUE=true'
    answers 405 /scoot/blackout -d true
    head -c 70000 /dev/zero >large
    answers 413 /api/control --data-binary @large
    answers 200 /api/status --http2

    answers 200 /console/
    grep -qi "^content-security-policy: default-src 'self'" head
    for path in /show.xml /console/show.xml /console/../show.xml /console/%2e%2e%2fshow.xml "/console/$PWD/show.xml" \
        "/console/../../../..$PWD/show.xml"; do
        answers '40[34]' "$path"
    done
    answers 404 /scoot/%ff%c0
    jq -e .error body >/dev/null
}

check_timeouts() {
    local waiting=() job post='POST /api/control HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000\r\n\r\n'
    is_dropped '' '' &
    waiting+=($!)
    is_dropped 'GET /api/status HTTP/1.1\r\nHost: localhost\r\n\r\n' '' &
    waiting+=($!)
    is_dropped 'GET / HTTP/1.1\r\nUser-Agent: ' x &
    waiting+=($!)
    is_dropped "$post" '' &
    waiting+=($!)
    is_dropped "$post" ' ' &
    waiting+=($!)
    answers 200 /api/status
    for job in "${waiting[@]}"; do
        wait "$job"
    done
}

check_loopback() {
    echo '<show><source name="a&quot;} 1&#10;b\"/><scene name="c&quot;d"/></show>' >show.xml
    start_daemon show.xml
    bound_hosts >bound
    (($(grep -cxF 127.0.0.1 bound) == 6)) || fail "not every port is on loopback: $(<bound)"
    ! grep -vxF -e 127.0.0.1 -e '[::1]' bound || fail 'a port is open beyond loopback'
    [[ ! -e state/scoot/token ]]

    check_origin_and_host
    check_methods_and_paths
    check_timeouts
    status_is '.desk.blackout == false and .show.changes == 0'

    oscsend 127.0.0.1 "$osc" /scoot/node iff 1 0.5 0.5
    eventually status_is '.sources != []'
    answers 200 /metrics
    grep -qF 'scoot_source_packets_per_second{source="a\"} 1?b\\"} ' body
    grep -qxF 'scoot_scene{scene="c\"d"} 1' body
    stop_daemon
}

check_token() {
    local path wrong=0123456789abcdef0123456789abcdef
    for path in /api/status /api/view /api/history /metrics /console/ /console/main.js; do
        answers 401 "$path"
        answers 401 "$path?token=$wrong"
        answers 200 "$path" -H "Authorization: Bearer $token"
    done
    answers 401 /api/status -H 'Host: localhost' -H 'X-Forwarded-For: 127.0.0.1'
    answers 401 /api/status --http2
    answers 401 "/api/status?token=${token:0:31}"
    answers 401 /api/control -d "$blackout" -b "scoot_token=$wrong"
    answers 401 /console/ -H 'Accept: text/html'
    grep -q '<form' body

    answers 200 "/api/status?token=$token"
    answers 302 "/console/?token=$token"
    grep -qi "^set-cookie: scoot_token=$token;.*HttpOnly" head
    answers 200 /api/status -b "old_scoot_token=1; scoot_token=$token; other=2"
    answers 403 /api/control -d "$blackout" -b "scoot_token=$token" -H 'Origin: http://evil.example'
    answers 200 /api/control -d '{"/scoot/testcard": true}' -b "scoot_token=$token"
    upgrades "/?token=$token" "Host: $host"
    stays_shut / "Host: $host" "Cookie: scoot_token=$token" 'Origin: http://evil.example'
}

# What is sent to one of this machine's addresses comes from that address too.
check_other_hosts() {
    local stranger=10.77.0.1 friend=10.77.0.2 token
    ip link set lo up
    ip address add $stranger/32 dev lo
    ip address add $friend/32 dev lo
    echo "<show><allow host='$friend'/><source name='camera' from='$friend'/><scene/></show>" >show.xml
    start_daemon show.xml --bind 0.0.0.0
    token=$(<state/scoot/token)
    [[ $(stat -c %a state/scoot/token) == 600 ]]
    eventually grep -qF "/console/?token=$token" daemon.log

    for host in $stranger $friend; do
        check_token
    done

    host=$stranger
    answers 401 /scoot
    answers 401 '/?HOST_INFO'
    answers 200 "/scoot/blackout?VALUE&token=$token"
    stays_shut / "Host: $host"
    oscsend $stranger "$osc" /scoot/blackout i 1
    oscsend $stranger "$osc" /scoot/node iff 1 0.5 0.5
    eventually status_is '.rejections.wrong_host == 2 and .counts.entered == 0'
    status_is '.desk.blackout == false and all(.sources[]; .name != "camera")'

    host=$friend
    answers 200 /scoot
    answers 403 /scoot -H 'Host: evil.example'
    upgrades / "Host: $host"
    oscsend $friend "$osc" /scoot/blackout i 1
    oscsend $friend "$osc" /scoot/node iff 1 0.5 0.5
    eventually status_is '.desk.blackout and any(.sources[]; .name == "camera" and .dialect == "slots")'

    stop_daemon
    start_daemon show.xml --bind 0.0.0.0
    answers 200 "/api/status?token=$token"
    stop_daemon
}

if [[ -n ${SCOOT_IN_NAMESPACE:-} ]]; then
    check_other_hosts
    exit
fi
check_loopback
unshare --net --map-root-user true 2>/dev/null || skip 'loopback holds, but network namespaces are not allowed here'
SCOOT_IN_NAMESPACE=1 unshare --net --map-root-user "$source_dir/tests/end-to-end/access_test.sh" "$1"
