#include "core/growing_array.hpp"

#include <cstring>
#include <new>

// A sanitizer must see the blocks come and go.
#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define TROUPE_CAN_REMAP
#include <sys/mman.h>
#endif

namespace troupe::detail {
namespace {

constexpr std::align_val_t alignment{64};

#ifdef TROUPE_CAN_REMAP
constexpr std::size_t mapped_from = std::size_t{256} << 10U;

Block remap(Block old, std::size_t bytes) {
    const bool was_mapped = old.bytes >= mapped_from;
    // In small strides, whose pages are asked for together, which is cheaper than one by one.
    constexpr std::size_t stride = std::size_t{64} << 10U;
    bytes = ((std::max(bytes, old.bytes + (old.bytes / 32)) / stride) + 1) * stride;
    void* start = was_mapped ? mremap(old.start, old.bytes, bytes, MREMAP_MAYMOVE)
                             : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc{};
    }
#ifdef MADV_POPULATE_WRITE
    const std::size_t had = was_mapped ? old.bytes : 0;
    // An older kernel refuses, and then gives them as they are touched.
    madvise(static_cast<std::byte*>(start) + had, bytes - had, MADV_POPULATE_WRITE);
#endif
    if (!was_mapped && old.start != nullptr) {
        std::memcpy(start, old.start, old.bytes);
        release(old);
    }
    return {start, bytes};
}
#endif

}  // namespace

Block regrow(Block old, std::size_t bytes) {
#ifdef TROUPE_CAN_REMAP
    if (std::max(bytes, 2 * old.bytes) >= mapped_from) {
        return remap(old, std::max(bytes, mapped_from));
    }
#endif
    bytes = std::max(bytes, 2 * old.bytes);
    const Block grown{::operator new(bytes, alignment), bytes};
    if (old.start != nullptr) {
        std::memcpy(grown.start, old.start, old.bytes);
        release(old);
    }
    return grown;
}

void release(Block block) noexcept {
#ifdef TROUPE_CAN_REMAP
    if (block.bytes >= mapped_from) {
        munmap(block.start, block.bytes);
        return;
    }
#endif
    ::operator delete(block.start, alignment);
}

}  // namespace troupe::detail
