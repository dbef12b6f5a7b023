#pragma once

#include "dynamics/solver.hpp"

#include <deque>

namespace troupe::physics {

/// Groups the simulated bodies into islands. Each island is solved, and sleeps, as a unit.
class Islands {
public:
    /// Keeps the order of the bodies and constraints within each island, and numbers the bodies
    /// island by island. Also wakes each body that has gained or lost a patch or a constraint, or
    /// has one with a moving kinematic collider. The islands are valid until the next call.
    std::span<const Island> find(std::span<Collider* const> bodies,
                                 std::deque<Constraint>& constraints);

private:
    std::uint32_t root_of(std::uint32_t index);
    void link(const Collider* a, const Collider* b);

    std::vector<std::uint32_t> parents_;
    std::vector<std::uint32_t> links_;
    std::vector<Collider*> bodies_;
    std::vector<Constraint*> constraints_;
    std::vector<Island> islands_;
};

}  // namespace troupe::physics
