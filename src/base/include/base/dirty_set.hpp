#pragma once

#include <cstdint>
#include <span>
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
        return slot < listed_.size() && listed_[slot];
    }

    void add(std::uint32_t slot) {
        if (!enabled_ || contains(slot)) {
            return;
        }
        if (slot >= listed_.size()) {
            listed_.resize(slot + 1);
        }
        listed_[slot] = true;
        slots_.push_back(slot);
    }

    void clear() {
        for (const std::uint32_t slot : slots_) {
            listed_[slot] = false;
        }
        slots_.clear();
    }

private:
    bool enabled_ = false;
    std::vector<bool> listed_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace troupe::base
