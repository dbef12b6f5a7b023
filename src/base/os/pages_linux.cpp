#include "os/pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <vector>

namespace troupe::os {
namespace {

std::atomic<std::size_t> total = 0;
/// Null unless released mappings are kept. It is sorted by size.
std::vector<Pages>* kept = nullptr;
std::mutex kept_mutex;

}  // namespace

void out_of_memory() {
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) {
        throw std::bad_alloc{};
    }
    handler();
}

Pages grow_pages(Pages old, std::size_t wanted) {
    if (kept != nullptr && old.start == nullptr) {
        // The largest goes first, since the array that is first to need a mapping grows fastest.
        const std::scoped_lock lock{kept_mutex};
        if (!kept->empty()) {
            old = kept->back();
            kept->pop_back();
        }
    }
    const auto [start, bytes, reserved] = old;
    if (bytes >= wanted) {
        return old;
    }
    Pages grown{start, wanted, reserved};
    if (wanted > reserved) {
        // Addresses that are not in use yet take no memory.
        grown.reserved = wanted + (wanted / 2);
        grown.start = start != nullptr ? mremap(start, reserved, grown.reserved, MREMAP_MAYMOVE)
                                       : mmap(nullptr, grown.reserved, PROT_READ | PROT_WRITE,
                                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
    if (grown.start == MAP_FAILED) {
        out_of_memory();
        return grow_pages(old, wanted);
    }
#ifdef MADV_POPULATE_WRITE
    // An older kernel rejects this advice, and faults the pages in when they are first touched.
    madvise(static_cast<std::byte*>(grown.start) + bytes, wanted - bytes, MADV_POPULATE_WRITE);
#endif
    total += wanted - bytes;
    return grown;
}

void release_pages(Pages pages) noexcept {
    if (kept != nullptr) {
        const std::scoped_lock lock{kept_mutex};
        if (kept->size() < kept->capacity()) {
            kept->insert(std::ranges::upper_bound(*kept, pages.bytes, {}, &Pages::bytes), pages);
            return;
        }
    }
    munmap(pages.start, pages.reserved);
    total -= pages.bytes;
}

void keep_released_pages() {
    constexpr std::size_t most_kept = 256;
    kept = new std::vector<Pages>;
    kept->reserve(most_kept);
}

std::size_t bytes_in_pages() {
    return total;
}

}  // namespace troupe::os
