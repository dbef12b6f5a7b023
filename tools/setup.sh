# shellcheck shell=bash
# What the scripts in tools/ and .ci/run share. Only results go to standard output.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build
# A command that run_suites starts meson through.
launcher=()

# With these ccache settings, a clone in another folder reuses this clone's compiled objects.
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

# Prints the lines of list_packages for which no alternative is installed.
missing_packages() {
    local names
    while read -ra names; do
        any_installed "${names[@]}" || echo "${names[*]}"
    done < <(list_packages "$@")
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        sudo "$@"
    fi
}

# Installs what is missing from the named groups of tools/packages.txt. It never removes a package.
install_packages() {
    local line names missing chosen=() quietly=(as_root env DEBIAN_FRONTEND=noninteractive)
    local install=(apt-get install -qq --yes --no-install-recommends --no-remove
        -o DPkg::Lock::Timeout=300)
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. Troupe needs your system's match for these Debian packages:"
        list_packages "$@" | sed 's/ .*//; s/^/    /'
        return
    fi
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "error: there is no sudo here. As root, run: apt-get install ${missing[*]%% *}"
        return 1
    fi

    echo "Installing ${missing[*]%% *}"
    as_root true # A refused password ends the script here, so sudo does not ask again.
    as_root apt-get update -qq || echo "warning: some package lists are out of date"
    # After an interrupted installation apt refuses to work until both of these have run. The first
    # fails for a package whose dependencies never arrived, and the second brings them.
    "${quietly[@]}" dpkg --configure --pending || true
    "${quietly[@]}" "${install[@]}" --fix-broken
    for line in "${missing[@]}"; do
        read -ra names <<<"$line"
        chosen+=("$(first_available "${names[@]}")")
    done
    "${quietly[@]}" "${install[@]}" "${chosen[@]}"
} >&2

# A build folder that was moved or copied with its checkout still names the old checkout's sources.
configured_here() {
    local script='import json, sys; print(json.load(sys.stdin)["directories"]["build"])'
    [[ -f $build/build.ninja ]] &&
        [[ $(python3 -c "$script" <"$build/meson-info/meson-info.json") -ef $build ]]
} 2>/dev/null

# Configures the build folder, and sets the given meson options in it. A new folder requires every
# optional part, so that a missing library is an error and not a silently smaller Troupe. It has no
# tests until they are asked for, since they need more packages.
configure_build() {
    local private=$build/meson-private unfinished=$build/configuring
    local start=(-Dauto_features=enabled -Dtests=disabled)
    if [[ ! -f $unfinished ]] && configured_here; then
        touch "$unfinished"
        (($# == 0)) || meson configure "$build" "$@"
        ninja -C "$build" --quiet build.ninja
    else
        # Meson writes cmd_line.txt last, so without it the first set-up never finished.
        [[ -f $private/cmd_line.txt ]] || rm -rf "$private"
        [[ ! -f $private/coredata.dat ]] || start=(--reconfigure)
        mkdir -p "$build"
        touch "$unfinished"
        meson setup "${start[@]}" "$build" "$root" "$@"
    fi
    rm "$unfinished"
} >&2

# Builds what `meson install` installs: all but the tests, the samples and the benchmark.
build_product() {
    local targets
    mapfile -t targets < <(ninja -C "$build" -t query all | sed -n 's/^    //p' |
        grep -Ev '^(meson-|tests/|samples/|tools/(benchmark|reference)/|troupe-bench$)')
    ninja -C "$build" "${targets[@]}"
} >&2

# Meson reports success when its arguments select no test, so check for that here.
require_suites() {
    if [[ $(meson test -C "$build" --no-rebuild --list "$@" 2>&1) == *'No suitable tests'* ]]; then
        echo "error: \"$*\" selects no suite; \`meson test -C $build --list\` names them" >&2
        return 2
    fi
}

# Runs `meson test` with the arguments, and then counts the test cases and lists the skipped ones.
run_suites() {
    local log=$build/meson-logs/testlog.json status=0 name
    for name in "$@"; do
        [[ $name != -* ]] || break
        require_suites "$name" || return
    done
    require_suites "$@" || return
    rm -f "$log"
    "${launcher[@]}" meson test -C "$build" --print-errorlogs "$@" || status=$?
    [[ ! -f $log ]] || python3 "$root/tools/count_tests.py" "$log"
    return "$status"
}
