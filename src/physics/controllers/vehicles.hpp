#pragma once

#include "simulation/simulation.hpp"

#include <troupe/behaviours/vehicle.hpp>

#include <map>

namespace troupe::physics {

/// For each step, ties every wheel's chassis to what its ray finds. The tyres are solved along with
/// the contacts, so a braked car does not creep, and it weighs on
/// what it stands on.
class Vehicles {
public:
    explicit Vehicles(Simulation& simulation) : simulation_{simulation} {}

    /// It is forgotten once it has no `Wheel`.
    void add(Actor wheel) { wheels_[wheel.id()] = wheel; }

    void before_step(float dt);
    void after_step(float dt);

private:
    /// One wheel, in the world's space.
    struct Corner {
        Wheel* wheel = nullptr;
        /// Its middle, where it hangs with no load.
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
        std::vector<Corner> corners{};
    };

    void gather();
    void feel(const Collider& chassis, Corner& corner);
    static void steer(Car& car, float gravity, float dt);
    void carry(const Car& car, const Corner& corner, float dt);
    static void pose(const Car& car, const Corner& corner, float dt);

    Simulation& simulation_;
    /// By their ids.
    std::map<std::uint64_t, Actor> wheels_;
    /// These last for one step.
    std::map<std::uint64_t, Car> cars_;
};

}  // namespace troupe::physics
