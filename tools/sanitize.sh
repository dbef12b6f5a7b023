# shellcheck shell=bash
# What tools/test-memory and tools/fuzz share: build-sanitize, which is made by clang with warnings
# as errors, AddressSanitizer, UndefinedBehaviorSanitizer and libFuzzer's counters.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

build=$root/build-sanitize
export CCACHE_SLOPPINESS=pch_defines,time_macros

# Builds the given targets, or everything.
build_sanitized() {
    local header=$build/precompiled.pch
    local flags=(
        '-fsanitize=address,undefined,float-cast-overflow' -fno-sanitize-recover=all
        -fsanitize=fuzzer-no-link -fno-omit-frame-pointer -gline-tables-only -D_GLIBCXX_ASSERTIONS
    )
    # Unchecked, one header serves -O1 and -O0 alike. LLVM's fast register allocator would save
    # more time, but at -O1 it makes code that crashes as an exception passes.
    local shortcuts=(-include-pch "$header" -Xclang -fno-validate-pch)
    install_packages run test sanitize
    mkdir -p "$build"
    ccache clang++-22 -std=c++20 -O1 -fPIC -pthread -ffp-contract=off "${flags[@]}" \
        -fpch-instantiate-templates -Xclang -fno-pch-timestamp \
        -x c++-header -c "$root/tools/precompiled.hpp" -o "$header"
    if [[ ! -f $build/build.ninja ]]; then
        # The sanitizers' runtime is in each program, so the libraries leave it undefined.
        CC='ccache clang-22' CXX='ccache clang++-22' meson setup "$build" "$root" \
            -Dauto_features=enabled -Dwerror=true -Doptimization=1 -Db_lundef=false \
            -Dcpp_args="${flags[*]} ${shortcuts[*]}" -Dcpp_link_args="${flags[*]}"
    fi
    ninja -C "$build" "$@"
} >&2

# The sanitizers cannot start under kernels that randomise addresses widely.
without_randomising() {
    if setarch -R true 2>/dev/null; then
        setarch -R "$@"
    else
        "$@"
    fi
}
