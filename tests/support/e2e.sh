# shellcheck shell=bash
# Sourced by every end-to-end test, whose one argument is the folder of the programs. A test runs in a
# scratch folder, on free loopback ports, and waits for conditions rather than for times.
set -euo pipefail

PATH=$1:$PATH
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # used by the tests
fixtures=$source_dir/tests/fixtures
samples=$(realpath -m "${SCOOT_SAMPLES:-$source_dir/../shared/samples}")
scratch=$(mktemp -d)
cd "$scratch"
export XDG_STATE_HOME=$scratch/state XDG_CACHE_HOME=$scratch/cache
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
free_ports=(--osc-port 0 --xml-port 0 --stream-port 0 --http-port 0)

tidy_up() {
    local status=$? job
    for job in $(jobs -p); do
        # In this order: SIGCONT hangs a sanitized program that has begun its check for leaks.
        { kill -CONT "$job" && kill "$job"; } 2>/dev/null || true
    done
    wait
    ((status == 0 || status == 77)) || tail -n 20 ./*.log status.json >&2 || true
    rm -rf "$scratch"
}
trap tidy_up EXIT
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&2' ERR
set -E

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

needs() {
    local program
    for program; do
        command -v "$program" >/dev/null || skip "$program is not installed"
    done
}

needs_samples() {
    [[ -d $samples ]] || skip "there are no samples in $samples; SCOOT_SAMPLES names their folder"
}

eventually() {
    local deadline=$((SECONDS + ${SCOOT_TEST_PATIENCE_S:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "this never held: $*"
        sleep 0.05
    done
}

# exits STATUS TEXT COMMAND...: the command ends with that status, having said that text.
exits() {
    local expected=$1 text=$2 status=0 output
    shift 2
    output=$("$@" 2>&1) || status=$?
    [[ $status == "$expected" && $output == *"$text"* ]] || fail "$*: status $status, saying: $output"
}

# Sets daemon, osc, xml, stream and http.
start_daemon() {
    rm -f ready
    scootd "${free_ports[@]}" "$@" >ready 2>>daemon.log &
    daemon=$!
    eventually grep -qs '^ready' ready
    # shellcheck disable=SC2034 # used by the tests
    IFS=' =' read -r _ _ osc _ xml _ stream _ http <ready
}

# Ends a program that the test started, which must go with status 0.
stop() {
    kill "$1"
    wait "$1"
}

stop_daemon() { stop "$daemon"; }

# Whether a jq condition holds of the daemon's status.
status_is() {
    scoot status "$http" --json >status.json && jq -e "$1" status.json >/dev/null
}

start_display() {
    needs Xvfb
    Xvfb -displayfd 3 -screen 0 800x600x24 -nolisten tcp 3>display 2>xvfb.log &
    eventually test -s display
    DISPLAY=:$(<display)
    export DISPLAY
    # The libraries behind a window keep memory until the process ends.
    export ASAN_OPTIONS=detect_leaks=0
}

# pixel_is PICTURE X Y RED GREEN BLUE [TOLERANCE]
pixel_is() {
    local found expected=("$4" "$5" "$6") i
    read -ra found < <(convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tu1)
    for i in 0 1 2; do
        (((found[i] - expected[i]) ** 2 <= ${7:-6} ** 2)) || return 1
    done
}

# A port that was free a moment ago, for UDP and TCP. It is below those that the kernel hands to other tests,
# and those of `scoot fake`.
free_port() {
    local port=$((10000 + SRANDOM % 19000))
    if grep -qsi ":$(printf %04x "$port") " /proc/net/{tcp,udp}{,6}; then free_port; else echo "$port"; fi
}

# Ends the daemon as a crash or a power cut would.
crash_daemon() {
    kill -KILL "$daemon"
    wait "$daemon" 2>/dev/null || true
}

# Whether one of the reasons, or the notes, in the daemon's health matches a pattern.
has_reason() { status_is "any(.health.reasons[]; test(\"$1\"))"; }
has_note() { status_is "any(.health.notes[]; test(\"$1\"))"; }
lacks_reason() { status_is "any(.health.reasons[]; test(\"$1\")) | not"; }

# The most memory that a command takes, in KiB, whether or not it succeeds. What it says is left in said.txt.
peak_kib() {
    ASAN_OPTIONS=quarantine_size_mb=0 env time --quiet -f %M -o peak "$@" >said.txt 2>&1 || true
    cat peak
}

# u32 NUMBER...: as big-endian bytes.
u32() {
    local n
    for n; do
        printf '%b' "$(printf '\\x%02x' $((n >> 24 & 255)) $((n >> 16 & 255)) $((n >> 8 & 255)) $((n & 255)))"
    done
}

# draw LAYERS [TICKS [RENDERER'S FLAG...]]: a scene on a stage of 320x180, as drawn.png.
draw() {
    echo "<show><stage width='320' height='180'/><scene name='s'>$1</scene></show>" >drawn.xml
    scoot sim drawn.xml --ticks "${2:-1}" --stream - 2>sim.log | scoot-render --from - --headless --backend cpu --png drawn.png "${@:3}"
}

# Whether the daemon's stage has that colour there: X Y RED GREEN BLUE [TOLERANCE].
stage_is() { scoot-render "$stream" --headless --backend cpu --frames 1 --png stage.png 2>>renderer.log && pixel_is stage.png "$@"; }

# Whether the first renderer's own picture has that colour near its corner: RED GREEN BLUE.
wall_is() {
    status_is '.renderers[0]' &&
        [[ $(curl -s -o wall.jpg -w '%{http_code}' "127.0.0.1:$http/api/picture?$(jq .renderers[0].number status.json)") == 200 ]] &&
        pixel_is wall.jpg 9 9 "$@"
}

# start_mock NAME KIND [ARGUMENT...]: one of mocks.js. Sets the variable NAME to its port; it writes NAME.txt.
start_mock() {
    needs node
    node "$source_dir/tests/support/mocks.js" "${@:2}" >"$1.txt" &
    eventually grep -qs '^port' "$1.txt"
    read -r _ "${1?}" <"$1.txt"
}

# loudness FILE CHANNEL HERTZ: how strong that tone ever gets in a capture of SDL's, in whole percent.
loudness() {
    ffmpeg -v error -f f32le -ar 48000 -ac 2 -i "$1" -af "pan=mono|c0=c$2$(printf ",bandpass=f=$3:width_type=q:w=6%.0s" 1 2)" -f s16le - |
        od -An -v -td2 -w2 | awk '$1 > most { most = $1 } END { printf "%.0f\n", most / 327.67 }'
}
