
#include <LinearMath/btAlignedAllocator.h>

#include <cstdlib>
#include <new>

namespace troupe::physics {
namespace {

/// Bullet never checks the result of `malloc`, so it is given an allocator that fails as `new`
/// does.
void* allocate_or_fail(std::size_t bytes) {
    for (;;) {
        if (void* memory = std::malloc(bytes)) {
            return memory;
        }
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) {
            throw std::bad_alloc{};
        }
        handler();
    }
}

bool install_allocator() noexcept {
    btAlignedAllocSetCustom(allocate_or_fail, nullptr);
    return true;
}

[[maybe_unused]] const bool has_allocator = install_allocator();

}  // namespace
}  // namespace troupe::physics
