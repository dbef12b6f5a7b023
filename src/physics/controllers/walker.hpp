#pragma once

#include "shapes/geometry.hpp"

#include <troupe/behaviours/character.hpp>

namespace troupe::physics {

/// Computes one step of a character's capsule. Every move is swept, so the capsule never tunnels.
/// The walker changes nothing in the world.
class Walker {
public:
    /// The gap that the capsule keeps from everything, in metres. The feet are this far below it.
    static constexpr float skin = 0.01F;

    Walker(const Dynamics& dynamics, const Collider& capsule, const CharacterSettings& settings,
           std::span<const Collider* const> passing, const btVector3& feet);

    /// Moves with `ground`, which has already moved.
    void ride(const btVector3& move, const Collider& ground);
    /// Pushes the capsule out of anything that has moved into it, or that it was teleported into.
    void depenetrate();
    /// Drops onto walkable ground, if that is the first thing within `depth` below.
    void land(float depth);
    /// Moves horizontally. A grounded capsule follows the ground up and down.
    void walk(const btVector3& move);
    /// Moves vertically. Returns false if the move was almost entirely blocked.
    bool fly(float rise);

    [[nodiscard]] bool can_push(const Collider& collider) const;
    [[nodiscard]] const btVector3& feet() const { return feet_; }
    [[nodiscard]] const std::optional<SurfaceHit>& ground() const { return ground_; }
    /// The pushable bodies that the capsule has walked into, with horizontal normals.
    [[nodiscard]] const std::vector<SurfaceHit>& bumps() const { return bumps_; }

private:
    [[nodiscard]] SweptShape mover(const btVector3& direction = {0, -1, 0}, float length = 0) const;
    [[nodiscard]] std::vector<const Collider*> obstacles(const Path& path) const;
    /// Nearest first.
    [[nodiscard]] std::vector<SurfaceHit> sweep(const btVector3& move) const;
    [[nodiscard]] bool can_stand_on(const SurfaceHit& surface_hit) const;

    /// Returns the first wall that was hit. With `walking`, a slope that is too steep acts as a
    /// vertical wall.
    std::optional<SurfaceHit> slide(btVector3 move, bool walking);
    void stride(const btVector3& move);

    const Dynamics& dynamics_;
    const Collider& capsule_;
    const CharacterSettings& settings_;
    std::span<const Collider* const> passing_;
    /// The smallest Y of a walkable normal.
    float min_ground_normal_y_;
    btVector3 feet_;
    const Collider* riding_ = nullptr;
    std::optional<SurfaceHit> ground_;
    std::vector<SurfaceHit> bumps_;
};

}  // namespace troupe::physics
