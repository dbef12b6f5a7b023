#include "motion.hpp"

#include <cmath>

namespace troupe::spatial {
namespace {

Float4 lengths_of_axes(const Affine& affine) {
    const auto& [x, y, z] = affine.rows;
    const Float4 squares = x * x + y * y + z * z;
    return Float4{std::sqrt(squares[0]), std::sqrt(squares[1]), std::sqrt(squares[2]), 0};
}

}  // namespace

// Interpolating the axes, rather than rotations and scales, also works for sheared, mirrored and
// flat matrices. An axis that turns would come out too short, so its length is restored.
Affine Motion::mix(const Affine& from, const Affine& to, float blend) {
    Affine mixed;
    for (std::size_t row = 0; row < mixed.rows.size(); ++row) {
        mixed.rows[row] = from.rows[row] + (to.rows[row] - from.rows[row]) * blend;
    }
    const Float4 start = lengths_of_axes(from);
    const Float4 wanted = start + (lengths_of_axes(to) - start) * blend;
    const Float4 lengths = lengths_of_axes(mixed);
    const Float4 factors = lengths > 0 ? wanted / lengths : Float4{1, 1, 1, 1};
    for (Float4& row : mixed.rows) {
        row *= factors;
    }
    return mixed;
}

void Motion::enable() {
    if (gliding_.enabled()) {
        return;
    }
    gliding_.enable();
    for (std::uint32_t node = 1; node < transforms_.size(); ++node) {
        if (const std::uint32_t slot = transforms_.slot_at(node); slot != core::no_slot) {
            placed(slot);
            transforms_.mark(node);
        }
    }
}

void Motion::propagate(Kind kind) {
    const bool listed = transforms_.relocated.enabled() || moves_.has_readers();
    transforms_.propagate(listed || gliding_.enabled() ? &moved_ : nullptr, kind == Kind::jump);
    transforms_.relocated.add_all(moved_);
    moves_.add_all(moved_);
    if (gliding_.enabled()) {
        note_moves(kind);
    }
    moved_.clear();
}

void Motion::note_moves(Kind kind) {
    PreviousWorlds& previous = transforms_.previous;
    const auto land = [&](std::uint32_t slot) {
        previous.replace(slot, transforms_.world(transforms_.node_of(slot)));
    };
    if (kind == Kind::jump) {
        landed_.add_all(moved_);
        for (const std::uint32_t slot : moved_) {
            if (previous.is_taken(slot)) {
                land(slot);
            }
        }
        return;
    }
    for (const std::uint32_t slot : moved_) {
        if (previous.is_forgotten(slot)) {
            landed_.add(slot);
            land(slot);
        } else {
            gliding_.add(slot);
        }
    }
}

void Motion::begin_step() {
    moves_.forget_expired();
    landed_.forget_expired();
    propagate(Kind::jump);
    landed_.add_all(gliding_.slots());
    gliding_.clear();
    transforms_.previous.begin_step();
}

}  // namespace troupe::spatial
