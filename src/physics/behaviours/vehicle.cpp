#include "controllers/vehicles.hpp"

#include <troupe/core/world.hpp>

namespace troupe {

void Drive::describe(MessageType<Drive>& type) {
    type.name("Drive")
        .doc("Sets a vehicle's controls. Fields that are left out keep their values.")
        .field("throttle", &Drive::throttle,
               {.doc = "Positive drives forward, negative in reverse", .min = -1, .max = 1})
        .field("steering", &Drive::steering,
               {.doc = "Positive steers right, negative left", .min = -1, .max = 1})
        .field("brake", &Drive::brake, {.min = 0, .max = 1});
}

void Vehicle::describe(BehaviourType<Vehicle>& type) {
    type.name("Vehicle")
        .doc("Drives its actor's Body, which faces -Z, on the Wheels of that actor's descendants.")
        .needs<Body>()
        .property(
            "acceleration", &Vehicle::acceleration,
            {.doc = "Acceleration from rest, in metres per second squared", .min = 0, .max = 1000})
        .property("braking", &Vehicle::braking,
                  {.doc = "Deceleration at full brake, in metres per second squared",
                   .min = 0,
                   .max = 1000})
        .property("top_speed", &Vehicle::top_speed,
                  {.doc = "Metres per second", .min = 0.01, .max = 1000})
        .property("throttle", &Vehicle::throttle,
                  {.doc = "Positive drives forward, negative in reverse", .min = -1, .max = 1})
        .property("steering", &Vehicle::steering,
                  {.doc = "Positive steers right, negative left", .min = -1, .max = 1})
        .property("brake", &Vehicle::brake, {.min = 0, .max = 1})
        .state("speed", &Vehicle::speed_,
               {.doc = "The forward speed (along -Z), in metres per second", .published = true})
        .state("steered", &Vehicle::steered_,
               {.doc = "The actual steering, which follows `steering` at a limited rate"})
        .state("braked", &Vehicle::braked_, {.doc = "The value of `brake` in the last step"})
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
        .doc(
            "Supports the nearest Vehicle among its ancestors, and lifts, steers and rolls its own "
            "actor.")
        .needs<Hierarchy>()
        .needs<Physics>()
        .property("radius", &Wheel::radius, {.doc = "In metres", .min = 0.001, .max = 100})
        .property("suspension", &Wheel::suspension,
                  {.doc = "The suspension travel: how far the wheel can rise, in metres",
                   .min = 0,
                   .max = 100})
        .property(
            "frequency", &Wheel::frequency,
            {.doc = "The suspension's bounces per second; higher is stiffer", .min = 0, .max = 100})
        .property("damping", &Wheel::damping,
                  {.doc = "The damping ratio; at 1 the suspension settles with no bounce",
                   .min = 0,
                   .max = 100})
        .property("steering_degrees", &Wheel::steering_degrees,
                  {.doc = "The wheel's angle at full lock; negative for a rear wheel",
                   .min = -80,
                   .max = 80})
        .property("driven", &Wheel::driven, {.doc = "Whether the engine drives this wheel"})
        .property("grip", &Wheel::grip,
                  {.doc = "The maximum force along the ground, as a multiple of the wheel's load",
                   .min = 0,
                   .max = 100})
        .state("ground", &Wheel::ground_, {.doc = "The actor that the wheel stands on"})
        .state("rest", &Wheel::rest_, {.doc = "The wheel's local position with no load"})
        .state("posed", &Wheel::posed_,
               {.doc = "The local position that the simulation last gave the wheel"})
        .state("roll", &Wheel::roll_, {.doc = "The wheel's angle about its axle, in radians"})
        .state("spin", &Wheel::spin_,
               {.doc = "The wheel's speed about its axle, in radians per second"});
}

void Wheel::start() {
    physics::Simulation& simulation = physics::Simulation::of(*this);
    simulation.write([&simulation, actor = actor()] { simulation.vehicles().add(actor); });
}

}  // namespace troupe
