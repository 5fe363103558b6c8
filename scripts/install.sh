# shellcheck shell=sh
# Installs what scripts/packages.txt lists, through the local package manager.

is_present() {
    for check in $(echo "$1" | tr '|' ' '); do
        case $check in
        cmd:*) command -v "${check#*:}" ;;
        pc:*) pkg-config --exists "${check#*:}" ;;
        file:*) (set +f && eval "ls ${check#*:}") ;;
        esac >/dev/null 2>&1 && return 0
    done
    return 1
}

# Sets `column`, this system's place in the table, and `installer`, the command for its packages.
find_package_manager() {
    column=1 installer=
    if command -v apt-get >/dev/null; then
        installer="apt-get install -y --no-install-recommends"
    elif command -v dnf >/dev/null; then
        column=2 installer="dnf install -y"
    elif command -v pacman >/dev/null; then
        column=3 installer="pacman -S --needed --noconfirm"
    elif command -v brew >/dev/null; then
        column=4 installer="brew install"
    fi
}

# Sets `packages` to what the given purposes lack, and `unpackaged` to what this system has no
# package for, by its Debian name.
find_missing() {
    packages='' unpackaged=''
    set -f
    while read -r purposes checks names; do
        wanted=
        for purpose; do case ,$purposes, in *,"$purpose",*) wanted=yes ;; esac done
        if [ -z "$wanted" ] || is_present "$checks"; then continue; fi
        name=$(echo "$names" | awk -v column="$column" '{ print $column }' | tr , ' ')
        if [ "$name" = - ] || [ -z "$installer" ]; then
            unpackaged="$unpackaged ${names%% *}"
        else
            packages="$packages $name"
        fi
    done <scripts/packages.txt
    set +f
}

# Runs a shell command that needs root: directly as root, otherwise after showing it and asking.
run_as_root() {
    if [ "$(id -u)" = 0 ]; then
        echo "Running: $1"
        DEBIAN_FRONTEND=noninteractive sh -c "$1" </dev/null
        return
    fi
    case $1 in brew*) prefix= ;; *) prefix=sudo ;; esac
    printf 'Some packages are missing. This installs them:\n  %s sh -c "%s"\n' "$prefix" "$1"
    [ -t 0 ] && command -v "${prefix:-sh}" >/dev/null || return 1
    printf 'Run it? [y/N] '
    read -r answer
    case $answer in [yY]*) $prefix sh -c "$1" ;; *) return 1 ;; esac
}

# provide PURPOSE...: fails, naming what to install, unless everything is there afterwards.
provide() {
    find_package_manager
    find_missing "$@"
    if [ -n "$packages" ]; then
        case $installer in apt-get*) installer="apt-get update; $installer" ;; esac
        run_as_root "$installer$packages" || true
        find_missing "$@"
    fi
    [ -z "$packages" ] || echo "dev: please install:$packages" >&2
    [ -z "$unpackaged" ] || echo "dev: please install what Debian calls:$unpackaged" >&2
    [ -z "$packages$unpackaged" ]
}

need() { provide "$@" || exit 1; }
# For what the work can go on without, such as a benchmark's peers.
want() { provide "$@" || echo "dev: going on without that" >&2; }
