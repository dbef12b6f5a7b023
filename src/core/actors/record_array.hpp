#pragma once

#include "core/access.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace troupe::core {

/// A lane's records, by slot. Growing copies them but keeps the old memory, since another thread
/// may be reading a behaviour's actor from it. Pages beyond the size are not touched.
class RecordArray {
public:
    /// `published` is kept pointing to the records.
    explicit RecordArray(const Record*& published) : published_{published} { grow(1); }

    [[nodiscard]] Record& operator[](std::size_t slot) const { return records_[slot]; }
    [[nodiscard]] std::size_t size() const { return size_; }

    /// The new records are free.
    void grow(std::size_t size) {
        if (size > capacity_) {
            constexpr std::size_t least = 64;
            constexpr std::size_t factor = 16;
            const std::size_t capacity = std::max({size, least, factor * capacity_});
            auto memory = std::make_unique_for_overwrite<std::byte[]>(capacity * sizeof(Record));
            auto* larger = reinterpret_cast<Record*>(memory_.emplace_back(std::move(memory)).get());
            std::uninitialized_copy_n(records_, size_, larger);
            std::atomic_ref{published_}.store(records_ = larger, std::memory_order_release);
            capacity_ = capacity;
        }
        std::uninitialized_fill(records_ + size_, records_ + size, Record{});
        size_ = size;
    }

private:
    Record* records_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    const Record*& published_;
    std::vector<std::unique_ptr<std::byte[]>> memory_;
};

}  // namespace troupe::core
