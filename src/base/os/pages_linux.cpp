#include "os/pages.hpp"

#include <sys/mman.h>

#include <atomic>
#include <new>

namespace troupe::os {
namespace {

std::atomic<std::size_t> total = 0;

}  // namespace

void out_of_memory() {
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) {
        throw std::bad_alloc{};
    }
    handler();
}

void* grow_pages(void* start, std::size_t bytes, std::size_t wanted) {
    void* grown = start != nullptr ? mremap(start, bytes, wanted, MREMAP_MAYMOVE)
                                   : mmap(nullptr, wanted, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (grown == MAP_FAILED) {
        out_of_memory();
        return grow_pages(start, bytes, wanted);
    }
#ifdef MADV_POPULATE_WRITE
    // An older kernel rejects this advice, and faults the pages in when they are first touched.
    madvise(static_cast<std::byte*>(grown) + bytes, wanted - bytes, MADV_POPULATE_WRITE);
#endif
    total += wanted - bytes;
    return grown;
}

void release_pages(void* start, std::size_t bytes) noexcept {
    munmap(start, bytes);
    total -= bytes;
}

std::size_t bytes_in_pages() {
    return total;
}

}  // namespace troupe::os
