#pragma once

#include <troupe/core/compiler.hpp>

// An array that grows without a stall. A `std::vector` copies itself into fresh pages each time it
// doubles, which takes much of a frame for 100,000 actors. A large `GrowingArray` remaps its pages
// instead. Elements therefore move as raw bytes, and must not point into themselves.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include "os/pages.hpp"

namespace troupe::base {

using Block = os::Pages;

/// Returns a 64-byte-aligned block of at least `bytes`, with room to grow, that begins with the
/// contents of `old`.
[[nodiscard]] TROUPE_API Block regrow(Block old, std::size_t bytes);
TROUPE_API void release(Block block) noexcept;

template <class T>
class GrowingArray {
public:
    GrowingArray() = default;
    explicit GrowingArray(std::size_t size) { resize(size); }
    GrowingArray(const GrowingArray&) = delete;
    GrowingArray& operator=(const GrowingArray&) = delete;
    ~GrowingArray() {
        std::destroy(begin(), end());
        release(block_);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] T* data() { return static_cast<T*>(block_.start); }
    [[nodiscard]] const T* data() const { return static_cast<const T*>(block_.start); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) { return data()[index]; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data()[index]; }
    [[nodiscard]] T& back() { return data()[size_ - 1]; }

    T& push_back(T item) {
        reserve(size_ + 1);
        return *new (data() + size_++) T(std::move(item));
    }
    void pop_back() { std::destroy_at(data() + --size_); }

    /// New elements are constructed from `with`.
    void resize(std::size_t size, const auto... with) {
        reserve(size);
        for (; size_ < size; ++size_) {
            new (end()) T(with...);
        }
        std::destroy(data() + size, end());
        size_ = size;
    }

private:
    void reserve(std::size_t size) {
        static_assert(alignof(T) <= 64);
        const std::size_t bytes = size * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
        if (bytes > block_.bytes) [[unlikely]] {
            block_ = regrow(block_, bytes);
        }
    }

    Block block_;
    std::size_t size_ = 0;
};

}  // namespace troupe::base
