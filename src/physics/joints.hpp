#pragma once

#include "joint_rules.hpp"
#include "simulation.hpp"

#include <map>

namespace troupe::physics {

/// Why the joint cannot be joined as its ends are now. Null if it can.
const char* fault_in_ends(const Joint& joint);

/// Keeps a tie for each `Joint` that holds something.
class Joints final : public Extension {
public:
    explicit Joints(Simulation& simulation) : simulation_{simulation} {}

    /// It is forgotten once it has no `Joint`.
    void add(Actor actor) { links_[actor.id()].actor = actor; }

    void before_step(float dt) override;
    void after_step(float dt) override;
    void release(Collider& collider) override;
    void draw(Overlay& overlay) const override;

private:
    struct Link {
        Actor actor{};
        std::unique_ptr<Tie> tie{};
        /// The ends of the tie. The second is null for what has no collider.
        std::array<const Collider*, 2> ends{};
        /// As they were after the last step.
        JointFrames frames{};
    };

    [[nodiscard]] bool keep_joined(Joint& joint);
    void join(Joint& joint, Actor body);
    void hold(Link& link, Joint& joint, float dt);
    void untie(Link& link);
    [[nodiscard]] btTransform frame_of(Actor actor) const;
    [[nodiscard]] JointFrames frames_of(const JointRest& rest) const;

    Simulation& simulation_;
    btRigidBody ground_{0, nullptr, nullptr};
    /// By their actors' ids.
    std::map<std::uint64_t, Link> links_;
    std::multimap<const Collider*, Link*> tied_;
};

}  // namespace troupe::physics
