// What the IK behaviours share. They solve in the space of the first joint's parent, so a model may
// be scaled or mirrored.
#pragma once

#include <troupe/core/actor.hpp>
#include <troupe/core/findings.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>

#include <string>
#include <vector>

namespace troupe::animation {

/// The nearest actor with a `Model`, from this one upward, or null.
[[nodiscard]] Actor model_above(Actor actor);

/// The bone that an IK behaviour on `owner` names. Throws `Error` unless the bone exists, and it
/// and its ancestors give `count` joints.
[[nodiscard]] Actor find_tip(Actor owner, const std::string& bone, int count);
/// Finds the tip again if it has died, as it does when its model is replaced. Returns whether there
/// is a tip now. It throws only if there never was one.
bool keep_tip(Actor& tip, Actor owner, const std::string& bone, int count);
void check_tip(Findings& findings, Actor owner, const std::string& bone, int count);

/// A vector of unit length along `vector`, or `otherwise` if `vector` has almost no length.
[[nodiscard]] glm::vec3 direction_of(glm::vec3 vector, glm::vec3 otherwise);
[[nodiscard]] glm::vec3 any_perpendicular(glm::vec3 direction);

/// A tip and its nearest ancestors, outermost first.
struct Chain {
    struct Joint {
        Actor actor;
        glm::vec3 position{0};
        glm::quat rotation{1, 0, 0, 0};
    };

    /// The chain is empty if it cannot be solved, as under a scale of zero.
    Chain(World& world, Actor tip, int count);

    /// A point in another actor's space, in the chain's space.
    [[nodiscard]] glm::vec3 point_of(Actor other, glm::vec3 point) const;
    /// Another actor's matrix, in the chain's space.
    [[nodiscard]] glm::mat4 matrix_of(Actor other) const;
    /// Moves each bone's local rotation by `weight` towards what its joint now says.
    void write(float weight) const;

    std::vector<Joint> joints;

private:
    World& world_;
    glm::dmat4 from_world_{1};
};

}  // namespace troupe::animation
