#include "simulated_joints.hpp"

#include "hand_controls.hpp"

#include <glm/gtc/quaternion.hpp>

namespace troupe::xr {
namespace {

/// A finger of the right hand, which bends smoothly from its base to its tip.
struct Finger {
    glm::vec3 base;
    glm::vec3 bend;
    glm::vec3 tip;
    int joints;
};

void add_finger(const Finger& finger, std::vector<HandJointPose>& joints) {
    for (int joint = 0; joint < finger.joints; ++joint) {
        const float along = static_cast<float>(joint) / static_cast<float>(finger.joints - 1);
        const glm::vec3 from = glm::mix(finger.base, finger.bend, along);
        const glm::vec3 to = glm::mix(finger.bend, finger.tip, along);
        joints.push_back({.position = glm::mix(from, to, along),
                          .rotation = glm::quatLookAt(glm::normalize(to - from), {0, 1, 0}),
                          .radius = glm::mix(0.011F, 0.007F, along)});
    }
}

}  // namespace

std::vector<HandJointPose> simulated_joints(Hand hand, glm::vec3 position, glm::quat rotation,
                                            float pinch) {
    const float half_gap = glm::mix(pinch_open, pinch_closed, pinch) / 2;
    std::vector<HandJointPose> joints{{.position = {0.03F, 0.02F, 0.09F}, .radius = 0.02F},
                                      {.position = {0.035F, 0.01F, 0.14F}, .radius = 0.018F}};
    add_finger({{0.01F, 0, 0.12F}, {-0.035F, -0.02F, 0.06F}, {0, -half_gap, 0}, 4}, joints);
    add_finger({{0.02F, 0.02F, 0.12F}, {0, 0.06F, 0.02F}, {0, half_gap, 0}, 5}, joints);
    add_finger({{0.033F, 0.02F, 0.12F}, {0.027F, 0.055F, 0.02F}, {0.027F, 0.04F, -0.035F}, 5},
               joints);
    add_finger({{0.045F, 0.02F, 0.12F}, {0.05F, 0.05F, 0.025F}, {0.053F, 0.036F, -0.025F}, 5},
               joints);
    add_finger({{0.055F, 0.015F, 0.12F}, {0.072F, 0.04F, 0.04F}, {0.08F, 0.03F, 0}, 5}, joints);

    for (HandJointPose& joint : joints) {
        if (hand == Hand::left) {
            joint.position.x = -joint.position.x;
            joint.rotation.y = -joint.rotation.y;
            joint.rotation.z = -joint.rotation.z;
        }
        joint.position = position + rotation * joint.position;
        joint.rotation = rotation * joint.rotation;
    }
    return joints;
}

}  // namespace troupe::xr
