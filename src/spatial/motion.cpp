#include "spatial/motion.hpp"

#include <cmath>

namespace troupe::detail {
namespace {

Row lengths_of_axes(const Affine& affine) {
    const auto& [x, y, z] = affine.rows;
    const Row squares = x * x + y * y + z * z;
    return Row{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), 0};
}

}  // namespace

// Mixing axes, rather than rotations and scales, is right for sheared, mirrored and flat matrices
// too. An axis that turns would come out short, so it is given its length back.
Affine Motion::mix(const Affine& from, const Affine& to, float blend) {
    Affine mixed;
    for (std::size_t row = 0; row < mixed.rows.size(); ++row) {
        mixed.rows[row] = from.rows[row] + (to.rows[row] - from.rows[row]) * blend;
    }
    const Row start = lengths_of_axes(from);
    const Row wanted = start + (lengths_of_axes(to) - start) * blend;
    const Row lengths = lengths_of_axes(mixed);
    const Row factors = lengths > 0 ? wanted / lengths : Row{1, 1, 1, 1};
    for (Row& row : mixed.rows) {
        row *= factors;
    }
    return mixed;
}

void Motion::enable() {
    gliding_.enable();
    landed_.enable();
    for (std::uint32_t node = 1; node < transforms_.size(); ++node) {
        if (const std::uint32_t slot = transforms_.slot_at(node); slot != no_slot) {
            placed(slot);
            transforms_.mark(node);
        }
    }
}

void Motion::placed(std::uint32_t slot) {
    if (!gliding_.enabled()) {
        return;
    }
    if (slot >= previous_.size()) {
        previous_.resize(slot + 1);
        is_new_.resize(slot + 1);
    }
    is_new_[slot] = true;
}

void Motion::propagate(Kind kind) {
    const bool listed = transforms_.relocated.enabled() || transforms_.moves.enabled();
    transforms_.propagate(listed || gliding_.enabled() ? &moved_ : nullptr);
    for (const std::uint32_t node : moved_) {
        const std::uint32_t slot = transforms_.slot_at(node);
        if (slot == no_slot) {
            continue;
        }
        if (listed) {
            transforms_.relocated.add(slot);
            transforms_.moves.add(slot);
        }
        if (!gliding_.enabled()) {
            continue;
        }
        if (kind == Kind::jump || is_new_[slot]) {
            landed_.add(slot);
            is_new_[slot] = false;
            previous_[slot] = transforms_.world(node);
        } else {
            gliding_.add(slot);
        }
    }
    moved_.clear();
}

void Motion::begin_step() {
    propagate(Kind::jump);
    for (const std::uint32_t slot : gliding_.slots()) {
        previous_[slot] = transforms_.world(transforms_.node_of(slot));
        landed_.add(slot);
    }
    gliding_.clear();
}

void Motion::take_moves(std::vector<std::uint32_t>& slots) {
    propagate(Kind::jump);
    slots.assign(gliding_.slots().begin(), gliding_.slots().end());
    for (const std::uint32_t slot : landed_.slots()) {
        if (!gliding_.contains(slot)) {
            slots.push_back(slot);
        }
    }
    landed_.clear();
}

}  // namespace troupe::detail
