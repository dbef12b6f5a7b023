#include "core/pages.hpp"

#include <LinearMath/btAlignedAllocator.h>

#include <cstdlib>

namespace troupe::physics {
namespace {

/// Bullet never looks at what `malloc` gives, so it is given memory that runs out as `new` does.
void* allocate_or_fail(std::size_t bytes) {
    for (;;) {
        if (void* memory = std::malloc(bytes)) {
            return memory;
        }
        detail::out_of_memory();
    }
}

bool install_allocator() noexcept {
    btAlignedAllocSetCustom(allocate_or_fail, nullptr);
    return true;
}

[[maybe_unused]] const bool has_allocator = install_allocator();

}  // namespace
}  // namespace troupe::physics
