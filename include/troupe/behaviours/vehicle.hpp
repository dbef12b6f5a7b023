#pragma once

// A car is a `Vehicle` on its chassis, with a `Wheel` on each of some actors below it:
//
//     car.send(troupe::Drive{.throttle = 1, .steering = -0.5F});

#include <troupe/behaviours/body.hpp>

namespace troupe {

namespace physics {
class Vehicles;
}

/// Works a vehicle's controls. Those that are left out stay as they are.
struct Drive {
    /// From -1, in reverse, to 1.
    std::optional<float> throttle{};
    /// From -1, to the left, to 1.
    std::optional<float> steering{};
    /// From 0 to 1.
    std::optional<float> brake{};

    static void describe(MessageType<Drive>& type);
};

/// Carries its actor's `Body`, which faces -Z, on the wheels below it.
class Vehicle : public Behaviour {
public:
    /// In metres per second squared, from rest at full throttle, if the tyres have the grip.
    float acceleration = 6;
    /// The same for the brakes.
    float braking = 9;
    /// In metres per second. The engine's pull fades to nothing there.
    float top_speed = 25;
    /// As in `Drive`.
    float throttle = 0;
    float steering = 0;
    float brake = 0;

    static void describe(BehaviourType<Vehicle>& type);

    /// In metres per second along its -Z.
    [[nodiscard]] float speed() const { return speed_; }

private:
    friend physics::Vehicles;

    void drive(const Drive& controls);

    float speed_ = 0;
    /// It follows `steering`, as fast as a driver could.
    float steered_ = 0;
    /// `brake` as it was in the last step.
    float braked_ = 0;
};

/// A ray that holds up the nearest `Vehicle` above it; it needs no `Shape`. Its actor's position is
/// where it hangs with no load. The simulation lifts that actor along its parent's Y, steers it
/// and rolls it about X, so what is to be seen goes on its children. Lengths are not scaled.
class Wheel : public Behaviour {
public:
    float radius = 0.35F;
    /// How far it can rise, in metres.
    float suspension = 0.3F;
    /// How often in a second the body would bounce on its springs. More is stiffer.
    float frequency = 1.5F;
    /// At 1 it settles with no bounce.
    float damping = 0.5F;
    /// How far it turns at full lock. Less than 0 is for a wheel at the back.
    float steering_degrees = 0;
    bool driven = false;
    /// The most force along the ground, as a share of its load.
    float grip = 1.1F;

    static void describe(BehaviourType<Wheel>& type);

    /// What it stands on; null in the air.
    [[nodiscard]] Actor ground() const { return ground_; }

    void start() override;

private:
    friend physics::Vehicles;

    Actor ground_;
    /// Where its actor hangs, and where it was last put, in its parent's space.
    glm::vec3 rest_{0};
    glm::vec3 posed_{0};
    /// In radians, and radians per second.
    float roll_ = 0;
    float spin_ = 0;
};

/// Drives its actor's `Vehicle` by the actions `forward`, `back`, `left`, `right` and `brake`.
/// Pressing against the way that it is going brakes first. With nothing pressed, a slow car parks.
class VehicleControls : public Behaviour {
public:
    static void describe(BehaviourType<VehicleControls>& type);

    void start() override;
    void update(float dt) override;

private:
    /// Throttle, steering and brake, as last sent.
    glm::vec3 sent_{0};
};

}  // namespace troupe
