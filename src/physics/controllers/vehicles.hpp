#pragma once

#include "simulation/simulation.hpp"

#include <troupe/behaviours/vehicle.hpp>

#include <map>

namespace troupe::physics {

/// In each step, adds a constraint for each wheel between its chassis and whatever its ray hits.
/// Tyres are solved together with contacts, so a braked car does not creep, and its weight presses
/// on the ground.
class Vehicles {
public:
    explicit Vehicles(Simulation& simulation) : simulation_{simulation} {}

    /// The actor is forgotten once it has no `Wheel`.
    void add(Actor wheel) { wheels_[wheel.id()] = wheel; }

    void before_step(float dt);
    void after_step(float dt);

private:
    /// One wheel, in the world's space.
    struct WheelState {
        Wheel* wheel = nullptr;
        /// The wheel's centre when it hangs with no load.
        btVector3 hub{0, 0, 0};
        btVector3 up{0, 1, 0};
        btVector3 ahead{0, 0, -1};
        /// The scale of its parent's Y.
        float scale = 1;
        /// In radians, to the left.
        float steer = 0;

        Collider* ground = nullptr;
        btVector3 point{0, 0, 0};
        btVector3 normal{0, 1, 0};
        float lift = 0;
    };
    struct Car {
        Vehicle* vehicle = nullptr;
        Collider* chassis = nullptr;
        std::vector<WheelState> wheels{};
    };

    void gather();
    void cast_wheel_ray(const Collider& chassis, WheelState& state);
    static void steer(Car& car, float gravity, float dt);
    void add_wheel_constraint(const Car& car, const WheelState& state, float dt);
    static void pose(const Car& car, const WheelState& state, float dt);

    Simulation& simulation_;
    /// Keyed by actor id.
    std::map<std::uint64_t, Actor> wheels_;
    /// These last for one step.
    std::map<std::uint64_t, Car> cars_;
};

}  // namespace troupe::physics
