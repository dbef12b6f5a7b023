// The turn is a pitch and then a yaw about the model's up axis, so a head that looks up and to the
// side does not roll. Each bone of the chain takes an equal share of both angles.

#include "ik_chain.hpp"

#include <troupe/behaviours/ik.hpp>
#include <troupe/ext/roles.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

using animation::any_perpendicular;
using animation::Chain;
using animation::direction_of;

/// The animated direction of a chain's tip, from which yaw and pitch are measured.
class Gaze {
public:
    Gaze(const Chain& chain, glm::vec3 forward, glm::vec3 up)
        : chain_{chain},
          up_{direction_of(up, {0, 1, 0})},
          forward_{chain.joints.back().rotation * direction_of(forward, {0, 0, 1})},
          side_{direction_of(glm::cross(forward_, up_), any_perpendicular(up_))} {}

    /// The rotation that a joint takes, counted from the outermost, when the tip turns that far.
    [[nodiscard]] glm::quat share(std::size_t joint, glm::vec2 turn) const {
        turn *= static_cast<float>(joint + 1) / static_cast<float>(chain_.joints.size());
        return glm::angleAxis(turn.x, up_) * glm::angleAxis(turn.y, side_);
    }

    [[nodiscard]] glm::vec2 turn_towards(glm::vec3 point, glm::vec2 limits) const {
        // Turning the ancestors moves the tip, and each round corrects most of the error from that.
        constexpr int rounds = 6;
        glm::vec2 turn{0};
        for (int round = 0; round < (chain_.joints.size() > 1 ? rounds : 1); ++round) {
            const glm::vec3 way = direction_of(point - tip_after(turn), forward_);
            turn = glm::clamp(angles_of(way) - angles_of(forward_), -limits, limits);
        }
        return turn;
    }

private:
    [[nodiscard]] glm::vec2 angles_of(glm::vec3 way) const {
        const glm::vec2 level{glm::dot(way, glm::cross(up_, side_)), -glm::dot(way, side_)};
        return {std::atan2(level.y, level.x), std::atan2(glm::dot(way, up_), glm::length(level))};
    }

    [[nodiscard]] glm::vec3 tip_after(glm::vec2 turn) const {
        glm::vec3 tip = chain_.joints.front().position;
        for (std::size_t i = 0; i + 1 < chain_.joints.size(); ++i) {
            tip += share(i, turn) * (chain_.joints[i + 1].position - chain_.joints[i].position);
        }
        return tip;
    }

    const Chain& chain_;
    glm::vec3 up_;
    glm::vec3 forward_;
    glm::vec3 side_;
};

}  // namespace

void LookAtIK::describe(BehaviourType<LookAtIK>& type) {
    type.name("LookAtIK")
        .doc("Turns a head, or any other bone, to face a target.")
        .phase(Phase::late)
        .after<IKBone>()
        .property("bone", &LookAtIK::bone, &LookAtIK::set_bone,
                  {.doc = "The bone that looks; if empty, this actor"})
        .property("target", &LookAtIK::target,
                  {.doc = "The actor to look at; if null, the bone turns back"})
        .property("offset", &LookAtIK::offset,
                  {.doc = "The point to look at, in the target's space"})
        .property("weight", &LookAtIK::weight,
                  {.doc = "The share of the turn that is made", .min = 0, .max = 1})
        .property("forward", &LookAtIK::forward,
                  {.doc = "The direction in which the bone looks, along its own axes"})
        .property("up", &LookAtIK::up, {.doc = "The axis of the yaw, along the model's axes"})
        .property("bones", &LookAtIK::bones,
                  {.doc = "How many bones share the turn, from `bone` upward", .min = 1, .max = 64})
        .property("max_yaw", &LookAtIK::max_yaw,
                  {.doc = "The largest turn to either side, in degrees", .min = 0, .max = 180})
        .property("max_pitch", &LookAtIK::max_pitch,
                  {.doc = "The largest turn up or down, in degrees", .min = 0, .max = 180})
        .property("degrees_per_second", &LookAtIK::degrees_per_second,
                  {.doc = "How fast the bone turns; 0 turns it at once", .min = 0})
        .state("tip", &LookAtIK::tip_, {.doc = "The actor that `bone` names"})
        .state("turn", &LookAtIK::turn_,
               {.doc = "The present yaw and pitch, in radians", .replicated = true})
        .checks<&LookAtIK::check>();
    ext::mark_drifting(type, {"turn"});
    ext::set_authority(type, meta::Authority::everywhere);
}

void LookAtIK::set_bone(std::string bone) {
    if (running_ && bone != bone_) {
        tip_ = animation::find_tip(actor(), bone, bones);
    }
    bone_ = std::move(bone);
}

void LookAtIK::check(Findings& findings) const {
    animation::check_tip(findings, actor(), bone_, bones);
    if (forward == glm::vec3{0} || up == glm::vec3{0}) {
        findings.error("a direction must not be all zeros", up == glm::vec3{0} ? "up" : "forward");
    }
}

void LookAtIK::start() {
    running_ = true;
}

void LookAtIK::update(float dt) {
    if (!animation::keep_tip(tip_, actor(), bone_, bones) || (!target && turn_ == glm::vec2{0})) {
        return;
    }
    Chain chain{world(), tip_, bones};
    if (chain.joints.empty()) {
        return;
    }
    const Actor model = animation::model_above(chain.joints.front().actor.parent());
    const Gaze gaze{chain, forward, glm::mat3{chain.matrix_of(model)} * up};
    const glm::vec2 limits = glm::radians(glm::abs(glm::vec2{max_yaw, max_pitch}));
    const glm::vec2 wanted =
        target ? gaze.turn_towards(chain.point_of(target, offset), limits) : glm::vec2{0};
    glm::vec2 way = wanted - turn_;
    // One bone with no limit, such as a turret, takes the shorter way past the back.
    if (bones == 1 && max_yaw >= 180) {
        way.x = std::remainder(way.x, glm::two_pi<float>());
    }
    const float stride = glm::radians(degrees_per_second) * dt;
    turn_ = stride > 0 && glm::length(way) > stride ? turn_ + glm::normalize(way) * stride : wanted;
    turn_.x = std::remainder(turn_.x, glm::two_pi<float>());
    if (weight > 0) {
        for (std::size_t i = 0; i < chain.joints.size(); ++i) {
            glm::quat& rotation = chain.joints[i].rotation;
            rotation = gaze.share(i, turn_ * std::min(weight, 1.0F)) * rotation;
        }
        chain.write(1);
    }
}

}  // namespace troupe
