# shellcheck shell=sh
# What it takes to drive the game on a pty, for the tests and the benchmark.
: "${root:?}"
# shellcheck source=scripts/lib/packages.sh
. "$root/scripts/lib/packages.sh"

need_harness() {
    need_build_tools
    for program in tmux python3 pkg-config; do
        command -v "$program" >/dev/null || need "$program"
    done
    command -v ssh >/dev/null || need openssh-client
    PATH=$PATH:/usr/sbin:/usr/local/sbin command -v sshd >/dev/null || need openssh-server
    need_library cmocka libcmocka-dev
    need_library vterm libvterm-dev
}

run_with_harness() { # SCRIPT [ARGUMENT]...
    need_harness
    install_needed
    build=$root/build/harness
    cmake -S "$root" -B "$build" -DSNAKEMUX_TESTS=ON >/dev/null
    cmake --build "$build" --target snakemux emulator --parallel 2 >/dev/null
    script=$1
    shift
    SNAKEMUX=$build/snakemux SNAKEMUX_EMULATOR=$build/tests/e2e/libemulator.so \
        PYTHONPATH=$root/tests/e2e python3 -B "$root/scripts/lib/$script" "$@"
}
