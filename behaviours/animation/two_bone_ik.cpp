// The two bones and the line from the first joint to the target make a triangle. The middle joint
// is opened until that line has the right length, the limb is swung onto the target, and then it is
// rolled about the line towards the pole.

#include "ik_chain.hpp"

#include <troupe/behaviours/ik.hpp>
#include <troupe/ext/feeds.hpp>
#include <troupe/ext/roles.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

using animation::any_perpendicular;
using animation::Chain;
using animation::direction_of;

constexpr int limb_joints = 3;
/// In radians. The direction of a smaller bend is rounding error.
constexpr float least_bend = 1e-4F;

float angle_between(glm::vec3 a, glm::vec3 b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// Turns a joint about its own position, and takes the later joints along.
void turn_joint(Chain& chain, std::size_t first, float radians, glm::vec3 axis) {
    const glm::quat turn = glm::angleAxis(radians, axis);
    const glm::vec3 pivot = chain.joints[first].position;
    for (Chain::Joint& joint : std::span{chain.joints}.subspan(first)) {
        joint.position = pivot + turn * (joint.position - pivot);
        joint.rotation = turn * joint.rotation;
    }
}

/// `limits` are the least and the greatest angle inside the middle joint, in radians.
void reach(Chain& chain, glm::vec3 goal, std::optional<glm::vec3> pole, glm::vec2 limits) {
    const glm::vec3& root = chain.joints[0].position;
    const glm::vec3& middle = chain.joints[1].position;
    const glm::vec3& tip = chain.joints[2].position;
    const float upper = glm::distance(root, middle);
    const float lower = glm::distance(middle, tip);
    const float distance = glm::distance(root, goal);
    const float cosine =
        ((upper * upper) + (lower * lower) - (distance * distance)) / (2 * upper * lower);
    if (!std::isnormal(upper * lower) || std::isnan(cosine)) {
        return;
    }
    const glm::vec3 back = (root - middle) / upper;
    const glm::vec3 onward = (tip - middle) / lower;
    // A straight limb has no plane of its own, so it bends in the plane of its pole or its goal.
    const bool is_straight = glm::length(glm::cross(back, onward)) < least_bend;
    const glm::vec3 in_plane = is_straight ? (pole ? root - *pole : goal - root) / upper : back;
    const glm::vec3 hinge = direction_of(glm::cross(in_plane, onward), any_perpendicular(onward));
    const float inside =
        std::max(std::min(std::acos(std::clamp(cosine, -1.0F, 1.0F)), limits.y), limits.x);
    turn_joint(chain, 1, inside - angle_between(back, onward), hinge);

    const glm::vec3 now = direction_of(tip - root, onward);
    const glm::vec3 line = direction_of(goal - root, now);
    const glm::vec3 swing = direction_of(glm::cross(now, line), hinge);
    const float swung = angle_between(now, line);
    turn_joint(chain, 0, swung, swing);
    if (pole) {
        // The hinge gives the side to which the limb bends, even when the limb is straight.
        const glm::vec3 bend = glm::cross(glm::angleAxis(swung, swing) * hinge, line);
        const glm::vec3 wanted =
            direction_of(*pole - root - line * glm::dot(*pole - root, line), bend);
        turn_joint(chain, 0,
                   std::atan2(glm::dot(glm::cross(bend, wanted), line), glm::dot(bend, wanted)),
                   line);
    }
}

}  // namespace

void TwoBoneIK::describe(BehaviourType<TwoBoneIK>& type) {
    type.name("TwoBoneIK")
        .doc("Bends an arm or a leg, so that its tip reaches a target.")
        .phase(Phase::late)
        .after<IKBone>()
        .after<LookAtIK>()
        .property("bone", &TwoBoneIK::bone, &TwoBoneIK::set_bone,
                  {.doc = "The tip, such as a hand or a foot; if empty, this actor"})
        .property("target", &TwoBoneIK::target,
                  {.doc = "The actor to reach; if null, the limb is left alone"})
        .property("offset", &TwoBoneIK::offset,
                  {.doc = "The point to reach, in the target's space"})
        .property("pole", &TwoBoneIK::pole,
                  {.doc = "An actor that the elbow or knee points towards"})
        .property("weight", &TwoBoneIK::weight,
                  {.doc = "How far the limb leaves its animated pose", .min = 0, .max = 1})
        .property("align", &TwoBoneIK::align,
                  {.doc = "How far the tip takes the target's rotation", .min = 0, .max = 1})
        .property(
            "min_angle", &TwoBoneIK::min_angle,
            {.doc = "The least angle inside the middle joint, in degrees", .min = 0, .max = 180})
        .property("max_angle", &TwoBoneIK::max_angle,
                  {.doc = "The greatest such angle; a straight limb has 180", .min = 0, .max = 180})
        .state("tip", &TwoBoneIK::tip_, {.doc = "The actor that `bone` names"})
        .checks<&TwoBoneIK::check>();
    ext::set_authority(type, meta::Authority::everywhere);
}

void TwoBoneIK::set_bone(std::string bone) {
    if (running_ && bone != bone_) {
        tip_ = animation::find_tip(actor(), bone, limb_joints);
    }
    bone_ = std::move(bone);
}

void TwoBoneIK::check(Findings& findings) const {
    animation::check_tip(findings, actor(), bone_, limb_joints);
    if (min_angle > max_angle) {
        findings.error(R"("min_angle" must not be greater than "max_angle")", "min_angle");
    }
}

void TwoBoneIK::start() {
    running_ = true;
}

void TwoBoneIK::update(float /*dt*/) {
    if (!animation::keep_tip(tip_, actor(), bone_, limb_joints) || !target || !(weight > 0)) {
        return;
    }
    Chain chain{world(), tip_, limb_joints};
    if (chain.joints.empty()) {
        return;
    }
    reach(chain, chain.point_of(target, offset),
          pole ? std::optional{chain.point_of(pole, glm::vec3{0})} : std::nullopt,
          glm::radians(glm::vec2{min_angle, max_angle}));
    if (glm::quat& rotation = chain.joints.back().rotation; align > 0) {
        rotation =
            glm::slerp(rotation, ext::rotation_of(chain.matrix_of(target)), std::min(align, 1.0F));
    }
    chain.write(weight);
}

}  // namespace troupe
