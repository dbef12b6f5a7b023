#include "spatial/motion.hpp"

#include <glm/geometric.hpp>

namespace troupe::detail {
namespace {

// Mixing axes, rather than rotations and scales, is right for sheared, mirrored and flat matrices
// too. An axis that turns would come out short, so it is given its length back.
glm::mat4 mix(const glm::mat4& from, const glm::mat4& to, float blend) {
    glm::mat4 mixed = from + (to - from) * blend;
    for (int axis = 0; axis < 3; ++axis) {
        const float length = glm::length(mixed[axis]);
        if (length > 0) {
            const float start = glm::length(from[axis]);
            mixed[axis] *= (start + (glm::length(to[axis]) - start) * blend) / length;
        }
    }
    return mixed;
}

}  // namespace

void Motion::enable() {
    gliding_.enable();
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
    const bool followed =
        gliding_.enabled() || transforms_.relocated.enabled() || transforms_.moves.enabled();
    transforms_.propagate(followed ? &moved_ : nullptr);
    for (const std::uint32_t node : moved_) {
        const std::uint32_t slot = transforms_.slot_at(node);
        if (slot == no_slot) {
            continue;
        }
        transforms_.relocated.add(slot);
        transforms_.moves.add(slot);
        if (!gliding_.enabled()) {
            continue;
        }
        changes_.add(slot);
        if (kind == Kind::jump || is_new_[slot]) {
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
        changes_.add(slot);
    }
    gliding_.clear();
}

glm::mat4 Motion::between(std::uint32_t slot, float blend) {
    if (!transforms_.settled()) {
        propagate(Kind::jump);
    }
    const std::uint32_t node = transforms_.node_of(slot);
    const std::uint32_t owner = transforms_.slot_at(node);
    const Affine& now = transforms_.world(node);
    return blend < 1 && gliding_.contains(owner)
               ? mix(to_matrix(previous_[owner]), to_matrix(now), blend)
               : to_matrix(now);
}

}  // namespace troupe::detail
