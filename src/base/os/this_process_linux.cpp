#include "os/this_process.hpp"

#include <troupe/core/compiler.hpp>
#include <troupe/core/error.hpp>

#include "os/progress_descriptor.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <string_view>

#if TROUPE_SANITIZED
// GCC's sanitizers have these two, but no header for them.
extern "C" TROUPE_API std::size_t __sanitizer_get_current_allocated_bytes();
extern "C" TROUPE_API int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void*, std::size_t), void (*on_free)(const volatile void*));
#endif

namespace troupe::os {
namespace {

void limit_memory(std::uint64_t bytes, [[maybe_unused]] int out_of_memory_status) {
#if TROUPE_SANITIZED
    // The sanitizer has already mapped terabytes, which a kernel limit would count.
    static const std::uint64_t most = bytes;
    static const int status = out_of_memory_status;
    const auto check = [](const volatile void* /*block*/, std::size_t /*size*/) {
        if (__sanitizer_get_current_allocated_bytes() > most) {
            std::_Exit(status);
        }
    };
    __sanitizer_install_malloc_and_free_hooks(check, [](const volatile void* /*block*/) {});
#else
    const rlimit memory{bytes, bytes};
    setrlimit(RLIMIT_DATA, &memory);
#endif
}

}  // namespace

void limit_process(std::uint64_t seconds, std::uint64_t bytes, int out_of_memory_status) {
    // If the parent has already died, the first progress report hits a closed pipe instead.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The parent enforces the time limit. This alarm is a fallback in case the parent is stopped.
    alarm(std::min<std::uint64_t>(seconds, std::numeric_limits<int>::max() - 10) + 10);

    const rlimit no_core_file{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_file);
    limit_memory(bytes, out_of_memory_status);
}

std::FILE* open_progress_stream() {
    return fdopen(progress_descriptor, "w");
}

std::FILE* take_standard_output() {
    std::FILE* taken = fdopen(dup(STDOUT_FILENO), "wb");
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return taken;
}

bool supports_ansi_escapes(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) == 1 && kind != nullptr && std::string_view{kind} != "dumb";
}

double thread_nanoseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (static_cast<double>(now.tv_sec) * 1e9) + static_cast<double>(now.tv_nsec);
}

std::filesystem::path make_temporary_folder(const std::string& prefix) {
    std::string name = std::filesystem::temp_directory_path() / (prefix + "-XXXXXX");
    if (mkdtemp(name.data()) == nullptr) {
        throw Error{"cannot make the temporary folder " + name};
    }
    return name;
}

}  // namespace troupe::os
