#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>

namespace troupe {

struct TROUPE_API Fire {
    static void describe(MessageType<Fire>& type);
};

struct TROUPE_API Fired {
    static void describe(MessageType<Fired>& type);
};

/// Handled by behaviours that limit a weapon, such as `Magazine`.
struct TROUPE_API Reload {
    static void describe(MessageType<Reload>& type);
};

/// Answers `Fire` with `Fired`, and launches a projectile if it has one. It has no limits of its
/// own: `CoolDown` and `Magazine` add those by wrapping `Fire`.
class TROUPE_API Weapon : public Behaviour {
public:
    float damage = 10;
    /// Spawned as a root at the muzzle, with the weapon's rotation. Its `Projectile` gets `damage`.
    Prefab projectile;
    /// In the weapon's own space.
    glm::vec3 muzzle{0};
    std::uint64_t shots = 0;

    static void describe(BehaviourType<Weapon>& type);

private:
    void fire(const Fire& fire);
};

}  // namespace troupe
