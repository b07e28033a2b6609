# shellcheck shell=sh
# Builds the game from the checkout in $root, and sets $build to the folder that holds it.
: "${root:?}"

# The checkout may be read-only. And CMake cannot build from a path with some characters in it, so
# from such a path it builds a copy.
sources=$root
build=$root/build
if [ ! -w "$root" ] || printf %s "$root/" | tr -d "A-Za-z0-9 _./+=@,~\\200-\\377-" | grep -q ''; then
    build=${XDG_CACHE_HOME:-$HOME/.cache}/snakemux/$(printf %s "$root" | cksum | tr ' ' -)
    sources=
fi

# A checksum, not a date: an update can leave files older than the last build.
source_sum() {
    (cd "$root" && find CMakeLists.txt src conf -type f -exec cksum {} + | LC_ALL=C sort | cksum)
}

build_is_current() {
    [ -x "$build/snakemux" ] && [ "$(cat "$build/source-sum" 2>/dev/null)" = "$(source_sum)" ]
}

compile() { # SOURCES BUILD
    # CMake refuses a cache that was made before the checkout moved.
    grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$1" "$2/CMakeCache.txt" || rm -f "$2/CMakeCache.txt"
    cmake -S "$1" -B "$2" &&
        cmake --build "$2" --target snakemux --parallel "$(getconf _NPROCESSORS_ONLN)"
}

build_copy() (
    copy=$(mktemp -d /tmp/snakemux-build.XXXXXX) || exit
    trap 'chmod -R u+w "$copy"; rm -rf "$copy"' EXIT
    cp -R "$root/CMakeLists.txt" "$root/src" "$root/conf" "$copy" &&
        compile "$copy" "$copy/build" &&
        mkdir -p "$build" &&
        cp "$copy/build/snakemux" "$build/snakemux.$$" &&
        mv -f "$build/snakemux.$$" "$build/snakemux"
)

build_game() {
    echo "Building snakemux. This happens once, and after an update." >&2
    sum=$(source_sum)
    if ! if [ -n "$sources" ]; then compile "$sources" "$build"; else build_copy; fi >&2; then
        echo "snakemux: the build failed; the lines above say why" >&2
        exit 1
    fi
    echo "$sum" >"$build/source-sum"
}
