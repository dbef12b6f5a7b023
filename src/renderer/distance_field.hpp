#pragma once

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

/// How far each texel's centre is from an outline: 0 at `spread` outside it, 255 as far inside.
struct DistanceField {
    static constexpr int spread = 8;

    glm::ivec2 origin{0};  ///< The low corner of the first texel.
    glm::ivec2 size{0};
    std::vector<std::uint8_t> texels{};
};

/// Contours that overlap are joined. The field reaches `spread` beyond them, or is empty if they
/// are. stb_truetype's own fields leave out cubic curves, and show seams at overlaps.
[[nodiscard]] DistanceField distance_field(std::span<const Edge> outline);

}  // namespace troupe::renderer
