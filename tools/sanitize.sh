# shellcheck shell=bash
# What tools/test-memory, tools/test-threads and tools/fuzz share.

# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# The sanitizers cannot start under kernels that randomise addresses widely.
if setarch -R true 2>/dev/null; then
    launcher=(setarch -R)
fi

memory_sanitizers=-fsanitize=address,undefined,float-cast-overflow

# Configures build-sanitize, which clang builds with warnings as errors, AddressSanitizer,
# UndefinedBehaviorSanitizer and libFuzzer's counters.
configure_sanitized() {
    local flags=(
        "$memory_sanitizers" -fno-sanitize-recover=all -fsanitize=fuzzer-no-link
        -fno-omit-frame-pointer -gline-tables-only -D_GLIBCXX_ASSERTIONS
    )
    build=$root/build-sanitize
    install_packages run test sanitize
    # The sanitizers' runtime is in each program, so the libraries leave it undefined.
    CC='ccache clang-22' CXX='ccache clang++-22' configure_build \
        -Dtests=enabled -Dwerror=true -Doptimization=1 -Db_lundef=false \
        -Dcpp_args="${flags[*]}" -Dcpp_link_args="${flags[*]}"
}

# Builds and runs the named suites, or all of them. A sanitizer's report from any process is a
# failure, even from a process that its test expects to fail.
run_sanitized_suites() {
    local reports=$build/reports status=0
    (($# > 0)) || ninja -C "$build" >&2
    rm -rf "$reports"
    mkdir "$reports"
    export ASAN_OPTIONS="log_path='$reports/address' ${ASAN_OPTIONS:-}"
    export UBSAN_OPTIONS="log_path='$reports/undefined' print_stacktrace=1 ${UBSAN_OPTIONS:-}"
    export TSAN_OPTIONS="log_path='$reports/thread' halt_on_error=1 ${TSAN_OPTIONS:-}"
    TSAN_OPTIONS+=" suppressions='$root/tests/support/races.txt'"
    export LSAN_OPTIONS="suppressions='$root/tests/support/leaks.txt' print_suppressions=0"
    export TROUPE_TEST_SANITIZED=1

    run_suites "$@" --timeout-multiplier 10 || status=$?
    if [[ -n $(ls "$reports") ]]; then
        tail -n +1 -v "$reports"/*
        status=1
    fi
    return "$status"
}
