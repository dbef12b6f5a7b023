#include "core/heap_watch.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocations = 0;
std::atomic<std::int64_t> bytes = 0;

void* allocate(std::size_t size, std::size_t align = 0) {
    void* block = nullptr;
    if (posix_memalign(&block, std::max(align, alignof(std::max_align_t)), size) != 0) {
        throw std::bad_alloc{};
    }
    ++allocations;
    bytes += static_cast<std::int64_t>(malloc_usable_size(block));
    return block;
}

void release(void* block) noexcept {
    bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
    std::free(block);
}

}  // namespace

std::int64_t troupe::test::allocations_so_far() {
    return allocations;
}

std::int64_t troupe::test::bytes_in_use() {
    return bytes;
}

// The standard library's other forms call these. A sanitizer brings its own, so the one whose
// blocks come back through plain `delete` is replaced too.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    try {
        return allocate(size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}
void* operator new(std::size_t size) {
    return allocate(size);
}
void* operator new(std::size_t size, std::align_val_t align) {
    return allocate(size, static_cast<std::size_t>(align));
}
void operator delete(void* block) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept {
    release(block);
}
void operator delete(void* block, std::align_val_t /*align*/) noexcept {
    release(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*align*/) noexcept {
    release(block);
}
