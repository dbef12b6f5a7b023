#pragma once

#include <troupe/core/description.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <new>
#include <vector>

namespace troupe::core {

/// Copies of one field, by slot. They are stored in blocks, which are allocated on first write.
class FieldColumn {
public:
    explicit FieldColumn(const meta::Field& field) : field_{&field} {}
    FieldColumn(FieldColumn&&) noexcept = default;
    ~FieldColumn() {
        for (std::byte* block : blocks_) {
            for (std::size_t index = 0; block != nullptr && index < block_size; ++index) {
                field_->type->destroy(block + (index * field_->type->size));
            }
            ::operator delete(block, std::align_val_t{field_->type->align});
        }
    }

    [[nodiscard]] const meta::Field& field() const { return *field_; }

    /// The slot's value must have been copied.
    [[nodiscard]] void* at(std::uint32_t slot) const {
        return blocks_[slot / block_size] + (slot % block_size * field_->type->size);
    }

    void reserve(std::uint32_t slots) {
        blocks_.resize(std::max(blocks_.size(), (slots / block_size) + 1));
    }

    /// The slot must be reserved. Threads may call this for different slots at once.
    void copy(std::uint32_t slot, const void* object) {
        if (std::atomic_ref{blocks_[slot / block_size]}.load(std::memory_order_acquire) ==
            nullptr) {
            add_block(slot / block_size);
        }
        if (field_->address != nullptr) {
            field_->type->assign(at(slot), field_->address(*field_, const_cast<void*>(object)));
        } else {
            field_->get(*field_, object, at(slot));
        }
    }

private:
    static constexpr std::size_t block_size = 256;

    void add_block(std::size_t number) {
        static std::mutex mutex;
        const std::scoped_lock lock{mutex};
        if (blocks_[number] != nullptr) {
            return;
        }
        const meta::FieldType& type = *field_->type;
        auto* block = static_cast<std::byte*>(
            ::operator new(block_size * type.size, std::align_val_t{type.align}));
        for (std::size_t index = 0; index < block_size; ++index) {
            type.construct(block + (index * type.size));
        }
        std::atomic_ref{blocks_[number]}.store(block, std::memory_order_release);
    }

    const meta::Field* field_;
    std::vector<std::byte*> blocks_;
};

}  // namespace troupe::core
