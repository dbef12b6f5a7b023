#include "visuals/framing_camera.hpp"
#include "visuals/primitives.hpp"

#include <troupe/visuals/primitive.hpp>

#include <doctest/doctest.h>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::visuals {
namespace {

DrawList one(Primitive mesh, const glm::mat4& world) {
    return {.batches = {{.model = primitives(),
                         .part = static_cast<std::uint32_t>(mesh),
                         .instances = {{.world = glm::mat4x3{world}}}}}};
}

TEST_CASE("each primitive is exactly one metre across") {
    const std::vector<float> heights{1, 1, 1, 2, 0};
    REQUIRE(primitives()->meshes.size() == heights.size());
    for (std::size_t part = 0; part < heights.size(); ++part) {
        const Bounds bounds = bounds_of(primitives()->meshes[part]);
        CHECK(bounds.max == glm::vec3{0.5F, heights[part] / 2, 0.5F});
        CHECK(bounds.min == -bounds.max);
    }
}

TEST_CASE("every triangle of a primitive has an area, and faces the way of its normals") {
    for (const MeshData& mesh : primitives()->meshes) {
        float worst = 1;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](int n) { return mesh.vertices.at(mesh.indices[first + n]); };
            const glm::vec3 facing = glm::cross(corner(1).position - corner(0).position,
                                                corner(2).position - corner(0).position);
            REQUIRE(glm::length(facing) > 0);
            worst = std::min(worst, glm::dot(glm::normalize(facing), corner(0).normal));
        }
        CHECK(worst > 0.98F);
    }
}

TEST_CASE("bounds are those of the vertices, not of a turned box around them") {
    const glm::mat4 turned = glm::rotate(glm::mat4{1}, glm::radians(45.0F), {0, 1, 0});
    CHECK(bounds_of(one(Primitive::sphere, turned)).max.x == doctest::Approx{0.5});
    CHECK(bounds_of(one(Primitive::box, turned)).max.x == doctest::Approx{0.707107});
}

TEST_CASE("bounds follow every joint of a vertex") {
    auto model = std::make_shared<ModelData>(*primitives());
    MeshData& box = model->meshes[0];
    box.influences.assign(box.vertices.size(), {{0, 0, 0, 0}, glm::vec4{0.125F}});
    box.more_influences = {
        std::vector<Influences>(box.vertices.size(), {{1, 0, 0, 0}, {0.5F, 0, 0, 0}})};
    DrawList list = one(Primitive::box, glm::mat4{1});
    list.batches[0].model = model;
    list.batches[0].joints = {glm::mat4x3{1}, glm::translate(glm::mat4{1}, {4, 0, 0})};
    CHECK(bounds_of(list).max == glm::vec3{2.5F, 0.5F, 0.5F});
}

TEST_CASE(
    "the framing camera fills the picture with everything, at any size, shape of picture and "
    "angle") {
    for (const float size : {0.001F, 1.0F, 5000.0F}) {
        for (const float aspect : {0.3F, 1.0F, 2.5F}) {
            const glm::mat4 world =
                glm::translate(glm::scale(glm::mat4{1}, glm::vec3{size}), {9, 2, 0});
            FramingCamera framing;
            framing.orbit({aspect * 200, aspect * 30});
            const DrawCamera camera = framing.look_at(one(Primitive::box, world), aspect);
            const glm::mat4 to_clip = camera.projection(aspect) * glm::inverse(camera.pose) * world;
            Bounds seen;
            for (const Vertex& vertex : primitives()->meshes[0].vertices) {
                const glm::vec4 clip = to_clip * glm::vec4{vertex.position, 1};
                seen.add(glm::abs(clip / clip.w));
            }
            CHECK(std::max({seen.max.x, seen.max.y, seen.max.z}) < 1);
            CHECK(std::max(seen.max.x, seen.max.y) > 0.89F);
        }
    }
}

TEST_CASE("the framing camera waits for something to frame, and then stays put") {
    FramingCamera framing;
    const DrawCamera empty = framing.look_at({}, 1);
    const DrawCamera first =
        framing.look_at(one(Primitive::box, glm::translate(glm::mat4{1}, {50, 0, 0})), 1);
    CHECK(first.pose[3].x - empty.pose[3].x > 45);
    CHECK(framing.look_at(one(Primitive::box, glm::mat4{1}), 1).pose == first.pose);
}

}  // namespace
}  // namespace troupe::visuals
