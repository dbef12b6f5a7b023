#pragma once

#include <troupe/core/compiler.hpp>

#include <glm/vec3.hpp>

namespace troupe::ext {

/// A behaviour `provides` this interface if it keeps its actor on the ground, as `Character` does.
/// `Follow` and `Navigator` then steer the actor only horizontally.
class TROUPE_API GroundWalker {
public:
    [[nodiscard]] virtual bool is_walking() const = 0;
    /// From the actor to its feet, along the world's axes.
    [[nodiscard]] virtual glm::vec3 feet_offset() const { return glm::vec3{0}; }
    /// The actor has been put where it now is, and should not try to walk there.
    virtual void leap() {}

protected:
    ~GroundWalker() = default;
};

}  // namespace troupe::ext
