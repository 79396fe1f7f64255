#!/usr/bin/env bash
# What `cmake --install`, the .deb and the tarball put in place runs the demo and `explain`, away from the checkout.
# usage: packages.sh BUILD_FOLDER
set -euo pipefail
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LOADLINT_CACHE_DIR=$scratch/cache
cd "$scratch"

cmake --install "$build" --prefix "$scratch/installed" >/dev/null
cpack --config "$build/CPackConfig.cmake" -B packages >/dev/null
dpkg-deb --extract packages/*.deb deb
mkdir tarball && tar -xf packages/*.tar.gz -C tarball --strip-components 1

for prefix in installed deb/usr tarball; do
    status=0
    report=$("$prefix/bin/loadlint" check "$prefix/share/loadlint/demo") || status=$?
    [ $status = 1 ]
    grep -q '1 error and 4 warnings' <<<"$report"
    grep -q 'semantic group' < <("$prefix/bin/loadlint" explain missing-semantic-group)
    if ldd "$prefix/bin/loadlint" | grep -vE 'linux-vdso|ld-linux|libc\.so|libm\.so'; then
        echo "$prefix needs more than the C library" >&2
        exit 1
    fi
done
