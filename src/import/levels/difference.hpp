/// How different two places on a mesh look, as one length in the mesh's units. That length is at
/// least their distance, under any morph. A change of shading or of texture coordinates counts as
/// up to the size of the triangle that shows it, since it is lost once that is less than a pixel.
#pragma once

#include <troupe/assets/model_data.hpp>

#include <array>

namespace troupe::import {

using Triangle = std::array<std::uint32_t, 3>;

/// A place on a triangle.
struct Spot {
    Triangle corners{};
    /// Barycentric coordinates.
    glm::vec3 shares{1, 0, 0};

    /// Interpolates a value that each vertex has.
    [[nodiscard]] auto blend(const auto& value_at) const {
        return (value_at(corners[0]) * shares[0]) + (value_at(corners[1]) * shares[1]) +
               (value_at(corners[2]) * shares[2]);
    }

    [[nodiscard]] glm::vec3 position(const MeshData& mesh) const {
        return blend([&](std::uint32_t i) { return mesh.vertices[i].position; });
    }
};

/// Calls `visit` with each joint of a vertex, and its weight.
void for_each_joint(const MeshData& mesh, std::size_t vertex, const auto& visit) {
    for (std::size_t set = 0; !mesh.influences.empty() && set <= mesh.more_influences.size();
         ++set) {
        const Influences& four =
            (set == 0 ? mesh.influences : mesh.more_influences[set - 1])[vertex];
        for (int i = 0; i < 4 && four.weights[i] != 0; ++i) {
            visit(four.joints[i], four.weights[i]);
        }
    }
}

/// Sizes are those of `own`'s triangle.
[[nodiscard]] float difference(const MeshData& mesh, const Spot& own, const Spot& other);

}  // namespace troupe::import
