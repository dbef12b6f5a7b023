#include "import/process.hpp"

#include "assets/importer_protocol.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <limits>

namespace troupe::import {

void limit_process(std::uint64_t seconds, std::uint64_t bytes) {
    // If the parent has died already, the first report of progress meets a closed pipe.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent keeps the time, unless it is stopped.
    alarm(std::min<std::uint64_t>(seconds, std::numeric_limits<int>::max() - 10) + 10);

    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_DATA, &memory);
}

std::FILE* open_progress() {
    return fdopen(assets::progress_descriptor, "w");
}

std::FILE* take_standard_output() {
    std::FILE* taken = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return taken;
}

}  // namespace troupe::import
