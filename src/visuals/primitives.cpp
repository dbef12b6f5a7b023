#include "primitives.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>
#include <span>

namespace troupe::visuals {
namespace {

constexpr float radius = 0.5F;
constexpr std::uint32_t sphere_segments = 32;
/// A cylinder's segments cost little, and it often serves as a wide disc.
constexpr std::uint32_t cylinder_segments = 96;

/// A point on the unit circle, exact on the axes so that bounds are exact and seams close.
glm::vec2 on_circle(std::uint32_t segment, std::uint32_t segments) {
    const std::uint32_t quarter_segments = segments / 4;
    const double angle = 2 * std::numbers::pi * (segment % quarter_segments) / segments;
    glm::vec2 point{std::cos(angle), std::sin(angle)};
    for (std::uint32_t turn = 0; turn < segment / quarter_segments; ++turn) {
        point = {-point.y, point.x};
    }
    return point;
}

void add_square(MeshData& mesh, glm::vec3 normal, glm::vec3 up, float offset) {
    const glm::vec3 right = glm::cross(up, normal);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::vec2 uv : {glm::vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
        mesh.vertices.push_back(
            {.position = normal * offset + right * (uv.x - radius) + up * (radius - uv.y),
             .normal = normal,
             .uv = uv});
    }
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
        mesh.indices.push_back(first + corner);
    }
}

/// A point of an outline: x is the distance from the Y axis.
struct Ring {
    glm::vec2 position;
    glm::vec2 normal;
};

/// Turns an outline, given from top to bottom, about the Y axis.
MeshData lathe(std::span<const Ring> rings, std::uint32_t segments) {
    MeshData mesh;
    const float top = rings.front().position.y;
    for (const Ring& ring : rings) {
        for (std::uint32_t segment = 0; segment <= segments; ++segment) {
            const glm::vec2 way = on_circle(segment, segments);
            const auto turned = [way](glm::vec2 v) {
                return glm::vec3{v.x * way.y, v.y, v.x * way.x};
            };
            mesh.vertices.push_back(
                {.position = turned(ring.position),
                 .normal = turned(ring.normal),
                 .uv = {static_cast<float>(segment) / static_cast<float>(segments),
                        (top - ring.position.y) / (2 * top)}});
        }
    }
    for (std::uint32_t ring = 0; ring + 1 < rings.size(); ++ring) {
        if (rings[ring].position == rings[ring + 1].position) {
            continue;  // A sharp edge.
        }
        for (std::uint32_t segment = 0; segment < segments; ++segment) {
            const std::uint32_t upper = ring * (segments + 1) + segment;
            const std::uint32_t lower = upper + segments + 1;
            if (rings[ring].position.x != 0) {
                mesh.indices.insert(mesh.indices.end(), {upper, lower, upper + 1});
            }
            if (rings[ring + 1].position.x != 0) {
                mesh.indices.insert(mesh.indices.end(), {upper + 1, lower, lower + 1});
            }
        }
    }
    return mesh;
}

MeshData box() {
    MeshData mesh;
    for (const float side : {1.0F, -1.0F}) {
        add_square(mesh, {side, 0, 0}, {0, 1, 0}, radius);
        add_square(mesh, {0, side, 0}, {0, 0, -side}, radius);
        add_square(mesh, {0, 0, side}, {0, 1, 0}, radius);
    }
    return mesh;
}

/// Two half spheres whose centres are `length` apart.
MeshData capsule(float length) {
    constexpr std::uint32_t quarter_segments = sphere_segments / 4;
    std::vector<Ring> rings;
    for (const std::uint32_t half : {0, 1}) {
        const glm::vec2 centre{0, half == 0 ? length / 2 : -length / 2};
        for (std::uint32_t step = 0; step <= quarter_segments; ++step) {
            const glm::vec2 way = on_circle(half * quarter_segments + step, sphere_segments);
            const glm::vec2 normal{way.y, way.x};
            rings.push_back({.position = centre + normal * radius, .normal = normal});
        }
    }
    MeshData mesh = lathe(rings, sphere_segments);
    // Tangents that are derived for each triangle would make a brushed highlight jagged.
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const glm::vec2 way = on_circle(vertex % (sphere_segments + 1), sphere_segments);
        mesh.tangents.emplace_back(way.x, 0, -way.y, 1);
    }
    return mesh;
}

MeshData cylinder() {
    const std::vector<Ring> rings{{{0, radius}, {0, 1}},        {{radius, radius}, {0, 1}},
                                  {{radius, radius}, {1, 0}},   {{radius, -radius}, {1, 0}},
                                  {{radius, -radius}, {0, -1}}, {{0, -radius}, {0, -1}}};
    return lathe(rings, cylinder_segments);
}

MeshData plane() {
    MeshData mesh;
    add_square(mesh, {0, 1, 0}, {0, 0, -1}, 0);
    mesh.material = 1;
    return mesh;
}

}  // namespace

const std::shared_ptr<const ModelData>& primitives() {
    static const std::shared_ptr<const ModelData> model = [] {
        auto made = std::make_shared<ModelData>();
        made->meshes = {box(), capsule(0), cylinder(), capsule(1), plane()};
        made->materials.resize(2);
        made->materials[1].double_sided = true;
        return made;
    }();
    return model;
}

}  // namespace troupe::visuals
