#pragma once

#include <troupe/core/compiler.hpp>

#include <glm/vec2.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace troupe::renderer {

/// A piece of a closed outline, in texels.
struct Edge {
    glm::vec2 from{0};
    glm::vec2 to{0};
};

/// The signed distance from each texel's centre to an outline: 0 at `spread` outside, and 255 at
/// `spread` inside.
struct DistanceField {
    static constexpr int spread = 8;

    glm::ivec2 origin{0};  ///< The low corner of the first texel.
    glm::ivec2 size{0};
    std::vector<std::uint8_t> texels{};
};

/// Overlapping contours are merged. The field extends `spread` beyond the outline, and is empty if
/// the outline is. stb_truetype's own fields leave out cubic curves, and show seams at overlaps.
[[nodiscard]] TROUPE_API DistanceField distance_field(std::span<const Edge> outline);

}  // namespace troupe::renderer
