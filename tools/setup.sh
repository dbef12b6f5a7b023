# shellcheck shell=bash
# What the scripts in tools/ and .ci/run share. All of it prints to standard error alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

# With these, a clone in another folder reuses what this one compiled.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# Prints a line for each package of the named groups, with its alternatives after it.
list_packages() {
    local group
    for group in "$@"; do
        sed -n "/^\[$group\]/,/^\[/ { /^\[/d; s/ *#.*//; s/ *| */ /g; /./p; }" \
            "$root/tools/packages.txt"
    done
}

any_installed() {
    [[ $(dpkg-query --status "$@" 2>/dev/null) == *' ok installed'* ]]
}

first_available() {
    local name
    for name in "$@"; do
        if [[ $(LC_ALL=C apt-cache policy "$name") == *'Candidate: '[0-9]* ]]; then
            echo "$name"
            return
        fi
    done
    echo "$1"
}

# Installs what is missing from the named groups of tools/packages.txt.
install_packages() {
    local line names missing=() chosen=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Troupe needs your system's match for these Debian packages:"
        list_packages "$@" | sed 's/ .*//; s/^/    /'
        return
    fi
    while read -ra names; do
        any_installed "${names[@]}" || missing+=("${names[*]}")
    done < <(list_packages "$@")
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "error: there is no sudo here. As root, run: apt-get install ${missing[*]%% *}"
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]%% *}"
    "${as_root[@]}" apt-get update -qq || echo "warning: some package lists are out of date"
    for line in "${missing[@]}"; do
        read -ra names <<<"$line"
        chosen+=("$(first_available "${names[@]}")")
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes \
        --no-install-recommends -o DPkg::Lock::Timeout=300 "${chosen[@]}"
} >&2

# Makes the build folder if there is none, and sets the given meson options in it. Every optional
# part is required, so that a missing library is an error and not a silently smaller Troupe.
configure_build() {
    if [[ ! -f $build/build.ninja ]]; then
        meson setup "$build" "$root" -Dauto_features=enabled -Dtests=auto "$@"
    elif (($# > 0)); then
        meson configure "$build" -Dauto_features=enabled "$@"
    fi
    ninja -C "$build" --quiet build.ninja
} >&2

# Builds what `meson install` installs: all but the tests, the samples and the benchmark.
build_product() {
    local targets
    mapfile -t targets < <(ninja -C "$build" -t query all | sed -n 's/^    //p' |
        grep -Ev '^(meson-|tests/|samples/|tools/(benchmark|reference)/|troupe-bench$)')
    ninja -C "$build" "${targets[@]}"
} >&2
