#pragma once

#include "shapes/geometry.hpp"

#include <troupe/behaviours/character.hpp>

namespace troupe::physics {

/// Works out one step of a character's capsule. Every move is swept, so none passes through
/// anything. It changes nothing in the world.
class Walker {
public:
    /// The gap that it keeps from everything, in metres. Its feet are this far below the capsule.
    static constexpr float skin = 0.01F;

    Walker(const Dynamics& dynamics, const Collider& capsule, const CharacterSettings& settings,
           std::span<const Collider* const> passing, const btVector3& feet);

    /// Goes along with `ground`, which has moved already.
    void ride(const btVector3& move, const Collider& ground);
    /// Comes out of what has moved into it, or what it has leapt into.
    void get_clear();
    /// Goes down onto ground that it can stand on, if that is the first thing within `depth`.
    void land(float depth);
    /// On the level. If it is on the ground, it follows that up and down.
    void walk(const btVector3& move);
    /// Up or down. False if it was all but stopped.
    bool fly(float rise);

    [[nodiscard]] bool can_push(const Collider& collider) const;
    [[nodiscard]] const btVector3& feet() const { return feet_; }
    [[nodiscard]] const std::optional<Meeting>& ground() const { return ground_; }
    /// The bodies that it can push and has walked into, with level normals.
    [[nodiscard]] const std::vector<Meeting>& bumps() const { return bumps_; }

private:
    [[nodiscard]] Mover mover(const btVector3& way = {0, -1, 0}, float length = 0) const;
    [[nodiscard]] std::vector<const Collider*> obstacles(const Path& path) const;
    /// Nearest first.
    [[nodiscard]] std::vector<Meeting> sweep(const btVector3& move) const;
    [[nodiscard]] bool can_stand_on(const Meeting& meeting) const;

    /// Gives the first wall that it met. With `walking`, what is too steep is as an upright wall.
    std::optional<Meeting> slide(btVector3 move, bool walking);
    void stride(const btVector3& move);

    const Dynamics& dynamics_;
    const Collider& capsule_;
    const CharacterSettings& settings_;
    std::span<const Collider* const> passing_;
    /// The least Y of a normal that it can stand on.
    float level_enough_;
    btVector3 feet_;
    const Collider* riding_ = nullptr;
    std::optional<Meeting> ground_;
    std::vector<Meeting> bumps_;
};

}  // namespace troupe::physics
