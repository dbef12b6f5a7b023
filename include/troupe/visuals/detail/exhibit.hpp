#pragma once

#include <troupe/core/behaviour.hpp>
#include <troupe/core/color.hpp>
#include <troupe/visuals/draw_list.hpp>
#include <troupe/visuals/primitive.hpp>

#include <functional>

namespace troupe::detail {

struct VisualLane;

struct MeshChoice {
    std::shared_ptr<const ModelData> model{};
    std::uint32_t part = 0;
    bool lit = true;
};

/// Adds to each frame's list, given where its actor is drawn. It runs while no lane does.
using Fixture = std::function<void(const glm::mat4& world, DrawList& list)>;
/// The same for a label or a gauge. It runs only while its actor is visible, and is also given the
/// inherited colour, linear, and opacity.
using SignFixture = std::function<void(const glm::mat4& world, glm::vec4 color, DrawList& list)>;

[[nodiscard]] MeshChoice mesh_of(Primitive primitive);
[[nodiscard]] glm::vec3 linear(Color color);

/// The place and the facing of a matrix, without its scale, shear or mirroring.
[[nodiscard]] glm::mat4 rigid(const glm::mat4& world);

/// A behaviour's one share of its lane's part of the visual world, from `start` to `stop`.
class Exhibit {
public:
    /// An actor shows one mesh; a second call replaces it.
    void show(const Behaviour& owner, MeshChoice mesh);
    void show(const Behaviour& owner, Fixture fixture);
    void show(const Behaviour& owner, Color default_color, SignFixture sign);
    void withdraw();

private:
    void join_lane(const Behaviour& owner);

    VisualLane* lane_ = nullptr;
    Actor actor_;
    bool is_mesh_ = false;
    bool is_sign_ = false;
};

}  // namespace troupe::detail
