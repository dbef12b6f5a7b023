#pragma once

// The implementation of `@physics`. Behaviours only report, through `write`, that they have
// changed. `sync` then updates the colliders from the behaviours and the hierarchy. It runs at the
// start of each step and phase, while no lane runs, so lanes can query the colliders in parallel.

#include "simulation/colliders.hpp"
#include "simulation/contacts.hpp"
#include "simulation/missing_ground.hpp"
#include "simulation/placement.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/physics/physics.hpp>

namespace troupe::physics {

class Characters;
class Holds;
class Joints;
class Vehicles;

/// Whether this world is a client, and the collider stands for a body that the host simulates.
[[nodiscard]] bool is_dynamic_on_host(const World& world, const Collider& collider);

class Simulation {
public:
    explicit Simulation(Physics& physics);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    [[nodiscard]] static Simulation& of(const Behaviour& behaviour);

    /// Like `Subsystem::write`. Behaviours may call this and the next three methods on any lane.
    void write(std::function<void()> change) { physics_.write(std::move(change)); }
    void enrol(Shape& shape, bool joins);
    void enrol(Body& body, bool joins);
    /// Marks the actor's collider to be rebuilt.
    void changed(Actor actor);

    // Call the remaining methods only while no lane runs.

    void sync();
    /// Like `sync`, but while nothing has changed its cost does not grow with the world. It does
    /// not notice that a whole collider was disabled, so call `was_switched` for the actors that
    /// matter.
    void catch_up();
    [[nodiscard]] bool was_switched(Actor actor) const { return colliders_.was_switched(actor); }
    void step(float dt);
    /// Adds the shapes to the next draw list, and changes nothing.
    void draw(float blend);

    /// The actor's body or static shape; null if it has neither.
    [[nodiscard]] Collider* collider_of(Actor actor) const;
    [[nodiscard]] Colliders& colliders() { return colliders_; }
    [[nodiscard]] Dynamics& dynamics() { return dynamics_; }
    [[nodiscard]] Characters& characters() { return *characters_; }
    [[nodiscard]] Holds& holds() { return *holds_; }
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
    std::unique_ptr<Holds> holds_;
    std::unique_ptr<Joints> joints_;
    std::unique_ptr<Vehicles> vehicles_;

    bool has_warned_of_crowding_ = false;
};

}  // namespace troupe::physics
