#pragma once

// The inside of `@physics`. Behaviours only say, through `write`, that they have changed. `sync`
// then brings Bullet's world in line with them and with the hierarchy, as each step and phase
// begins, while no lane runs, so lanes can query that world side by side.

#include "contacts.hpp"
#include "missing_ground.hpp"
#include "roster.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/physics/physics.hpp>

#include <typeindex>

namespace troupe::detail {
class Spaces;
}

namespace troupe::physics {

class Overlay;
class Simulation;

/// Keeps joints, or wheels, or some other thing that is built on the colliders. Its methods run
/// while no lane does.
class Extension {
public:
    virtual ~Extension() = default;

    /// The colliders are up to date, and may be queried next.
    virtual void after_sync() {}
    /// The colliders are up to date, and Bullet is about to step.
    virtual void before_step(float /*dt*/) {}
    /// Bullet has stepped, and the bodies' actors have moved.
    virtual void after_step(float /*dt*/) {}
    /// The collider is about to leave Bullet's world, to be destroyed or to come back changed.
    virtual void release(Collider& /*collider*/) {}
    virtual void draw(Overlay& /*overlay*/) const {}
};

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
    /// With `in_make_up` its collider is made anew. Without, it takes its velocities and pushes.
    void changed(Actor actor, bool in_make_up);

    // The rest is for when no lane runs.

    /// Makes one from this simulation on first use. They take their turns in that order.
    template <class T>
    T& extension() {
        for (const auto& [type, extension] : extensions_) {
            if (type == typeid(T)) {
                return static_cast<T&>(*extension);
            }
        }
        auto made = std::make_unique<T>(*this);
        return static_cast<T&>(*extensions_.emplace_back(typeid(T), std::move(made)).second);
    }

    void sync();
    /// As `sync`, in a time that does not grow with the world while nothing has changed. It does
    /// not learn that a whole collider was disabled: ask `was_switched` of those that matter.
    void catch_up();
    [[nodiscard]] bool was_switched(Actor actor) const;
    void step(float dt);
    /// Adds the shapes to the next draw list, and changes nothing.
    void draw(float blend);

    /// The actor's body or static shape; null if it has neither.
    [[nodiscard]] Collider* collider_of(Actor actor) const;
    [[nodiscard]] Dynamics& dynamics() { return dynamics_; }
    [[nodiscard]] Contacts& contacts() { return contacts_; }
    [[nodiscard]] const MissingGround& missing_ground() const { return missing_ground_; }
    [[nodiscard]] Physics& physics() const { return physics_; }

private:
    // simulation_sync.cpp
    void notice_switches();
    void notice_moves();
    void follow_move(Member& member);
    void follow_move(Member& member, Collider& collider);
    void put(Collider& collider, const btTransform& frame);
    void mark_stale(Member& member);
    void find_whole(Member& member);

    // simulation_making.cpp
    void remake_stale();
    void remake(Member& member);
    void remake(Member& member, std::unique_ptr<Collider>& collider, std::optional<Role> role);
    void make_solid(const Member& member, Collider& collider);
    void withdraw(Collider& collider);

    // simulation.cpp
    static void take_velocities(Collider& collider);
    void apply_pushes(float dt);
    void prepare_kinematics();
    void move_actors();
    void lose(Collider& collider);
    void list_movers();

    Physics& physics_;
    detail::Spaces& spaces_;
    /// Before `dynamics_`, which lets go of the colliders when it is destroyed.
    Roster roster_;
    Dynamics dynamics_;
    Contacts contacts_;
    MissingGround missing_ground_;
    std::vector<std::pair<std::type_index, std::unique_ptr<Extension>>> extensions_;

    std::vector<Member*> stale_;
    /// For `catch_up`, until the next `sync`: those that are disabled, or are parts of others.
    std::optional<std::vector<Actor>> watched_;
    std::vector<Actor> nudged_;
    /// The bodies that have impulses or forces waiting.
    std::vector<Actor> pushed_;
    /// The dynamic and kinematic colliders, parents first.
    std::vector<Collider*> movers_;
    bool movers_listed_ = true;
    std::vector<std::uint32_t> moved_slots_;
};

}  // namespace troupe::physics
