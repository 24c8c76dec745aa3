# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each needs, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(gcc libc6-dev make cmake pkg-config libuv1-dev libxml2-dev liblo-dev libwebsockets-dev
    libjansson-dev libpng-dev libjpeg-dev libexif-dev libsdl2-dev libsdl2-ttf-dev libepoxy-dev libegl1 libgl1-mesa-dri
    libxrandr-dev libzstd-dev libicu-dev libfontconfig-dev fonts-dejavu-core fonts-noto-color-emoji
    libgdk-pixbuf-2.0-dev librsvg2-common webp-pixbuf-loader heif-gdk-pixbuf liblcms2-dev libpango1.0-dev
    libavformat-dev libavcodec-dev libswscale-dev libswresample-dev libasound2-dev liblua5.4-dev)
# shellcheck disable=SC2034 # used by the scripts that source this
test_packages=(libcmocka-dev liblo-tools puredata-core iproute2 procps ffmpeg jq curl imagemagick xvfb xdotool openbox
    libgles2 xserver-xorg-core xserver-xorg-video-dummy x11-xserver-utils weston strace time tzdata zstd tshark)

# Installs what the build needs, and the packages given, unless they are there already.
install_missing() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. Assuming that the likes of these are installed:" \
            "${build_packages[*]} $*" >&2
        return
    fi
    local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    for package in "${build_packages[@]}" "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update >&2 || echo "The package lists could not all be updated; trying anyway." >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# The console's tests and linters run on Node.js. Fails if they cannot be had.
install_node_modules() {
    local folder=$root/tests/console
    command -v npm >/dev/null || install_missing nodejs npm || return
    [[ $(node -p 'parseInt(process.versions.node) >= 20') == true ]] || return
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel error >&2
}

# Ubuntu has no such package, only a snap, and then the tests in a browser are skipped.
install_chromium() {
    command -v chromium >/dev/null || ! grep -qsx 'ID=debian' /etc/os-release || install_missing chromium
}

# build FOLDER TARGET [CMAKE_OPTION...]. It is quiet unless it fails.
build() {
    local folder=$1 target=$2 output
    shift 2
    echo "Building in $folder" >&2
    if ! output=$(cmake -S "$root" -B "$folder" "$@" 2>&1 &&
        cmake --build "$folder" --parallel "$(nproc)" --target "$target" 2>&1); then
        echo "$output" >&2
        return 1
    fi
}
