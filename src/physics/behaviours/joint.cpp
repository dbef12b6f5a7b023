#include "joints/joints.hpp"

#include <fmt/core.h>

namespace troupe {
namespace {

using ext::Setting;

constexpr float largest_amount = 1e15F;

void require_valid(const JointSettings& s) {
    for (const glm::vec3 values :
         {s.axis, s.other_anchor, s.min_travel, s.max_travel, s.min_angles, s.max_angles,
          glm::vec3{s.min.value_or(0), s.max.value_or(0), s.motor_target.value_or(0)}}) {
        if (!physics::is_finite(values)) {
            throw Error{"a joint's axis, anchor, limits and target must be finite"};
        }
    }
    if (s.axis == glm::vec3{0}) {
        throw Error{"a joint's axis must not be all zeros"};
    }
    if (!physics::within(glm::vec3{s.motor_speed}, 1e6F)) {
        throw Error{"a motor's speed must be within a million either way"};
    }
    for (const float amount : {s.motor_force, s.stiffness, s.damping, s.angular_stiffness,
                               s.angular_damping, s.length.value_or(0)}) {
        if (const bool fits = amount >= 0 && amount <= largest_amount; !fits) {
            throw Error{"a joint's force, stiffness, damping and length must be from 0 to 1e15"};
        }
    }
}

std::array<std::pair<const char*, bool>, 7> ignored_in(const JointSettings& s) {
    const bool has_motor = s.kind == JointKind::hinge || s.kind == JointKind::slider;
    const bool has_limits = has_motor || s.kind == JointKind::spring;
    const auto is_unused = [&s](glm::vec3 limit) {
        return s.kind != JointKind::custom && limit != glm::vec3{0};
    };
    return {{{"min", s.min && !has_limits},
             {"max", s.max && !has_limits && s.kind != JointKind::ball},
             {"motor_target", s.motor_target && !has_motor},
             {"min_travel", is_unused(s.min_travel)},
             {"max_travel", is_unused(s.max_travel)},
             {"min_angles", is_unused(s.min_angles)},
             {"max_angles", is_unused(s.max_angles)}}};
}

}  // namespace

void JointReleased::describe(MessageType<JointReleased>& type) {
    type.name("JointReleased")
        .doc("The joint has been released, because one of its two ends is gone.");
}

void physics::JointRest::describe(StructType<JointRest>& type) {
    type.name("JointRest")
        .field("body", &JointRest::body)
        .field("position", &JointRest::position)
        .field("rotation", &JointRest::rotation)
        .field("other", &JointRest::other)
        .field("to_world", &JointRest::to_world)
        .field("other_position", &JointRest::other_position)
        .field("other_rotation", &JointRest::other_rotation)
        .field("length", &JointRest::length)
        .field("last_position", &JointRest::last_position)
        .field("last_rotation", &JointRest::last_rotation)
        .field("own_end", &JointRest::own_end)
        .field("other_end", &JointRest::other_end)
        .field("impulses", &JointRest::impulses);
}

namespace {

void add_gizmos(BehaviourType<Joint>& type) {
    type.gizmo({.shape = Gizmo::Shape::arc,
                .axis = "axis",
                .min = "min",
                .max = "max",
                .value = "angle",
                .when = "kind=hinge"})
        .gizmo({.shape = Gizmo::Shape::track,
                .axis = "axis",
                .min = "min",
                .max = "max",
                .value = "travel",
                .when = "kind=slider"})
        .gizmo({.shape = Gizmo::Shape::arrow, .axis = "axis", .when = "kind=ball"})
        .gizmo({.shape = Gizmo::Shape::sphere, .radius = "length", .when = "kind=spring"})
        .gizmo({.shape = Gizmo::Shape::points, .offset = "min_travel", .when = "kind=custom"})
        .gizmo({.shape = Gizmo::Shape::points, .offset = "max_travel", .when = "kind=custom"});
}

}  // namespace

void Joint::describe(BehaviourType<Joint>& type) {
    type.name("Joint")
        .doc(
            "Joins the nearest Body on its actor or an ancestor to another actor, or to the world.")
        .needs<Physics>();
    add(type, Setting<&JointSettings::kind>{}, "kind", {});
    add(type, Setting<&JointSettings::other>{}, "other",
        {.doc = "The actor at the joint's other end; if null, the world"});
    add(type, Setting<&JointSettings::axis>{}, "axis",
        {.doc = "The axis of turning or sliding, in the actor's local space"});
    add(type, Setting<&JointSettings::collide>{}, "collide",
        {.doc = "Whether the two ends collide with each other"});
    add(type, Setting<&JointSettings::min>{}, "min",
        {.doc = "The lower limit: degrees for a hinge, metres for a slider or a spring's length"});
    add(type, Setting<&JointSettings::max>{}, "max",
        {.doc = "The upper limit, in the units of `min`; for a ball, degrees of swing"});
    add(type, Setting<&JointSettings::motor_force>{}, "motor_force",
        {.doc = "The motor's strength: newton-metres for a hinge, newtons for a slider; 0 is off",
         .min = 0});
    add(type, Setting<&JointSettings::motor_speed>{}, "motor_speed",
        {.doc = "Degrees per second for a hinge, metres per second for a slider"});
    add(type, Setting<&JointSettings::motor_target>{}, "motor_target",
        {.doc = "An angle or position that the motor moves to at `motor_speed`, then holds"});
    add(type, Setting<&JointSettings::stiffness>{}, "stiffness",
        {.doc = "Linear spring stiffness, in newtons per metre", .min = 0});
    add(type, Setting<&JointSettings::damping>{}, "damping",
        {.doc = "Linear damping, in newton-seconds per metre", .min = 0});
    add(type, Setting<&JointSettings::angular_stiffness>{}, "angular_stiffness",
        {.doc = "Angular spring stiffness, in newton-metres per radian", .min = 0});
    add(type, Setting<&JointSettings::angular_damping>{}, "angular_damping",
        {.doc = "Angular damping, in newton-metre-seconds per radian", .min = 0});
    add(type, Setting<&JointSettings::other_anchor>{}, "other_anchor",
        {.doc = "A spring's far end, in the local space of `other`"});
    add(type, Setting<&JointSettings::length>{}, "length",
        {.doc = "A spring's rest length in metres; if null, its length when joined", .min = 0});
    add(type, Setting<&JointSettings::min_travel>{}, "min_travel",
        {.doc = "A custom joint's lower limits, in metres. An axis is free if this exceeds "
                "`max_travel`"});
    add(type, Setting<&JointSettings::max_travel>{}, "max_travel",
        {.doc = "A custom joint's upper limits, in metres"});
    add(type, Setting<&JointSettings::min_angles>{}, "min_angles",
        {.doc = "A custom joint's lower limits, in degrees. An axis is free if this exceeds "
                "`max_angles`"});
    add(type, Setting<&JointSettings::max_angles>{}, "max_angles",
        {.doc = "A custom joint's upper limits, in degrees"});
    type.state("angle", &Joint::angle_,
               {.doc = "Degrees turned about `axis`; for a hinge, this includes whole turns",
                .published = true})
        .state("travel", &Joint::travel_,
               {.doc = "Metres moved along `axis`; for a spring, its length", .published = true})
        .state("rest", &Joint::rest_, {.doc = "Where the joint is attached to each of its ends"})
        .state("released", &Joint::released_, {.doc = "Whether the joint has been released"})
        .state("changed", &Joint::changed_)
        .checks<&Joint::check>()
        .sends<JointReleased>();
    add_gizmos(type);
}

void Joint::check(Findings& findings) const {
    if (const char* fault = physics::fault_in_ends(*this);
        fault != nullptr && enabled && findings.placed()) {
        findings.error(fault);
    }
    if (const std::optional<physics::Contradiction> found = physics::contradiction_in(settings())) {
        findings.error(found->text, found->property);
    }
    for (const auto& [property, is_ignored] : ignored_in(settings())) {
        if (is_ignored) {
            findings.warn(fmt::format(R"(this kind of Joint ignores its "{}")", property),
                          property);
        }
    }
}

void Joint::set_settings(const JointSettings& settings) {
    require_valid(settings);
    const JointSettings& was = this->settings();
    if (running_ && (settings.kind != was.kind || settings.other != was.other ||
                     settings.axis != was.axis || settings.other_anchor != was.other_anchor)) {
        rest_.reset();
        released_ = released_ && settings.other == was.other;
    }
    keep(settings);
    changed_ = true;
}

void Joint::start() {
    running_ = true;
    physics::Simulation& simulation = physics::Simulation::of(*this);
    simulation.write([&simulation, actor = actor()] { simulation.joints().add(actor); });
}

}  // namespace troupe
