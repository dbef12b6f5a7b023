#pragma once

#include <troupe/core/describe.hpp>

#include <optional>
#include <string>

namespace troupe {

struct RayHit;

/// A projectile sends this to itself as it strikes.
struct TROUPE_API Hit {
    Actor other{};

    static void describe(MessageType<Hit>& type);
};

/// Flies along its -Z. The first actor with `Health` whose position comes within `radius` of the
/// path gets `Damage`, and the projectile is destroyed. Add `Lifetime` to remove a projectile that
/// misses.
///
/// With physics, a shape also stops the projectile. The damage then goes to the nearest actor with
/// `Health`, from the shape's actor upward.
class TROUPE_API Projectile : public Behaviour {
public:
    float speed = 20;
    float damage = 10;
    float radius = 0.5F;
    /// If not empty, only actors with this tag are damaged.
    std::string tag;
    /// The projectile passes through this actor and its ancestors, and through their shapes.
    Actor shooter;

    static void describe(BehaviourType<Projectile>& type);

    void update(float dt) override;

private:
    [[nodiscard]] Actor first_in_the_way(glm::vec3 from, glm::vec3 direction, float length) const;
    [[nodiscard]] std::optional<RayHit> first_shape(glm::vec3 from, glm::vec3 way,
                                                    float length) const;
    [[nodiscard]] bool is_sheltered(Actor other, glm::vec3 from) const;
    [[nodiscard]] bool can_strike(Actor other) const;
    void strike(Actor other, bool damages);
};

}  // namespace troupe
