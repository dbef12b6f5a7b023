#include "levels/difference.hpp"

#include <boost/container/small_vector.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::import {
namespace {

/// A colour that is wrong by a quarter of its range is wholly wrong, as is a normal by a radian.
constexpr float color_weight = 4;
/// Less than a pixel of a texture. It keeps rounding from counting on a triangle of one colour.
constexpr float least_uv_span = 1e-4F;

float longest_edge(const Triangle& corners, const auto& value_at) {
    const auto a = value_at(corners[0]);
    const auto b = value_at(corners[1]);
    const auto c = value_at(corners[2]);
    return std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
}

/// How far a texture slides, as a share of the triangle's length.
float slide(const Spot& own, const Spot& other, const auto& uv_at) {
    return glm::distance(own.blend(uv_at), other.blend(uv_at)) /
           (longest_edge(own.corners, uv_at) + least_uv_span);
}

/// The share of the weight that is on other joints. A bend of a radian moves a place by about that
/// share of its triangle's length.
float moved_weight(const MeshData& mesh, const Spot& own, const Spot& other) {
    using Sum = std::pair<std::uint16_t, float>;
    boost::container::small_vector<Sum, 16> sums;
    for (const auto& [spot, sign] : {std::pair{&own, 0.5F}, {&other, -0.5F}}) {
        for (int corner = 0; corner < 3; ++corner) {
            const float share = sign * spot->shares[corner];
            for_each_joint(mesh, spot->corners.at(corner), [&](std::uint16_t joint, float weight) {
                const auto found = std::ranges::find(sums, joint, &Sum::first);
                (found != sums.end() ? *found : sums.emplace_back(joint, 0)).second +=
                    share * weight;
            });
        }
    }
    float moved = 0;
    for (const auto& [joint, sum] : sums) {
        moved += std::abs(sum);
    }
    return moved;
}

/// From 0 for the same shading to 1 or more for a wholly different one.
float shading_change(const MeshData& mesh, const Spot& own, const Spot& other) {
    const auto normal = [&](const Spot& spot) {
        const glm::vec3 sum = spot.blend([&](std::uint32_t i) { return mesh.vertices[i].normal; });
        return sum / std::max(glm::length(sum), 1e-6F);
    };
    // The square root is close to how the eye ranks linear colours.
    const auto color = [&](const Spot& spot) {
        return glm::sqrt(
            glm::abs(spot.blend([&](std::uint32_t i) { return mesh.vertices[i].color; })));
    };
    return std::max(glm::distance(normal(own), normal(other)),
                    color_weight * glm::distance(color(own), color(other)));
}

}  // namespace

float difference(const MeshData& mesh, const Spot& own, const Spot& other) {
    float apart = glm::distance(own.position(mesh), other.position(mesh));
    for (const MorphTarget& target : mesh.morph_targets) {
        const auto offset = [&](std::uint32_t i) { return target.positions[i]; };
        apart += glm::distance(own.blend(offset), other.blend(offset));
    }
    float shifted = slide(own, other, [&](std::uint32_t i) { return mesh.vertices[i].uv; });
    if (!mesh.second_uvs.empty()) {
        shifted = std::max(shifted,
                           slide(own, other, [&](std::uint32_t i) { return mesh.second_uvs[i]; }));
    }
    const auto place = [&](std::uint32_t i) { return mesh.vertices[i].position; };
    const auto [a, b, c] = own.corners;
    const float length = longest_edge(own.corners, place);
    const float width =
        length > 0 ? glm::length(glm::cross(place(b) - place(a), place(c) - place(a))) / length : 0;
    // Squared, since the eye forgives a slight change over a wide area.
    const float shading = std::min(shading_change(mesh, own, other), 1.0F);
    return std::max({apart, std::min(length * shifted, std::sqrt(length * width)),
                     width * shading * shading,
                     mesh.influences.empty() ? 0 : length * moved_weight(mesh, own, other)});
}

}  // namespace troupe::import
