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

/// One thing in the simulation: a body with all its shapes, a static shape, a trigger or a
/// character's capsule. Lanes may read it while they run, but for `body`, `memory` and `place`,
/// which may be gone by then.
class Collider {
public:
    explicit Collider(Actor owner) : actor{owner}, id{owner.id()} {}
    Collider(const Collider&) = delete;
    Collider& operator=(const Collider&) = delete;

    /// An order that does not depend on the past. An actor may have three colliders.
    [[nodiscard]] auto rank() const { return std::tuple{id, role, body != nullptr}; }

    /// Its actor's position and rotation in the world, without scale.
    [[nodiscard]] const Stance& stance() const { return stance_; }
    [[nodiscard]] btTransform frame() const { return to_bullet(stance_); }
    /// Of its solid's centre.
    [[nodiscard]] const Pose& pose() const { return pose_; }
    void set_stance(const Stance& stance);

    /// Whether contacts, joints and gravity move it.
    [[nodiscard]] bool yields() const { return role == Role::dynamic && in_world && !frozen; }
    [[nodiscard]] bool is_awake() const { return yields() && !memory->asleep; }
    void wake() const {
        if (yields()) {
            memory->wake();
        }
    }

    /// Both are 0 unless it yields. The inertia is along the world's axes.
    [[nodiscard]] double inverse_mass() const { return yields() ? 1.0 / substance.mass : 0; }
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
    /// Its body is dormant. It then stands where it is, as a static shape does.
    bool frozen = false;
    /// Something has changed near it, so its contacts must be found again though it sleeps.
    bool disturbed = true;
    /// Its actor's inherited `visible`, for the other lanes.
    bool visible = true;
    /// How many ancestors its actor has.
    std::uint32_t depth = 0;
    /// Its place among the bodies that yield, in this step.
    std::uint32_t index = 0;

    Body* body = nullptr;
    BodyMemory* memory = nullptr;
    Hierarchy* place = nullptr;
    std::unique_ptr<Solid> solid;
    /// From its actor's space to its frame, as `solid` was made.
    glm::mat3 stretch{1};
    /// Its body's settings, or else the defaults.
    BodySettings substance;

    /// Within a step. Between steps, its body has them.
    Vec velocity{0};
    Vec spin{0};
    /// What it is expected to do in this step, and once that is solved, what it has done.
    Motion motion;
    /// Round that motion, and its leaf in the tree of its role.
    Bounds bounds;
    btDbvtNode* leaf = nullptr;

private:
    Stance stance_;
    Pose pose_;
};

}  // namespace troupe::physics
