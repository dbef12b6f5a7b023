#pragma once

#include "joints/joint_rules.hpp"
#include "simulation/simulation.hpp"

#include <map>

namespace troupe::physics {

/// Why the joint cannot connect its current ends, or null if it can.
const char* fault_in_ends(const Joint& joint);

class Overlay;

/// The dynamic bodies that joints connect, directly or through one another.
struct JointGroup {
    std::vector<Actor> bodies;
    /// One of them is joined to something that is not dynamic.
    bool anchored = false;
};

/// In each step, makes a constraint for each connected `Joint`.
class Joints {
public:
    explicit Joints(Simulation& simulation) : simulation_{simulation} {}

    /// The actor is forgotten once it has no `Joint`.
    void add(Actor actor) { actors_[actor.id()] = actor; }

    [[nodiscard]] JointGroup group_of(Actor body) const;

    void before_step(float dt);
    void after_step();
    void draw(Overlay& overlay) const;

private:
    [[nodiscard]] bool keep_joined(Joint& joint);
    [[nodiscard]] bool is_left_to_host(const Collider* end) const;
    void join(Joint& joint, Actor body);
    void hold(Joint& joint, float dt);
    [[nodiscard]] btTransform frame_of(Actor actor) const;
    [[nodiscard]] JointFrames frames_of(const JointRest& rest) const;

    Simulation& simulation_;
    /// Keyed by actor id.
    std::map<std::uint64_t, Actor> actors_;
};

}  // namespace troupe::physics
