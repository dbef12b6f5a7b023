#pragma once

// The inside of `@physics`. Behaviours only say, through `write`, that they have changed. `sync`
// then brings the colliders in line with them and with the hierarchy, as each step and phase
// begins, while no lane runs, so lanes can query that world side by side.

#include "simulation/colliders.hpp"
#include "simulation/contacts.hpp"
#include "simulation/missing_ground.hpp"
#include "simulation/standing.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/physics/physics.hpp>

namespace troupe::physics {

class Characters;
class Joints;
class Vehicles;

class Simulation {
public:
    explicit Simulation(Physics& physics);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    [[nodiscard]] static Simulation& of(const Behaviour& behaviour);

    /// As `Subsystem::write`: this and the next three are for behaviours, on any lane.
    void write(std::function<void()> change) { physics_.write(std::move(change)); }
    void enrol(Shape& shape, bool joins);
    void enrol(Body& body, bool joins);
    /// Its collider is to be made anew.
    void changed(Actor actor);

    // The rest is for when no lane runs.

    void sync();
    /// As `sync`, in a time that does not grow with the world while nothing has changed. It does
    /// not learn that a whole collider was disabled: ask `was_switched` of those that matter.
    void catch_up();
    [[nodiscard]] bool was_switched(Actor actor) const { return colliders_.was_switched(actor); }
    void step(float dt);
    /// Adds the shapes to the next draw list, and changes nothing.
    void draw(float blend);

    /// The actor's body or static shape; null if it has neither.
    [[nodiscard]] Collider* collider_of(Actor actor) const;
    [[nodiscard]] Dynamics& dynamics() { return dynamics_; }
    [[nodiscard]] Characters& characters() { return *characters_; }
    [[nodiscard]] Joints& joints() { return *joints_; }
    [[nodiscard]] Vehicles& vehicles() { return *vehicles_; }
    [[nodiscard]] Contacts& contacts() { return contacts_; }
    [[nodiscard]] const MissingGround& missing_ground() const { return missing_ground_; }
    [[nodiscard]] Physics& physics() const { return physics_; }

private:
    void prepare(Collider& collider, float dt);
    static void apply_pushes(Collider& collider, float dt);
    void sweep_from(std::optional<Stance>& last, Collider& collider, float dt);
    void move_actors();
    void warn_of_crowding();

    Physics& physics_;
    Dynamics dynamics_;
    Colliders colliders_;
    Contacts contacts_;
    MissingGround missing_ground_;
    std::unique_ptr<Characters> characters_;
    std::unique_ptr<Joints> joints_;
    std::unique_ptr<Vehicles> vehicles_;

    bool has_warned_of_crowding_ = false;
};

}  // namespace troupe::physics
