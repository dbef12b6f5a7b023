#pragma once

#include <troupe/assets/model_data.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/compiler.hpp>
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
    mesh,      ///< A triangle mesh, which has no inside. A dynamic body uses the mesh's hull.
    compound,  ///< No volume. Use it for a body that is made only of its children's shapes.
};

struct ShapeSettings {
    ShapeKind kind = ShapeKind::box;
    /// Full extents, before the actor's scale. If empty, the extents of the `Visual` of that kind
    /// are used. For a hull or a mesh, this is a scale.
    std::optional<glm::vec3> size{};
    /// The offset of the shape's centre from the actor, before the actor's scale.
    glm::vec3 offset{0};
    /// The geometry of a hull or a mesh. With neither points nor a file, the shape uses the mesh of
    /// the actor's `Visual`, or else the whole of the actor's `Model`.
    std::vector<glm::vec3> points{};
    AssetPath file{};
    std::uint32_t part = 0;
    /// A trigger reports the things that move into it, and stops nothing.
    bool trigger = false;
    /// Two things collide only if each one's mask has the other's layer. An absent mask has every
    /// layer.
    std::string layer = "default";
    std::optional<std::vector<std::string>> mask{};
};

/// Sent to both actors when they begin to touch. A compound counts as one actor, the body's.
struct TROUPE_API Contact {
    Actor other{};
    /// In the world's space.
    glm::vec3 point{0};
    /// The unit direction in which the other actor pushes this one.
    glm::vec3 normal{0, 1, 0};
    /// In newton-seconds, in this step. 0 for a trigger.
    float impulse = 0;

    static void describe(MessageType<Contact>& type);
};

/// Sent when two actors no longer touch, to whichever of them are alive.
struct TROUPE_API ContactEnded {
    Actor other{};

    static void describe(MessageType<ContactEnded>& type);
};

/// A volume that collides and that queries find, whether or not it is hidden. `enabled` switches it
/// on and off. A shape is part of the nearest `Body` from its actor upward, and uses that body's
/// layer and mask. With no body, the shape is static. A trigger is never part of a body.
class TROUPE_API Shape : public ext::WithSettings<Shape, ShapeSettings> {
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

    /// The mesh source that was taken from the actor's `Visual` or `Model`, which may have changed
    /// since.
    std::optional<physics::MeshSource> borrowed_;
    std::shared_ptr<const MeshData> mesh_;
    /// A trigger's pose after the last step.
    std::optional<physics::Stance> swept_to_;
    bool running_ = false;
};

}  // namespace troupe
