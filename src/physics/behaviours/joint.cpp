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
    type.name("JointReleased").doc("One of the joint's ends has gone, and it has let go.");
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

void Joint::describe(BehaviourType<Joint>& type) {
    type.name("Joint")
        .doc("Joins the nearest Body, from its actor upward, to another actor or to the world.")
        .needs<Physics>();
    add(type, Setting<&JointSettings::kind>{}, "kind", {});
    add(type, Setting<&JointSettings::other>{}, "other", {.doc = "With none, the world"});
    add(type, Setting<&JointSettings::axis>{}, "axis", {.doc = "In its actor's space"});
    add(type, Setting<&JointSettings::collide>{}, "collide", {.doc = "The two ends collide"});
    add(type, Setting<&JointSettings::min>{}, "min",
        {.doc = "A hinge's degrees, a slider's metres, a spring's length"});
    add(type, Setting<&JointSettings::max>{}, "max",
        {.doc = "The same, or a ball's degrees of swing"});
    add(type, Setting<&JointSettings::motor_force>{}, "motor_force",
        {.doc = "Newton-metres for a hinge, newtons for a slider; 0 is off", .min = 0});
    add(type, Setting<&JointSettings::motor_speed>{}, "motor_speed",
        {.doc = "Degrees, or metres, per second"});
    add(type, Setting<&JointSettings::motor_target>{}, "motor_target",
        {.doc = "Where the motor goes, at its speed, and stays"});
    add(type, Setting<&JointSettings::stiffness>{}, "stiffness",
        {.doc = "Newtons per metre", .min = 0});
    add(type, Setting<&JointSettings::damping>{}, "damping",
        {.doc = "Newtons per metre per second", .min = 0});
    add(type, Setting<&JointSettings::angular_stiffness>{}, "angular_stiffness",
        {.doc = "Newton-metres per radian", .min = 0});
    add(type, Setting<&JointSettings::angular_damping>{}, "angular_damping",
        {.doc = "Newton-metres per radian per second", .min = 0});
    add(type, Setting<&JointSettings::other_anchor>{}, "other_anchor",
        {.doc = "A spring's far end, in the space of other"});
    add(type, Setting<&JointSettings::length>{}, "length",
        {.doc = "A spring's at rest; with none, as it was joined", .min = 0});
    add(type, Setting<&JointSettings::min_travel>{}, "min_travel",
        {.doc = "A custom joint's, in metres; above max_travel, that axis is free"});
    add(type, Setting<&JointSettings::max_travel>{}, "max_travel", {.doc = "A custom joint's"});
    add(type, Setting<&JointSettings::min_angles>{}, "min_angles",
        {.doc = "A custom joint's, in degrees; above max_angles, that axis is free"});
    add(type, Setting<&JointSettings::max_angles>{}, "max_angles", {.doc = "A custom joint's"});
    type.state("angle", &Joint::angle_,
               {.doc = "Degrees about the axis; a hinge counts its turns", .published = true})
        .state("travel", &Joint::travel_,
               {.doc = "Metres along the axis; a spring's length", .published = true})
        .state("rest", &Joint::rest_, {.doc = "Where it is fastened to each end"})
        .state("released", &Joint::released_, {.doc = "It has let go"})
        .state("changed", &Joint::changed_)
        .checks<&Joint::check>()
        .sends<JointReleased>();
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
