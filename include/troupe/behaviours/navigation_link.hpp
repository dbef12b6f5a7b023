#pragma once

#include <troupe/core/describe.hpp>

namespace troupe::navigation {

/// A way that is not ground, such as a jump or a ladder, from its actor to a point. Each end joins
/// the nearest ground. Paths use it while it is enabled.
class TROUPE_API NavigationLink : public Behaviour {
public:
    /// In the actor's space.
    glm::vec3 to{0, 0, -2};
    bool both_ways = true;
    /// How far the middle of the crossing rises above the straight line, in metres.
    float arc = 0;

    static void describe(BehaviourType<NavigationLink>& type);

    void start() override;
};

}  // namespace troupe::navigation
