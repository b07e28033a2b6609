# shellcheck shell=sh
# Installs missing packages with the system's package manager. Call `need NAME` for each, with
# Debian's name, and then `install_needed`.

needed=

need() {
    needed="$needed $1"
}

need_build_tools() {
    if ! command -v "${CC:-cc}" >/dev/null || ! command -v make >/dev/null; then
        need build-essential
    fi
    command -v cmake >/dev/null || need cmake
}

need_library() { # PKG_CONFIG_NAME PACKAGE
    pkg-config --exists "$1" 2>/dev/null || need "$2"
}

# Prints a manager's names for one of Debian's packages.
translate() {
    case $1:$2 in
    apt-get:*) echo "$2" ;;
    dnf:build-essential | zypper:build-essential) echo gcc make ;;
    pacman:build-essential) echo base-devel ;;
    apk:build-essential) echo build-base ;;
    *:build-essential | *:python3-mastodon) ;;
    dnf:openssh-client | zypper:openssh-client) echo openssh-clients ;;
    pacman:openssh-* | brew:openssh-*) echo openssh ;;
    *:pkg-config) echo pkgconf ;;
    *:libcurl4-openssl-dev) translate_library "$1" curl libcurl ;;
    *:libjansson-dev) translate_library "$1" jansson jansson ;;
    *:libcmocka-dev) translate_library "$1" cmocka libcmocka ;;
    *:libvterm-dev) translate_library "$1" libvterm libvterm ;;
    *) echo "$2" ;;
    esac
}

translate_library() { # MANAGER NAME RPM_NAME
    case $1 in
    dnf | zypper) echo "$3-devel" ;;
    apk) echo "$2-dev" ;;
    *) echo "$2" ;;
    esac
}

install_needed() {
    [ -n "$needed" ] || return 0
    for manager in apt-get dnf zypper pacman apk brew pkg ''; do
        command -v "$manager" >/dev/null && break
    done
    case $manager in
    apt-get) install='apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends' ;;
    dnf | zypper | pkg) install="$manager install -y" ;;
    pacman) install='pacman -S --needed --noconfirm' ;;
    apk) install='apk add' ;;
    brew) install='brew install' ;;
    *)
        echo "snakemux: found no package manager; install these and run this again:$needed" >&2
        exit 1
        ;;
    esac
    for package in $needed; do
        install="$install $(translate "$manager" "$package")"
    done

    elevate=
    if [ "$(id -u)" != 0 ]; then
        [ "$manager" = brew ] || elevate=sudo
        printf 'snakemux needs:%s\nRun this%s?\n  %s\n[y/N] ' \
            "$needed" "${elevate:+ with sudo}" "$install" >&2
        read -r answer || answer=
        case $answer in
        [Yy] | [Yy][Ee][Ss]) ;;
        *)
            echo "snakemux: nothing installed; install these and run this again:$needed" >&2
            exit 1
            ;;
        esac
    fi
    $elevate sh -c "$install" </dev/null >&2
    needed=
}
