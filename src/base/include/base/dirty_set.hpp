#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace troupe::base {

/// A set of slots in insertion order. The set stays empty until it is enabled, so it costs nothing
/// in a world that does not need it.
class DirtySet {
public:
    void enable() { enabled_ = true; }
    [[nodiscard]] bool enabled() const { return enabled_; }

    [[nodiscard]] std::span<const std::uint32_t> slots() const { return slots_; }
    [[nodiscard]] bool contains(std::uint32_t slot) const {
        return slot < listed_.size() && listed_[slot] == Listed::yes;
    }

    void add(std::uint32_t slot) {
        if (!enabled_ || contains(slot)) {
            return;
        }
        if (slot >= listed_.size()) {
            listed_.resize(slot + 1);
        }
        listed_[slot] = Listed::yes;
        slots_.push_back(slot);
    }
    void add_all(std::span<const std::uint32_t> slots) {
        if (!enabled_ || slots.empty()) {
            return;
        }
        listed_.resize(std::max<std::size_t>(listed_.size(), std::ranges::max(slots) + 1));
        const std::size_t before = slots_.size();
        slots_.resize(before + slots.size());
        Listed* const listed = listed_.data();
        std::uint32_t* next = slots_.data() + before;
        for (const std::uint32_t slot : slots) {
            *next = slot;
            next += std::exchange(listed[slot], Listed::yes) == Listed::no ? 1 : 0;
        }
        slots_.resize(next - slots_.data());
    }

    void clear() {
        unlist();
        slots_.clear();
    }
    /// Moves the slots to `taken`, whose memory the set then reuses, and leaves the set empty.
    void take(std::vector<std::uint32_t>& taken) {
        unlist();
        taken.swap(slots_);
        slots_.clear();
    }

private:
    /// A whole byte, since writes to neighbouring bits would wait for one another.
    enum class Listed : std::uint8_t { no, yes };

    void unlist() {
        // A fill clears about this many in the time of one scattered store.
        if (slots_.size() * 16 > listed_.size()) {
            std::ranges::fill(listed_, Listed::no);
            return;
        }
        for (const std::uint32_t slot : slots_) {
            listed_[slot] = Listed::no;
        }
    }

    bool enabled_ = false;
    std::vector<Listed> listed_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace troupe::base
