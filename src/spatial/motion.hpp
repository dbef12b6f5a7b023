#pragma once

#include "core/changes.hpp"
#include "spatial/transforms.hpp"

#include <vector>

namespace troupe::detail {

/// Where one lane's actors were before the last step, so that frames can be drawn in between.
class Motion {
public:
    /// A move within a step glides, and one between steps jumps.
    enum class Kind : std::uint8_t { glide, jump };

    Motion(Transforms& transforms, Changes& changes) : transforms_{transforms}, changes_{changes} {}

    /// Until then, nothing is remembered.
    void enable();
    /// The actor has a new pose, with no past.
    void placed(std::uint32_t slot);
    void propagate(Kind kind);
    void begin_step();

    /// The slots that moved in the last step. Their actors may be gone.
    [[nodiscard]] std::span<const std::uint32_t> gliding() const { return gliding_.slots(); }
    [[nodiscard]] glm::mat4 between(std::uint32_t slot, float blend);

private:
    Transforms& transforms_;
    Changes& changes_;
    Changes gliding_;
    /// By slot.
    GrowingArray<Affine> previous_;
    std::vector<bool> is_new_;
    std::vector<std::uint32_t> moved_;
};

}  // namespace troupe::detail
