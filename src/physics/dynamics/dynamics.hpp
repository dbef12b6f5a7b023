#pragma once

// One step of all the bodies. It is a function of their saved state alone: every list is in the
// order of the actors, and nothing is kept here from one step to the next but the trees of bounds.
//
// That holds for sleep too. A change only marks the sleepers near it as disturbed. Their contacts
// are then found again, and they wake if those are not the ones with which they fell asleep. So it
// does no harm that all are disturbed after a load.

#include "dynamics/broadphase.hpp"
#include "dynamics/contact_finder.hpp"
#include "dynamics/islands.hpp"

namespace troupe::physics {

/// The most other dynamic bodies, of its size or larger, that a body meets in a step.
inline constexpr int most_neighbours = 32;
/// A body whose bounds meet more than this many of half its size or larger meets none of them,
/// since even to choose among them would take a time that grows as the square of their number.
inline constexpr int most_in_crowd = 400;

class Dynamics {
public:
    /// Puts the collider there, at rest, in the world.
    void put(Collider& collider, const Stance& stance);
    void leave(Collider& collider);
    /// Gives a collider that does not yield its motion for this step, from `start` to where it is.
    void move_from(Collider& collider, const Pose& start);
    /// The sleepers near it must look at their contacts again.
    void disturb(const Collider& collider);

    /// These two last for the next step.
    Constraint& add(const Constraint& tie) { return ties_.emplace_back(tie); }
    void let_pass(const Collider& a, const Collider& b);

    /// Moves those of the colliders that yield.
    void step(std::span<Collider* const> movers, float dt);

    [[nodiscard]] const Broadphase& broadphase() const { return broadphase_; }
    /// A body that had too many neighbours in the last step, or null.
    [[nodiscard]] Actor crowded() const { return crowded_; }

    glm::vec3 gravity{0};
    int iterations = 1;

private:
    void predict(float dt);
    void find_near(const Collider& body);
    void find_contacts(Collider& body);
    void advance(const Island& island, float dt);
    void finish_move(Collider& body);
    [[nodiscard]] bool may_touch(const Collider& body, const Collider& other) const;
    void sort_near();

    Broadphase broadphase_;
    ContactFinder finder_;
    Islands islands_;
    Solver solver_;
    std::deque<Constraint> ties_;
    std::vector<std::pair<const Collider*, const Collider*>> passing_;
    /// How near two things come before they have a contact.
    double margin_ = 0;
    /// Every sleeper counts as disturbed, so there is no need to look for them.
    bool disturbs_all_ = true;
    Actor crowded_;

    std::vector<Collider*> bodies_;
    std::vector<Collider*> near_;
    std::vector<ContactPatch> found_;
};

}  // namespace troupe::physics
