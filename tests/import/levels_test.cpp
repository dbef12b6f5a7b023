#include "levels/levels.hpp"
#include "workshop.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <cmath>
#include <functional>
#include <set>

using namespace troupe;
using namespace troupe::test;
using import::levels_of;

namespace {

constexpr std::uint32_t cells = 40;

/// A square of 1 m in X and Y. `height` gives each vertex's Z.
MeshData sheet(const std::function<float(glm::vec2)>& height = [](glm::vec2) { return 0.0F; }) {
    MeshData mesh;
    for (std::uint32_t y = 0; y <= cells; ++y) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            const glm::vec2 at = glm::vec2{x, y} / float{cells};
            const auto i = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({.position = {at, height(at)}, .normal = {0, 0, 1}, .uv = at});
            if (x < cells && y < cells) {
                const std::uint32_t above = i + cells + 1;
                mesh.indices.insert(mesh.indices.end(), {i, i + 1, above, above, i + 1, above + 1});
            }
        }
    }
    return mesh;
}

float hills(glm::vec2 at) {
    return 0.05F * std::sin(7 * at.x) * std::cos(5 * at.y);
}

using ValueAt = std::function<float(std::uint32_t)>;

/// The value on the triangle that is over a place, found by trying every triangle.
float value_over(glm::vec2 place, const MeshData& mesh, const std::vector<std::uint32_t>& indices,
                 const ValueAt& value_at) {
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const auto corner = [&](int i) {
            return glm::vec2{mesh.vertices[indices[first + i]].position};
        };
        const glm::vec2 shares =
            glm::inverse(glm::mat2{corner(1) - corner(0), corner(2) - corner(0)}) *
            (place - corner(0));
        if (shares.x > -1e-4F && shares.y > -1e-4F && shares.x + shares.y < 1.0001F) {
            return ((1 - shares.x - shares.y) * value_at(indices[first])) +
                   (shares.x * value_at(indices[first + 1])) +
                   (shares.y * value_at(indices[first + 2]));
        }
    }
    FAIL("the level has a hole");
    return 0;
}

/// The most that a value differs between a level and the full sheet, at places off the grid.
float largest_change(const MeshData& mesh, const MeshLevel& level, const ValueAt& value_at) {
    float largest = 0;
    for (int i = 1; i < 2000; ++i) {
        const glm::vec2 place = glm::fract(glm::dvec2{0.754877666, 0.569840291} * double(i));
        largest = std::max(largest, std::abs(value_over(place, mesh, mesh.indices, value_at) -
                                             value_over(place, mesh, level.indices, value_at)));
    }
    return largest;
}

}  // namespace

TEST_CASE("a level's error covers its true distance from the mesh, and not by far") {
    const MeshData mesh = sheet(hills);
    const std::vector<MeshLevel> levels = levels_of(mesh);
    REQUIRE(levels.size() >= 2);
    CHECK(levels.back().indices.size() < mesh.indices.size() / 8);
    for (const MeshLevel& level : levels) {
        const float rise =
            largest_change(mesh, level, [&](auto i) { return mesh.vertices[i].position.z; });
        // On the steepest slope, the distance is 0.94 of the rise.
        CHECK(level.error >= 0.94F * rise);
        CHECK(level.error < 3 * rise);
    }
}

TEST_CASE("every level keeps a mesh's border, where another mesh may meet it") {
    const MeshData mesh = sheet();
    const std::vector<MeshLevel> levels = levels_of(mesh);
    REQUIRE_FALSE(levels.empty());
    CHECK(levels.back().error < 1e-5F);
    const std::set<std::uint32_t> kept{levels.back().indices.begin(), levels.back().indices.end()};
    for (std::uint32_t i = 0; i <= cells; ++i) {
        CHECK(kept.contains(i));
        CHECK(kept.contains(i * (cells + 1)));
    }
}

TEST_CASE("no triangle of a level crosses a seam of the texture") {
    MeshData mesh = sheet(hills);
    const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        Vertex copy = mesh.vertices[i];
        copy.uv.x += 5;
        mesh.vertices.push_back(copy);
    }
    for (std::size_t i = mesh.indices.size() / 2; i < mesh.indices.size(); ++i) {
        mesh.indices[i] += count;
    }
    const std::vector<MeshLevel> levels = levels_of(mesh);
    REQUIRE_FALSE(levels.empty());
    CHECK(levels.front().error < 0.005F);
    for (const MeshLevel& level : levels) {
        for (std::size_t i = 0; i < level.indices.size(); ++i) {
            REQUIRE((level.indices[i] < count) == (level.indices[i / 3 * 3] < count));
        }
    }
}

TEST_CASE("a flat mesh keeps what only its colours, joints or morphs show") {
    MeshData mesh = sheet();
    const ValueAt band = [&](std::uint32_t i) {
        return std::abs(mesh.vertices[i].position.x - 0.4F) < 0.06F ? 1.0F : 0.0F;
    };
    std::function<void(std::uint32_t)> mark;
    SUBCASE("colours") {
        mark = [&](std::uint32_t i) { mesh.vertices[i].color.r = 1 - band(i); };
    }
    SUBCASE("joints") {
        mark = [&](std::uint32_t i) { mesh.influences.push_back({{band(i), 0, 0, 0}}); };
    }
    SUBCASE("morphs") {
        mesh.morph_targets.emplace_back();
        mark = [&](std::uint32_t i) {
            mesh.morph_targets[0].positions.emplace_back(0, 0, band(i));
        };
    }
    for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
        mark(i);
    }
    const std::vector<MeshLevel> levels = levels_of(mesh);
    REQUIRE_FALSE(levels.empty());
    CHECK(levels.front().error < 1e-3F);
    for (const MeshLevel& level : levels) {
        CHECK((level.error >= 0.5F / cells || largest_change(mesh, level, band) < 0.05F));
    }
}

TEST_CASE("a texture that a level slides counts toward its error") {
    MeshData mesh = sheet();
    for (Vertex& vertex : mesh.vertices) {
        vertex.uv.x += hills(vertex.uv);
    }
    const std::vector<MeshLevel> levels = levels_of(mesh);
    REQUIRE_FALSE(levels.empty());
    for (const MeshLevel& level : levels) {
        // The texture is stretched by at most 1.35, so it slides by at least this many metres.
        CHECK(level.error >=
              largest_change(mesh, level, [&](auto i) { return mesh.vertices[i].uv.x; }) / 1.35F);
    }
}

TEST_CASE_FIXTURE(Workshop, "a flat-shaded model gets levels, and keeps its own triangles") {
    const MeshData plain = sheet(hills);
    std::string text;
    for (std::size_t i = 0; i < plain.indices.size(); ++i) {
        const glm::vec3 at = plain.vertices[plain.indices[i]].position;
        text += fmt::format("v {} {} {}\n{}", at.x, at.y, at.z, i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    const MeshData mesh = load(write("hills.obj", text)).model.meshes.at(0);
    REQUIRE(mesh.levels.size() >= 2);
    CHECK(mesh.levels.front().error < 0.01F);
    CHECK(std::ranges::equal(mesh.indices, plain.indices, [&](auto own, auto other) {
        return glm::distance(mesh.vertices[own].position, plain.vertices[other].position) < 1e-6F;
    }));
    CHECK(load(write("small.obj", triangle_obj)).model.meshes.at(0).levels.empty());
}
