# Shared by the scripts beside it: installs what is missing, and builds. Everything it prints goes to standard error.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

build_packages=(g++ cmake make pkg-config tzdata libtree-sitter-dev libpugixml-dev nlohmann-json3-dev libfmt-dev
    libcli11-dev libtomlplusplus-dev libabsl-dev libexpat1-dev libminizip-dev zlib1g-dev libxxhash-dev libre2-dev)

# Prints those of the named Debian packages that are not installed. Without dpkg, CMake says what it lacks.
missing_packages() {
    command -v dpkg-query >/dev/null || return 0
    local installed package
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ')
    for package in "$@"; do
        grep -qE -- " ${package//+/\\+}([ ,]|$)" <<<"$installed" || echo "$package"
    done
}

install_packages() {
    local missing sudo=()
    mapfile -t missing < <(missing_packages "$@")
    [ ${#missing[@]} -gt 0 ] || return 0
    if [ "$(id -u)" -ne 0 ]; then
        sudo=(sudo)
        echo "Installing with sudo: ${missing[*]}" >&2
    else
        echo "Installing: ${missing[*]}" >&2
    fi
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# usage: build FOLDER TARGET [CMAKE_OPTION...]
build() {
    local folder=$1 target=$2
    shift 2
    if [ $# -gt 0 ] || [ ! -e "$folder/cmake_install.cmake" ]; then
        cmake -S "$root" -B "$folder" "$@" >&2
    fi
    cmake --build "$folder" --target "$target" --parallel "$cores" >&2
}
