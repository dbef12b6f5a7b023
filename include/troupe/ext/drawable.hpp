#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/core/color.hpp>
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
};

/// Adds to each frame's list, given where its actor is drawn. It runs while no lane does.
using DrawCallback = std::function<void(const glm::mat4& world, DrawList& list)>;
/// The same for a label or a gauge. It runs only while its actor is visible, and is also given the
/// inherited colour, linear, and opacity.
using SignCallback = std::function<void(const glm::mat4& world, glm::vec4 color, DrawList& list)>;

/// Draws an actor and its subtree with no interpolation, fixed to where another actor is drawn.
struct Latch {
    /// Null for the world itself.
    Actor anchor{};
    /// Relative to the anchor. With none, as the two stand now.
    std::optional<glm::mat4> local{};
};
/// Asked for each frame, while no lane runs. With no answer the actor is drawn as any other is.
using LatchCallback = std::function<std::optional<Latch>()>;

/// How an actor's mesh is bent in one frame. It starts empty.
struct Deformation {
    /// By morph target. Those that are lacking are 0.
    std::vector<float> morph_weights{};
    /// From the mesh's space to the world's. With any, the actor's own matrix plays no part.
    std::vector<glm::mat4> joints{};
};
/// Fills in its part for each frame, while no lane runs.
using Deformer = std::function<void(Deformation&)>;

/// For a `DrawCallback`: adds shapes to this frame alone, with one draw call. Colours are linear.
void add_shapes(DrawList& list, Primitive primitive, std::vector<DrawInstance> instances, bool lit);
/// The same for any mesh, such as one that the caller has built.
void add_batch(DrawList& list, MeshChoice mesh, std::vector<DrawInstance> instances);
/// Where a `Primitive::cylinder` must be to join two points.
[[nodiscard]] glm::mat4x3 rod_between(glm::vec3 from, glm::vec3 to, float thickness);

[[nodiscard]] MeshChoice mesh_of(Primitive primitive);
[[nodiscard]] glm::vec3 linear(Color color);

/// The place and the facing of a matrix, without its scale, shear or mirroring.
[[nodiscard]] glm::mat4 rigid(const glm::mat4& world);

/// A behaviour's one share of its lane's part of the visual world, from `start` to `stop`.
class Drawable {
public:
    /// An actor shows one mesh; a second call replaces it.
    void show(const Behaviour& owner, MeshChoice mesh);
    void show(const Behaviour& owner, DrawCallback callback);
    void show(const Behaviour& owner, Color default_color, SignCallback sign);
    void latch(const Behaviour& owner, LatchCallback latching);
    /// Bends the mesh that the same actor shows.
    void deform(const Behaviour& owner, Deformer deformer);
    void withdraw();

    /// For its `DrawCallback` or `Deformer`: where another actor is drawn in this frame.
    [[nodiscard]] glm::mat4 drawn(Actor actor) const;

private:
    enum class Kind : std::uint8_t { mesh, callback, sign, latch, deformer };

    void join_lane(const Behaviour& owner, Kind kind);

    visuals::VisualWorld* world_ = nullptr;
    visuals::VisualLane* lane_ = nullptr;
    Actor actor_;
    Kind kind_ = Kind::mesh;
};

}  // namespace troupe::ext
