#pragma once

#include "joints/joint_rules.hpp"
#include "simulation/simulation.hpp"

#include <map>

namespace troupe::physics {

/// Why the joint cannot be joined as its ends are now. Null if it can.
const char* fault_in_ends(const Joint& joint);

class Overlay;

/// Makes a tie, in each step, for each `Joint` that holds something.
class Joints {
public:
    explicit Joints(Simulation& simulation) : simulation_{simulation} {}

    /// It is forgotten once it has no `Joint`.
    void add(Actor actor) { actors_[actor.id()] = actor; }

    void before_step(float dt);
    void after_step();
    void draw(Overlay& overlay) const;

private:
    [[nodiscard]] bool keep_joined(Joint& joint);
    void join(Joint& joint, Actor body);
    void hold(Joint& joint, float dt);
    [[nodiscard]] btTransform frame_of(Actor actor) const;
    [[nodiscard]] JointFrames frames_of(const JointRest& rest) const;

    Simulation& simulation_;
    /// By their ids.
    std::map<std::uint64_t, Actor> actors_;
};

}  // namespace troupe::physics
