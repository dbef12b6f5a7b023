#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <string>

namespace troupe {

/// Flies like a bird in a flock: apart from its nearest neighbours, along with them, toward their
/// middle, and back when it strays from home. They may be in any lane. All is in the world's space.
class Flock : public Behaviour {
public:
    /// Published, for its neighbours. With none, it sets off at random.
    glm::vec3 velocity{0};
    float speed = 6;
    /// It looks at the nearest `neighbours` within `radius`, with the tag if one is given, and
    /// heeds those that have `Flock`.
    float radius = 3;
    std::uint32_t neighbours = 6;
    std::string tag;
    /// How hard each rule steers, in metres per second squared.
    float separation = 8;
    float alignment = 12;
    float cohesion = 4;
    float homing = 6;
    glm::vec3 home{0};
    /// The radii of the ellipsoid around `home` in which it roams freely.
    glm::vec3 range{20};
    /// It steers once in this many steps. A flock's members take turns, which spreads the cost.
    std::uint32_t steer_every = 6;

    static void describe(BehaviourType<Flock>& type);

    void update(float dt) override;

private:
    [[nodiscard]] glm::vec3 pull_of_neighbours(glm::vec3 here) const;
    [[nodiscard]] glm::vec3 pull_of_home(glm::vec3 here) const;

    std::uint64_t beat_ = 0;
};

}  // namespace troupe
