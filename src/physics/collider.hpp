#pragma once

#include "solid.hpp"

#include <troupe/behaviours/hierarchy.hpp>

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace troupe {
class Body;
}

namespace troupe::physics {

enum class Role : std::uint8_t { fixed, trigger, kinematic, dynamic };

/// A shape's layer and mask. Names are compared by their hashes.
class Layers {
public:
    Layers() = default;
    Layers(const std::string& layer, const std::optional<std::vector<std::string>>& mask);

    [[nodiscard]] bool has_in_mask(const Layers& other) const;
    [[nodiscard]] bool meets(const Layers& other) const {
        return has_in_mask(other) && other.has_in_mask(*this);
    }

private:
    std::size_t layer_ = 0;
    std::optional<std::vector<std::size_t>> mask_;
};

/// One object in Bullet's world: a body with all its shapes, a static shape, or a trigger.
/// Lanes may read it while they run, but for `body` and `place`, which may be gone by then.
class Collider {
public:
    explicit Collider(Actor owner);
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;

    /// Null for an object that is not one of ours.
    [[nodiscard]] static Collider* of(const btCollisionObject& object) {
        return static_cast<Collider*>(object.getUserPointer());
    }

    /// Its actor's position and rotation, without scale, as Bullet has them.
    [[nodiscard]] btTransform frame() const { return rigid.getWorldTransform() * to_frame; }

    /// What the hierarchy now says of its actor.
    struct Standing {
        btTransform frame;
        /// From the actor's space to that frame.
        glm::mat3 stretch{1};
    };
    /// Reads it, and remembers the pose as seen.
    Standing look_at_actor();
    /// Whether its actor's own position or rotation was written since then, or since `move_actor`.
    [[nodiscard]] bool was_placed() const;
    /// Whether its actor's scale, or the world matrix of its parent, has changed since then.
    [[nodiscard]] bool was_carried() const;
    /// Writes Bullet's pose to the hierarchy.
    void move_actor();

    btRigidBody rigid{0, nullptr, nullptr};
    Actor actor;
    std::uint64_t id;
    Role role = Role::fixed;
    Layers layers;
    /// False while it is beyond the world's edge.
    bool in_world = false;
    /// A kinematic one has moved since the last step.
    bool moved = false;
    /// Its actor's inherited `visible`, for the other lanes.
    bool visible = true;
    /// Goes up each time that its shape, its mass and `to_frame` are made anew.
    std::uint32_t generation = 0;

    Body* body = nullptr;
    Hierarchy* place = nullptr;
    std::unique_ptr<Solid> solid;
    /// From its actor's frame to Bullet's, which for a dynamic one is about its centre of mass.
    btTransform to_frame = btTransform::getIdentity();
    /// That with which `solid` was made.
    glm::mat3 stretch{1};
    /// How many ancestors its actor has.
    std::uint32_t depth = 0;

private:
    [[nodiscard]] glm::mat4 parent_matrix() const;

    glm::vec3 position_{0};
    glm::quat rotation_{1, 0, 0, 0};
    glm::vec3 scale_{1};
    glm::mat4 parent_{1};
    /// From the actor's own axes, unscaled, to the frame: what its parent's scale does to them.
    glm::mat3 inherited_{1};
};

}  // namespace troupe::physics
