#include "controllers/vehicles.hpp"

#include <troupe/core/world.hpp>

namespace troupe {

void Drive::describe(MessageType<Drive>& type) {
    type.name("Drive")
        .doc("Works a vehicle's controls. Those that are left out stay as they are.")
        .field("throttle", &Drive::throttle, {.doc = "Below 0, in reverse", .min = -1, .max = 1})
        .field("steering", &Drive::steering, {.doc = "Below 0, to the left", .min = -1, .max = 1})
        .field("brake", &Drive::brake, {.min = 0, .max = 1});
}

void Vehicle::describe(BehaviourType<Vehicle>& type) {
    type.name("Vehicle")
        .doc("Carries its Body, which faces -Z, on the Wheels below it.")
        .needs<Body>()
        .property("acceleration", &Vehicle::acceleration,
                  {.doc = "From rest, in metres per second squared", .min = 0, .max = 1000})
        .property("braking", &Vehicle::braking,
                  {.doc = "The same for the brakes", .min = 0, .max = 1000})
        .property("top_speed", &Vehicle::top_speed,
                  {.doc = "Metres per second", .min = 0.01, .max = 1000})
        .property("throttle", &Vehicle::throttle,
                  {.doc = "Below 0, in reverse", .min = -1, .max = 1})
        .property("steering", &Vehicle::steering,
                  {.doc = "Below 0, to the left", .min = -1, .max = 1})
        .property("brake", &Vehicle::brake, {.min = 0, .max = 1})
        .state("speed", &Vehicle::speed_,
               {.doc = "Metres per second along its -Z", .published = true})
        .state("steered", &Vehicle::steered_, {.doc = "It follows steering"})
        .state("braked", &Vehicle::braked_, {.doc = "brake in the last step"})
        .handles<&Vehicle::drive>();
}

void Vehicle::drive(const Drive& controls) {
    const glm::vec3 wanted{controls.throttle.value_or(throttle),
                           controls.steering.value_or(steering), controls.brake.value_or(brake)};
    if (!physics::is_finite(wanted)) {
        world().log(Severity::error, actor().path() + ": Drive is ignored, since it is not finite");
        return;
    }
    throttle = glm::clamp(wanted.x, -1.0F, 1.0F);
    steering = glm::clamp(wanted.y, -1.0F, 1.0F);
    brake = glm::clamp(wanted.z, 0.0F, 1.0F);
}

void Wheel::describe(BehaviourType<Wheel>& type) {
    type.name("Wheel")
        .doc("Holds up the nearest Vehicle above it, and poses its actor.")
        .needs<Hierarchy>()
        .needs<Physics>()
        .property("radius", &Wheel::radius, {.doc = "In metres", .min = 0.001, .max = 100})
        .property("suspension", &Wheel::suspension,
                  {.doc = "How far it can rise, in metres", .min = 0, .max = 100})
        .property("frequency", &Wheel::frequency,
                  {.doc = "Bounces a second; more is stiffer", .min = 0, .max = 100})
        .property("damping", &Wheel::damping,
                  {.doc = "At 1 it settles with no bounce", .min = 0, .max = 100})
        .property("steering_degrees", &Wheel::steering_degrees,
                  {.doc = "At full lock; below 0 for a wheel at the back", .min = -80, .max = 80})
        .property("driven", &Wheel::driven, {.doc = "The engine turns it"})
        .property("grip", &Wheel::grip,
                  {.doc = "The most force along the ground, over its load", .min = 0, .max = 100})
        .state("ground", &Wheel::ground_, {.doc = "What it stands on"})
        .state("rest", &Wheel::rest_, {.doc = "Where its actor hangs with no load"})
        .state("posed", &Wheel::posed_, {.doc = "Where its actor was last put"})
        .state("roll", &Wheel::roll_, {.doc = "In radians"})
        .state("spin", &Wheel::spin_, {.doc = "In radians per second"});
}

void Wheel::start() {
    physics::Simulation& simulation = physics::Simulation::of(*this);
    simulation.write([&simulation, actor = actor()] { simulation.vehicles().add(actor); });
}

}  // namespace troupe
