#pragma once

// Steps all the bodies. A step is a function of their saved state alone: every list is in actor
// order, and only the bounds trees are kept here between steps.
//
// The same is true of sleep. A change only marks the sleeping bodies near it as disturbed. Their
// contacts are then found again, and they wake if the contacts differ from those with which they
// fell asleep. So it does no harm that every body is disturbed after a load.

#include "dynamics/broadphase.hpp"
#include "dynamics/contact_finder.hpp"
#include "dynamics/islands.hpp"

namespace troupe::physics {

/// The most dynamic bodies, of its own size or larger, that a body collides with in a step.
inline constexpr int most_neighbours = 32;
/// If a body's bounds overlap more than this many bodies of half its size or larger, it collides
/// with none of them, since even choosing among them would take quadratic time.
inline constexpr int most_in_crowd = 400;

class Dynamics {
public:
    /// Puts the collider in the world at `stance`, at rest.
    void put(Collider& collider, const Stance& stance);
    void leave(Collider& collider);
    /// Sets a non-simulated collider's motion for this step, from `start` to its current pose.
    void move_from(Collider& collider, const Pose& start);
    /// Makes the sleeping bodies near the collider find their contacts again.
    void disturb(const Collider& collider);

    /// These two calls apply to the next step only.
    Constraint& add(const Constraint& constraint) { return constraints_.emplace_back(constraint); }
    void ignore_pair(const Collider& a, const Collider& b);

    /// Moves the colliders in `movers` that are simulated.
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
    std::deque<Constraint> constraints_;
    std::vector<std::pair<const Collider*, const Collider*>> passing_;
    /// The distance within which two colliders get a contact.
    double margin_ = 0;
    /// Every sleeping body counts as disturbed, so `disturb` need not search for them.
    bool disturbs_all_ = true;
    Actor crowded_;

    std::vector<Collider*> bodies_;
    std::vector<Collider*> near_;
    std::vector<ContactPatch> found_;
};

}  // namespace troupe::physics
