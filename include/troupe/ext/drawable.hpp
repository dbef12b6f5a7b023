#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/core/color.hpp>
#include <troupe/core/compiler.hpp>
#include <troupe/visuals/draw_list.hpp>
#include <troupe/visuals/primitive.hpp>

#include <functional>

namespace troupe::visuals {
struct VisualLane;
class VisualWorld;
}  // namespace troupe::visuals

namespace troupe::ext {

struct MeshChoice {
    std::shared_ptr<const ModelData> model{};
    std::uint32_t part = 0;
    bool lit = true;
    bool shadows = true;
    /// An index into `ModelData::variants`.
    std::optional<std::uint32_t> variant{};
};

/// Adds to each frame's draw list. `world` is the matrix at which the actor is drawn. The callback
/// runs while no lane is running. A subsystem's callback runs after those of all behaviours, so it
/// finds the camera in the list.
using DrawCallback = std::function<void(const glm::mat4& world, DrawList& list)>;
/// A `DrawCallback` for a label or a gauge. It runs only while its actor is visible, and also
/// receives the inherited linear colour and opacity.
using SignCallback = std::function<void(const glm::mat4& world, glm::vec4 color, DrawList& list)>;

/// Draws an actor and its subtree with no interpolation, fixed to where another actor is drawn.
struct Latch {
    /// A null anchor stands for the world's own space.
    Actor anchor{};
    /// The pose relative to the anchor. If empty, the two actors' current relative pose is used.
    std::optional<glm::mat4> local{};
};
/// Called for each frame, while no lane is running. If it returns no latch, the actor is drawn
/// normally.
using LatchCallback = std::function<std::optional<Latch>()>;

/// How an actor's mesh is deformed in one frame. It starts empty.
struct Deformation {
    /// One weight for each morph target. Missing weights are 0.
    std::vector<float> morph_weights{};
    /// Matrices from mesh space to world space. If there are any, the actor's own matrix is
    /// ignored.
    std::vector<glm::mat4> joints{};
};
/// Fills in its part of the deformation for each frame, while no lane is running. Different actors'
/// deformers run in parallel, so a deformer may read any actor but must change nothing.
using Deformer = std::function<void(Deformation&)>;

/// Adds shapes to this frame only, as one draw call. Call it from a `DrawCallback`. Colours are
/// linear.
TROUPE_API void add_shapes(DrawList& list, Primitive primitive, std::vector<DrawInstance> instances,
                           bool lit);
/// Like `add_shapes`, but for any mesh, including one that the caller has built.
TROUPE_API void add_batch(DrawList& list, MeshChoice mesh, std::vector<DrawInstance> instances);
/// The matrix that makes a `Primitive::cylinder` join two points.
[[nodiscard]] TROUPE_API glm::mat4x3 rod_between(glm::vec3 from, glm::vec3 to, float thickness);

[[nodiscard]] TROUPE_API MeshChoice mesh_of(Primitive primitive);
/// For `MeshChoice::variant`. An empty name gives none, and an unknown name throws `Error`.
TROUPE_API std::optional<std::uint32_t> variant_of(const ModelData& model, const std::string& name);
[[nodiscard]] TROUPE_API glm::vec3 linear(Color color);

/// The translation and rotation of a matrix, without its scale, shear or mirroring.
[[nodiscard]] TROUPE_API glm::mat4 rigid(const glm::mat4& world);

/// A behaviour's handle on one entry in its lane's part of the visual world. Each call below
/// replaces the entry, so use one `Drawable` for each. The entry ends with the `Drawable` at the
/// latest, and must end before its owner does. A callback that throws is logged and not called
/// again.
class TROUPE_API Drawable {
public:
    Drawable() = default;
    Drawable(const Drawable&) = delete;
    Drawable& operator=(const Drawable&) = delete;
    ~Drawable() { end_entry(); }

    /// Throws `Error`, and keeps the old entry, if the model lacks that mesh or breaks a rule of
    /// `ModelData`, or if another `Drawable` already shows a mesh for the actor.
    void show(const Behaviour& owner, MeshChoice mesh);
    void show(const Behaviour& owner, DrawCallback callback);
    void show(const Behaviour& owner, Color default_color, SignCallback sign);
    void latch(const Behaviour& owner, LatchCallback callback);
    /// Deforms the mesh that the owner's actor shows.
    void deform(const Behaviour& owner, Deformer deformer);
    void withdraw();

    /// Where another actor is drawn in this frame. Call it from a `DrawCallback` or a `Deformer`.
    [[nodiscard]] glm::mat4 drawn(Actor actor) const;
    /// Whether another actor has a mesh, hidden or not. Call it from a `DrawCallback`.
    [[nodiscard]] bool has_mesh(Actor actor) const;
    /// Outlines the meshes of an actor's subtree in this frame. Call it from a `DrawCallback`.
    void outline(Actor top, Color color, DrawList& list) const;

private:
    enum class Kind : std::uint8_t { mesh, callback, sign, latch, deformer };

    static visuals::VisualWorld& world_of(const Behaviour& owner);
    void join_lane(const Behaviour& owner, Kind kind);
    void end_entry();

    visuals::VisualWorld* world_ = nullptr;
    visuals::VisualLane* lane_ = nullptr;
    Actor actor_;
    Kind kind_ = Kind::mesh;
};

}  // namespace troupe::ext
