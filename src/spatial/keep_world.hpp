#pragma once

#include <troupe/core/actor.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace troupe::spatial {

struct Pose {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1};
};

struct KeptPose {
    Pose pose;
    bool lost_shear = false;
};

/// The pose that gives the same world matrix under `to` as `local` gives under `from`. Empty if
/// `to` is singular, or if the pose would not fit in floats.
std::optional<KeptPose> pose_keeping_world(const Pose& local, const glm::mat4& from,
                                           const glm::mat4& to);

/// Both use the well-known properties, so setting a pose adds the behaviour that owns them.
Pose pose_of(Actor actor);
void set_pose(Actor actor, const Pose& pose);

}  // namespace troupe::spatial
