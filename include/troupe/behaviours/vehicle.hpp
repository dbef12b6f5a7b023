#pragma once

// A car is a `Vehicle` on its chassis, with a `Wheel` on each of some actors below it:
//
//     car.send(troupe::Drive{.throttle = 1, .steering = -0.5F});

#include <troupe/behaviours/body.hpp>
#include <troupe/core/compiler.hpp>

namespace troupe {

namespace physics {
class Vehicles;
}

/// Sets a vehicle's controls. Controls that are left empty keep their values.
struct TROUPE_API Drive {
    /// From -1, in reverse, to 1.
    std::optional<float> throttle{};
    /// From -1, to the left, to 1.
    std::optional<float> steering{};
    /// From 0 to 1.
    std::optional<float> brake{};

    static void describe(MessageType<Drive>& type);
};

/// Carries its actor's `Body`, which faces -Z, on the wheels below it.
class TROUPE_API Vehicle : public Behaviour {
public:
    /// In metres per second squared, from rest at full throttle, if the tyres have the grip.
    float acceleration = 6;
    /// The deceleration at full brake, on the same terms.
    float braking = 9;
    /// In metres per second. The engine's force fades to zero at this speed.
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
    /// Follows `steering`, as fast as a driver could turn the wheel.
    float steered_ = 0;
    /// `brake` as it was in the last step.
    float braked_ = 0;
};

/// A ray that supports the nearest `Vehicle` above it. A wheel needs no `Shape`. The actor's
/// position is where the wheel hangs with no load. The simulation lifts the actor along its
/// parent's Y, steers it and rolls it about X, so put the visuals on its children. Lengths are not
/// scaled.
class TROUPE_API Wheel : public Behaviour {
public:
    float radius = 0.35F;
    /// How far the wheel can rise, in metres.
    float suspension = 0.3F;
    /// How many times a second the body would bounce on its springs. Higher is stiffer.
    float frequency = 1.5F;
    /// At 1 the suspension settles without bouncing.
    float damping = 0.5F;
    /// How far the wheel turns at full lock. Use a negative angle for a rear wheel.
    float steering_degrees = 0;
    bool driven = false;
    /// The greatest force along the ground, as a fraction of the wheel's load.
    float grip = 1.1F;

    static void describe(BehaviourType<Wheel>& type);

    /// The actor that the wheel stands on; null in the air.
    [[nodiscard]] Actor ground() const { return ground_; }

    void start() override;

private:
    friend physics::Vehicles;

    Actor ground_;
    /// The actor's unloaded position and its last written position, in its parent's space.
    glm::vec3 rest_{0};
    glm::vec3 posed_{0};
    /// In radians, and radians per second.
    float roll_ = 0;
    float spin_ = 0;
};

/// Drives its actor's `Vehicle` by the actions `forward`, `back`, `left`, `right` and `brake`.
/// Pressing against the direction of travel brakes first. With nothing pressed, a slow car parks.
class TROUPE_API VehicleControls : public Behaviour {
public:
    static void describe(BehaviourType<VehicleControls>& type);

    void start() override;
    void update(float dt) override;

private:
    /// Throttle, steering and brake, as last sent.
    glm::vec3 sent_{0};
};

}  // namespace troupe
