#include "os/memory_use.hpp"
#include "os/pages.hpp"

#include <malloc.h>

#include <troupe/ext/files.hpp>

#include <cstdlib>

namespace troupe::os {

namespace {

double status_bytes(const std::string& key) {
    const std::string status = ext::read_file("/proc/self/status");
    const std::size_t place = status.find('\n' + key);
    if (place == std::string::npos) {
        throw Error{"/proc/self/status has no " + key + " Try --no-memory"};
    }
    return std::stod(status.substr(place + 1 + key.size())) * 1024;
}

}  // namespace

double resident_bytes() {
    return status_bytes("VmRSS:");
}

double peak_resident_bytes() {
    return status_bytes("VmHWM:");
}

void keep_freed_memory() {
    keep_released_pages();
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, -1);
    mallopt(M_MMAP_MAX, 0);
#endif
}

void tidy_heap() {
    // A large allocation makes glibc merge its small free blocks.
    void* volatile block = std::malloc(std::size_t{1} << 20U);
    std::free(block);
}

}  // namespace troupe::os
