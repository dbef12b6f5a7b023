#pragma once

// Keeps bodies and characters from falling through ground that a region has not loaded yet, or has
// unloaded.
//
// Anything that lay on the ground when it was unloaded stays in place. Otherwise the ground's
// position is unknown, and only the sphere in which the region loads is known. So free fall is
// suspended within that sphere, while anything that loaded colliders support moves as usual.

#include "dynamics/dynamics.hpp"
#include "simulation/contacts.hpp"

#include <troupe/behaviours/regions.hpp>

#include <set>
#include <span>

namespace troupe::physics {

class MissingGround {
public:
    MissingGround(const streaming::Regions& regions, Dynamics& dynamics)
        : regions_{regions}, dynamics_{dynamics} {}

    /// Call this before anything else in the step acts on the bodies.
    void before_step(std::span<Collider* const> movers, const Contacts& contacts);
    /// Call this after the step. It undoes the step for each body that fell freely where it must
    /// not.
    void hold_back_falls(float dt);

    /// Whether the collider must not fall from where it is. `stranded` means that it lay on an
    /// actor that is now away.
    [[nodiscard]] bool stops_fall_of(const Collider& collider, bool stranded) const;
    /// The bodies whose fall was undone in this step.
    [[nodiscard]] const std::set<Actor>& held() const { return held_; }

private:
    using Extent = streaming::Regions::Extent;

    struct Before {
        Collider* collider;
        Stance stance;
        Vec velocity;
        Vec spin;
    };

    /// The nearest lasting collider that would stop the fall, or null if there is none.
    [[nodiscard]] Actor ground_under(const Collider& collider) const;

    const streaming::Regions& regions_;
    Dynamics& dynamics_;
    std::vector<Extent> extents_;
    std::vector<Before> before_;
    std::set<Actor> stranded_;
    std::set<Actor> held_;
};

}  // namespace troupe::physics
