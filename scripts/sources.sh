# shellcheck shell=sh
# Gets what is not installed as a package, into .deps, where CMake looks for it.

# Runs apt-get on lists of its own, which name the source packages of the system's repositories.
apt_sources() {
    apt=$PWD/.deps/apt
    set -- -qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$apt/lists" -o Dir::Cache="$apt/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
    (cd "$apt" && apt-get "$@")
}

list_source_packages() {
    mkdir -p .deps/apt/lists/partial .deps/apt/cache
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Identifier: Packages' | sort -u >.deps/apt/sources.list
    # Some repositories offer no source, and only the distribution's own must.
    apt_sources update || true
}

# get_sources NAME...: Debian's source of each library. Without apt, CMake fetches its own.
get_sources() {
    command -v apt-get >/dev/null || return 0
    listed=
    for library; do
        [ ! -d ".deps/$library" ] || continue
        need sources
        [ -n "$listed" ] || list_source_packages
        listed=yes package=$library
        [ "$library" != sdl ] || package=libsdl2
        echo "Getting the source package $package"
        if apt_sources source --download-only "$package"; then
            rm -rf .deps/apt/unpacked
            dpkg-source --no-check -q -x .deps/apt/"$package"_*.dsc .deps/apt/unpacked >/dev/null
            mv .deps/apt/unpacked ".deps/$library"
        else
            echo "dev: apt has no source of $package, so CMake will fetch it" >&2
        fi
    done
    rm -rf .deps/apt
}

# Leaves SDL3 on the system, or else in .deps/sdl3.
get_sdl3() {
    is_present pc:sdl3 && return
    if [ ! -d .deps/sdl3/lib/cmake/SDL3 ]; then
        if apt-cache show libsdl3-dev >/dev/null 2>&1 || ! command -v micromamba >/dev/null; then
            provide system-sdl3 && return
            echo "dev: or install micromamba, and SDL3 will come from conda-forge" >&2
            return 1
        fi
        echo "Getting SDL3 from conda-forge"
        # Without its own X11 and OpenGL, so that it loads the system's.
        micromamba create --quiet --yes --root-prefix "$PWD/.deps/mamba" --prefix "$PWD/.deps/sdl3" \
            --override-channels --channel conda-forge --no-deps 'sdl3>=3.2,<4' libiconv || return
        rm -rf .deps/mamba
    fi
}
