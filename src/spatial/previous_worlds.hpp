#pragma once

#include "affine.hpp"
#include "base/growing_array.hpp"

#include <algorithm>
#include <cstdint>

namespace troupe::spatial {

/// The world matrices that one lane's actors had before the current step, by slot. A matrix is
/// saved just before the step first overwrites it, so a move between steps copies nothing.
class PreviousWorlds {
public:
    void begin_step() {
        if (++step_ == no_previous) {
            std::replace_if(
                saved_in_.begin(), saved_in_.end(),
                [](std::uint32_t step) { return step != no_previous; }, 0);
            step_ = 1;
        }
    }

    /// For a pose that is new, and so has no matrix to be interpolated from.
    void forget(std::uint32_t slot) {
        if (slot >= worlds_.size()) {
            worlds_.resize(slot + 1);
            saved_in_.resize(slot + 1);
        }
        saved_in_[slot] = no_previous;
    }
    [[nodiscard]] bool is_forgotten(std::uint32_t slot) const {
        return saved_in_[slot] == no_previous;
    }

    /// Does nothing if this step has saved the slot already, or if `forget` has never seen it.
    void save(std::uint32_t slot, const Affine& world) {
        if (slot < saved_in_.size() && saved_in_[slot] < step_) {
            replace(slot, world);
        }
    }
    /// Whether a jump must `replace` the slot's matrix. Otherwise the next `save` will.
    [[nodiscard]] bool is_taken(std::uint32_t slot) const { return saved_in_[slot] >= step_; }
    void replace(std::uint32_t slot, const Affine& world) {
        worlds_[slot] = world;
        saved_in_[slot] = step_;
    }

    [[nodiscard]] bool empty() const { return worlds_.empty(); }
    [[nodiscard]] const Affine& operator[](std::uint32_t slot) const { return worlds_[slot]; }

private:
    static constexpr std::uint32_t no_previous = ~0U;

    std::uint32_t step_ = 1;
    base::GrowingArray<std::uint32_t> saved_in_;
    base::GrowingArray<Affine> worlds_;
};

}  // namespace troupe::spatial
