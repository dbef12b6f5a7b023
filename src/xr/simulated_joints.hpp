#pragma once

#include <troupe/xr/controls.hpp>

#include <vector>

namespace troupe::xr {

/// Returns the joints of an open hand, palm down, whose thumb and index finger pinch at `position`.
[[nodiscard]] std::vector<HandJointPose> simulated_joints(Hand hand, glm::vec3 position,
                                                          glm::quat rotation, float pinch);

}  // namespace troupe::xr
