#include "base/growing_array.hpp"

#include <troupe/core/compiler.hpp>

#include "os/pages.hpp"

#include <cstring>
#include <new>

namespace troupe::base {
namespace {

constexpr std::align_val_t alignment{64};
constexpr std::size_t mapped_from = std::size_t{256} << 10U;

/// A sanitizer must see every allocation and release, so sanitized builds never map blocks.
bool is_mapped(std::size_t bytes) {
    return TROUPE_SANITIZED == 0 && bytes >= mapped_from;
}

Block move_into(Block grown, Block old) {
    if (old.start != nullptr) {
        std::memcpy(grown.start, old.start, old.bytes);
        release(old);
    }
    return grown;
}

}  // namespace

Block regrow(Block old, std::size_t bytes) {
    if (const std::size_t doubled = std::max(bytes, 2 * old.bytes); !is_mapped(doubled)) {
        return move_into({::operator new(doubled, alignment), doubled}, old);
    }
    // Grow in small strides. A stride's pages are faulted in together, which is cheaper than
    // faulting them in one at a time.
    constexpr std::size_t stride = std::size_t{32} << 10U;
    bytes = ((std::max({bytes, mapped_from, old.bytes + (old.bytes / 256)}) / stride) + 1) * stride;
    return is_mapped(old.bytes) ? os::grow_pages(old, bytes)
                                : move_into(os::grow_pages({}, bytes), old);
}

void release(Block block) noexcept {
    if (is_mapped(block.bytes)) {
        os::release_pages(block);
    } else {
        ::operator delete(block.start, alignment);
    }
}

}  // namespace troupe::base
