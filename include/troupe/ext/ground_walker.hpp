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
    /// Half the width of its body.
    [[nodiscard]] virtual float body_radius() const { return 0; }
    /// The velocity at which the ground carries it, along the world's axes.
    [[nodiscard]] virtual glm::vec3 ground_velocity() const { return glm::vec3{0}; }
    /// The actor has been put where it now is, and should not try to walk there.
    virtual void leap() {}

protected:
    ~GroundWalker() = default;
};

/// A behaviour `provides` this interface if it steers its actor clear of others of its kind, as
/// `Navigator` does. The characters of two such actors do not block each other, so that one can
/// squeeze past the other.
class TROUPE_API CrowdMember {
public:
    [[nodiscard]] virtual bool is_in_crowd() const = 0;

protected:
    ~CrowdMember() = default;
};

}  // namespace troupe::ext
