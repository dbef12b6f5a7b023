#pragma once

#include "shapes/solid.hpp"
#include "simulation/bullet.hpp"

#include <troupe/behaviours/body.hpp>
#include <troupe/behaviours/hierarchy.hpp>

struct btDbvtNode;  // NOLINT(readability-identifier-naming)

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

/// One object in the simulation: a body with all its shapes, a static shape, a trigger or a
/// character's capsule. Running lanes may read it, except for `body`, `memory` and `place`, which
/// may dangle by then.
class Collider {
public:
    explicit Collider(Actor owner) : actor{owner}, id{owner.id()} {}
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;

    /// A sort key that does not depend on earlier steps. An actor may have three colliders.
    [[nodiscard]] auto rank() const { return std::tuple{id, role, body != nullptr}; }

    /// Its actor's position and rotation in the world, without scale.
    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] btTransform frame() const { return to_bullet(stance_); }
    /// The pose of the solid's centre.
    [[nodiscard]] const Pose& pose() const { return pose_; }
    void set_stance(const Stance& stance);

    /// Whether contacts, joints and gravity move it.
    [[nodiscard]] bool is_simulated() const { return role == Role::dynamic && in_world && !frozen; }
    [[nodiscard]] bool is_awake() const { return is_simulated() && !memory->asleep; }
    void wake() const {
        if (is_simulated()) {
            memory->wake();
        }
    }

    /// Both are 0 unless the collider is simulated. The inertia is along the world's axes.
    [[nodiscard]] double inverse_mass() const {
        return is_simulated() ? 1.0 / body_settings.mass : 0;
    }
    [[nodiscard]] glm::dmat3 inverse_inertia() const;
    [[nodiscard]] Vec velocity_at(const Vec& point) const {
        return velocity + glm::cross(spin, point - pose_.position);
    }

    Actor actor;
    std::uint64_t id;
    Role role = Role::fixed;
    Layers layers;
    /// False while it is beyond the world's edge.
    bool in_world = false;
    /// The body is dormant, so the collider stays where it is, like a static shape.
    bool frozen = false;
    /// It is the capsule of a character that another peer of a shared world moves.
    bool is_puppet = false;
    /// A hand is pulling it in this step.
    bool held = false;
    /// Something has changed nearby, so the contacts must be found again even if the body is
    /// asleep.
    bool disturbed = true;
    /// A copy of the actor's inherited `visible`, for other lanes to read.
    bool visible = true;
    /// The revision of its last change if it counts among the `ext::StaticShapes`, and else 0.
    std::uint64_t static_revision = 0;
    /// How many ancestors its actor has.
    std::uint32_t depth = 0;
    /// The collider's index among this step's simulated bodies.
    std::uint32_t index = 0;

    Body* body = nullptr;
    BodyMemory* memory = nullptr;
    Hierarchy* place = nullptr;
    std::unique_ptr<Solid> solid;
    /// The transform from the actor's space to the collider's frame, with which `solid` was built.
    glm::mat3 stretch{1};
    /// Its body's settings, or else the defaults.
    BodySettings body_settings;

    /// These are valid during a step. Between steps, the `Body` holds the velocities.
    Vec velocity{0};
    Vec spin{0};
    /// The predicted motion for this step, which the solver replaces with the actual motion.
    Motion motion;
    /// The bounds of `motion`, and the collider's leaf in the tree for its role.
    Bounds bounds;
    btDbvtNode* leaf = nullptr;

private:
    Stance stance_;
    Pose pose_;
};

}  // namespace troupe::physics
