#pragma once

#include <troupe/xr/controls.hpp>

#include <vector>

namespace troupe::xr {

/// An open hand, palm down, whose thumb and index finger close on the given position.
[[nodiscard]] std::vector<HandJointPose> simulated_joints(Hand hand, glm::vec3 position,
                                                          glm::quat rotation, float pinch);

}  // namespace troupe::xr
