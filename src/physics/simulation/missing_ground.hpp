#pragma once

// Keeps bodies and characters from falling through ground that a region has yet to bring, or has
// taken away.
//
// What lay on such ground as it went stays there. Otherwise nothing says where the ground will be,
// only the ball in which the region loads. So within that ball a free fall waits, and whatever is
// carried by something that is there moves as usual.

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

    /// Before anything else in the step acts on the bodies.
    void before_step(std::span<Collider* const> movers, const Contacts& contacts);
    /// After the step: undoes it for each body that fell freely where it must not.
    void hold_back_falls(float dt);

    /// Whether the collider must not fall from where it is. `stranded` says that it lay on
    /// something that is now away.
    [[nodiscard]] bool stops_fall_of(const Collider& collider, bool stranded) const;
    /// The bodies whose fall it has undone in this step.
    [[nodiscard]] const std::set<Actor>& held() const { return held_; }

private:
    using Extent = streaming::Regions::Extent;

    struct Before {
        Collider* collider;
        Stance stance;
        Vec velocity;
        Vec spin;
    };

    /// The nearest thing that would stop its fall, and will stay. Null if there is none.
    [[nodiscard]] Actor ground_under(const Collider& collider) const;

    const streaming::Regions& regions_;
    Dynamics& dynamics_;
    std::vector<Extent> extents_;
    std::vector<Before> before_;
    std::set<Actor> stranded_;
    std::set<Actor> held_;
};

}  // namespace troupe::physics
