#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/ext/settings.hpp>
#include <troupe/physics/saved_state.hpp>

#include <memory>

namespace troupe {

struct AssetChanged;

namespace physics {
class Colliders;
class Simulation;
}  // namespace physics

enum class ShapeKind : std::uint8_t {
    box,
    sphere,
    capsule,   ///< Along Y.
    cylinder,  ///< Along Y.
    hull,      ///< The smallest convex shape round some points, or round a mesh.
    mesh,      ///< Its triangles, with no inside. A dynamic body gets its hull.
    compound,  ///< Nothing of its own: for a body that is made of its children's shapes alone.
};

struct ShapeSettings {
    ShapeKind kind = ShapeKind::box;
    /// Full extents, before the actor's scale. With none, those of the `Visual` of that kind. For a
    /// hull or a mesh, it is a scale.
    std::optional<glm::vec3> size{};
    /// Of its middle from its actor, before the actor's scale.
    glm::vec3 offset{0};
    /// For a hull or a mesh. With neither points nor a file, it is the mesh of the actor's
    /// `Visual`, or else the whole of its `Model`.
    std::vector<glm::vec3> points{};
    AssetPath file{};
    std::uint32_t part = 0;
    /// It reports what moves into it, and stops nothing.
    bool trigger = false;
    /// Two things meet only if each one's mask has the other's layer. With no mask it has them all.
    std::string layer = "default";
    std::optional<std::vector<std::string>> mask{};
};

/// To both actors, when they begin to touch. A compound is one actor: its body's.
struct Contact {
    Actor other{};
    /// In the world's space.
    glm::vec3 point{0};
    /// Of unit length: the way in which the other pushes this one.
    glm::vec3 normal{0, 1, 0};
    /// In newton-seconds, in this step. 0 for a trigger.
    float impulse = 0;

    static void describe(MessageType<Contact>& type);
};

/// To those of the two that are alive, when they no longer touch.
struct ContactEnded {
    Actor other{};

    static void describe(MessageType<ContactEnded>& type);
};

/// A volume that collides and that queries find, hidden or not; `enabled` switches it. It is part
/// of the nearest `Body` from its actor upward, with that one's layer and mask, or else it is
/// static. A trigger is always a thing of its own.
class Shape : public ext::WithSettings<Shape, ShapeSettings> {
public:
    static void describe(BehaviourType<Shape>& type);

    /// Throws `Error`, and changes nothing, for a value that is not finite, a size that is not
    /// positive, or a mesh that cannot be loaded.
    void set_settings(ShapeSettings settings);

    /// Throws `Error` for a hull or a mesh that has nothing to be made from.
    void start() override;
    void stop() override;

private:
    void check(Findings& findings) const;
    friend physics::Colliders;
    friend physics::Simulation;

    void refresh(const AssetChanged& change);
    [[nodiscard]] std::optional<physics::MeshSource> source_for(
        const ShapeSettings& settings) const;
    [[nodiscard]] std::shared_ptr<const MeshData> mesh_for(
        const ShapeSettings& settings, const std::optional<physics::MeshSource>& source) const;

    /// What it took from its actor's `Visual` or `Model`, which may have changed since.
    std::optional<physics::MeshSource> borrowed_;
    std::shared_ptr<const MeshData> mesh_;
    /// Where the last step left it, if it is a trigger.
    std::optional<physics::Stance> swept_to_;
    bool running_ = false;
};

}  // namespace troupe
