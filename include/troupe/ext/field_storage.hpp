#pragma once

#include <troupe/core/description.hpp>

#include <array>
#include <cstddef>
#include <new>

namespace troupe::ext {

/// Holds a default-constructed value of a type that is known only at run time. A small value is
/// stored inline.
class FieldStorage {
public:
    explicit FieldStorage(const meta::FieldType& type) : type_{type} {
        const bool fits = type.size <= small_.size() && type.align <= alignof(std::max_align_t);
        data_ = fits ? small_.data() : ::operator new(type.size, std::align_val_t{type.align});
        try {
            type.construct(data_);
        } catch (...) {
            deallocate();
            throw;
        }
    }
    FieldStorage(const FieldStorage&) = delete;
    FieldStorage& operator=(const FieldStorage&) = delete;
    ~FieldStorage() {
        type_.destroy(data_);
        deallocate();
    }

    [[nodiscard]] void* data() const { return data_; }

private:
    void deallocate() {
        if (data_ != small_.data()) {
            ::operator delete(data_, std::align_val_t{type_.align});
        }
    }

    const meta::FieldType& type_;
    void* data_ = nullptr;
    alignas(std::max_align_t) std::array<std::byte, 64> small_;
};

}  // namespace troupe::ext
