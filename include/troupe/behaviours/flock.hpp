#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>

namespace troupe {

/// Flies like a bird in a flock. The actor steers away from its nearest neighbours, along with them
/// and toward their centre, and turns back when it strays from home. Neighbours may be in any lane.
/// All values are in world space.
class TROUPE_API Flock : public Behaviour {
public:
    /// Published for the neighbours to read. If it is zero, the actor sets off in a random
    /// direction.
    glm::vec3 velocity{0};
    float speed = 6;
    /// The actor looks at the nearest `neighbours` actors within `radius` (only those with `tag`,
    /// if one is given), and steers by the ones that have `Flock`.
    float radius = 3;
    std::uint32_t neighbours = 6;
    std::string tag;
    /// How hard each rule steers, in metres per second squared.
    float separation = 8;
    float alignment = 12;
    float cohesion = 4;
    float homing = 6;
    glm::vec3 home{0};
    /// The radii of the ellipsoid around `home` in which the actor roams freely.
    glm::vec3 range{20};
    /// The actor steers once in this many steps. A flock's members take turns, which spreads the
    /// cost.
    std::uint32_t steer_every = 6;

    static void describe(BehaviourType<Flock>& type);

    void update(float dt) override;

private:
    [[nodiscard]] glm::vec3 pull_of_neighbours(glm::vec3 here) const;
    [[nodiscard]] glm::vec3 pull_of_home(glm::vec3 here) const;

    std::uint64_t beat_ = 0;
};

}  // namespace troupe
