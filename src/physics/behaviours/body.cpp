#include "simulation/ranges.hpp"
#include "simulation/simulation.hpp"

#include <troupe/behaviours/grab_messages.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>

#include <fmt/core.h>

namespace troupe {
namespace {

using ext::Setting;
using physics::heaviest;
using physics::require;

constexpr float lightest = 1e-6F;
constexpr float roughest = 100;

glm::vec3 checked_velocity(glm::vec3 velocity) {
    if (!physics::is_finite(velocity)) {
        throw Error{"a velocity must be finite, with no NaN or infinity"};
    }
    return physics::within_top_speed(velocity);
}

}  // namespace

void Impulse::describe(MessageType<Impulse>& type) {
    type.name("Impulse")
        .doc("Applies an impulse to a body, in world space.")
        .field("linear", &Impulse::linear, {.doc = "In newton-seconds"})
        .field("point", &Impulse::point,
               {.doc = "The point of application; if null, the centre of mass"})
        .field("angular", &Impulse::angular,
               {.doc = "An angular impulse, in newton-metre-seconds"});
}

void Force::describe(MessageType<Force>& type) {
    type.name("Force")
        .doc("Applies a force to a body for a time, in world space.")
        .field("linear", &Force::linear, {.doc = "In newtons"})
        .field("point", &Force::point,
               {.doc = "The point of application; if null, the centre of mass"})
        .field("angular", &Force::angular, {.doc = "A torque, in newton-metres"})
        .field("seconds", &Force::seconds,
               {.doc = "How long the force acts; 0 means one step", .min = 0});
}

void OutOfBounds::describe(MessageType<OutOfBounds>& type) {
    type.name("OutOfBounds")
        .doc("The body is over 100 km from the origin along an axis, and has left the simulation.");
}

void Body::describe(BehaviourType<Body>& type) {
    type.name("Body")
        .doc("A rigid body. Gives mass to the Shapes of its actor and of that actor's descendants.")
        .needs<Shape>();
    add(type, Setting<&BodySettings::mass>{}, "mass", {.doc = "In kilograms"});
    add(type, Setting<&BodySettings::kinematic>{}, "kinematic",
        {.doc = "If true, the body follows its actor, and pushes without being pushed"});
    add(type, Setting<&BodySettings::friction>{}, "friction",
        {.doc = "The friction coefficient; a contact uses the geometric mean of the two",
         .min = 0,
         .max = roughest});
    add(type, Setting<&BodySettings::bounce>{}, "bounce",
        {.doc = "Restitution: the fraction of its speed that the body keeps in a collision",
         .min = 0,
         .max = 1});
    add(type, Setting<&BodySettings::damping>{}, "damping",
        {.doc = "The fraction of its speed that the body loses each second", .min = 0, .max = 1});
    add(type, Setting<&BodySettings::angular_damping>{}, "angular_damping",
        {.doc = "The fraction of its spin that the body loses each second", .min = 0, .max = 1});
    add(type, Setting<&BodySettings::continuous>{}, "continuous",
        {.doc = "Has no effect: continuous collision detection is always on"});
    add(type, Setting<&BodySettings::center_of_mass>{}, "center_of_mass",
        {.doc = "In the actor's local space; if null, the centroid of the body's shapes"});
    type.property("velocity", &Body::velocity, &Body::set_velocity,
                  {.doc = "Metres per second, in the world's space",
                   .published = true,
                   .replicated = false})
        .property("angular_velocity", &Body::angular_velocity, &Body::set_angular_velocity,
                  {.doc = "Radians per second, about the world's axes",
                   .published = true,
                   .replicated = false})
        .state("impulses", &Body::impulses_)
        .state("forces", &Body::forces_)
        .state("carried", &Body::carried_)
        .state("held", &Body::held_)
        .state("thrown", &Body::thrown_)
        .state("memory", &Body::memory_, {.doc = "The body's exact pose, contacts and sleep state"})
        .handles<&Body::strike>()
        .handles<&Body::push>()
        .handles<&Body::grabbed>()
        .handles<&Body::released>()
        .handles<&Body::socketed>()
        .handles<&Body::unsocketed>()
        .sends<OutOfBounds>();
    ext::set_authority(type, meta::Authority::simulated);
    ext::provides<ext::NeedsTime>(type);
}

void Body::set_settings(const BodySettings& settings) {
    require(settings.mass, lightest, heaviest, "a mass",
            R"(; for what never moves, leave the Body out or make it "kinematic")");
    require(settings.friction, 0, roughest, "friction");
    for (const float share : {settings.bounce, settings.damping, settings.angular_damping}) {
        require(share, 0, 1, "a bounce or a damping");
    }
    if (!physics::within(settings.center_of_mass.value_or(glm::vec3{0}), physics::world_radius)) {
        throw Error{"a centre of mass must be within 100 km of its actor"};
    }
    keep(settings);
    remake();
}

void Body::set_velocity(glm::vec3 velocity) {
    velocity_ = checked_velocity(velocity);
    memory_.wake();
}

void Body::set_angular_velocity(glm::vec3 velocity) {
    angular_velocity_ = checked_velocity(velocity);
    memory_.wake();
}

void Body::start() {
    running_ = true;
    physics::Simulation::of(*this).enrol(*this, true);
}

void Body::stop() {
    running_ = false;
    physics::Simulation::of(*this).enrol(*this, false);
}

void Body::strike(const Impulse& impulse) {
    if (accepts("Impulse", impulse)) {
        impulses_.push_back(impulse);
        memory_.wake();
    }
}

void Body::push(const Force& force) {
    if (accepts("Force", {force.linear, force.point, force.angular})) {
        forces_.push_back(force);
        memory_.wake();
    }
}

/// Throwing would disable the body for the sender's mistake.
bool Body::accepts(const char* message, const Impulse& amounts) const {
    const bool finite = physics::is_finite(amounts.linear) && physics::is_finite(amounts.angular) &&
                        physics::is_finite(amounts.point.value_or(glm::vec3{0}));
    if (!finite) {
        world().log(Severity::error, fmt::format("{}: {} is ignored, since it is not finite",
                                                 actor().path(), message));
    }
    return finite;
}

void Body::grabbed(const Grabbed& message) {
    carry(message.object, message.grabber == Actor{});
}

void Body::released(const Released& message) {
    if (message.still_held) {
        return;
    }
    if (message.object == actor() && physics::is_finite(message.linear_velocity) &&
        physics::is_finite(message.angular_velocity)) {
        velocity_ = message.linear_velocity;
        angular_velocity_ = message.angular_velocity;
        thrown_ = !message.socketed;
    }
    carry(message.object, message.socketed);
}

void Body::socketed(const Socketed& message) {
    carry(message.object, true);
}

void Body::unsocketed(const Unsocketed& message) {
    carry(message.object, false);
}

void Body::carry(Actor object, bool carried) {
    if (object == actor()) {
        carried_ = carried;
        remake();
    }
}

void Body::remake() {
    if (running_) {
        memory_.wake();
        physics::Simulation::of(*this).changed(actor());
    }
}

}  // namespace troupe
