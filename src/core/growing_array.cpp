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
    bytes = (bytes + mapped_from - 1) / mapped_from * mapped_from;
    void* start = was_mapped ? mremap(old.start, old.bytes, bytes, MREMAP_MAYMOVE)
                             : mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::bad_alloc{};
    }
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
    if (bytes >= mapped_from) {
        return remap(old, bytes);
    }
#endif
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
