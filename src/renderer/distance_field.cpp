#include "distance_field.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::renderer {
namespace {

constexpr float spread = DistanceField::spread;

bool encloses(std::span<const Edge> outline, glm::vec2 point) {
    int winding = 0;
    for (const auto& [from, to] : outline) {
        if ((from.y <= point.y) != (to.y <= point.y) &&
            glm::mix(from.x, to.x, (point.y - from.y) / (to.y - from.y)) > point.x) {
            winding += to.y > from.y ? 1 : -1;
        }
    }
    return winding != 0;
}

/// Splits the outline into pieces of at most a texel, and drops the pieces inside another contour.
std::vector<Edge> rim_of(std::span<const Edge> outline) {
    std::vector<Edge> rim;
    for (const auto& [from, to] : outline) {
        const float length = glm::distance(from, to);
        if (length < 1e-4F) {
            continue;
        }
        const int pieces = static_cast<int>(std::ceil(length));
        const glm::vec2 step = (to - from) / static_cast<float>(pieces);
        const glm::vec2 aside = glm::vec2{from.y - to.y, to.x - from.x} * (0.01F / length);
        for (int piece = 0; piece < pieces; ++piece) {
            const glm::vec2 start = from + step * static_cast<float>(piece);
            const glm::vec2 middle = start + step / 2.0F;
            if (!encloses(outline, middle + aside) || !encloses(outline, middle - aside)) {
                rim.push_back({start, start + step});
            }
        }
    }
    return rim;
}

float distance_to(const Edge& edge, glm::vec2 point) {
    const glm::vec2 along = edge.to - edge.from;
    const float share = glm::dot(point - edge.from, along) / glm::dot(along, along);
    return glm::distance(point, edge.from + along * std::clamp(share, 0.0F, 1.0F));
}

std::vector<float> distances_to(std::span<const Edge> rim, const DistanceField& field) {
    std::vector<float> nearest(static_cast<std::size_t>(field.size.x) * field.size.y, spread);
    for (const Edge& edge : rim) {
        const glm::ivec2 at = glm::ivec2{glm::floor(edge.from)} - field.origin;
        const glm::ivec2 first = glm::max(at - (DistanceField::spread + 1), 0);
        const glm::ivec2 last = glm::min(at + (DistanceField::spread + 1), field.size - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 centre = glm::vec2{field.origin + glm::ivec2{x, y}} + 0.5F;
                float& known = nearest[y * field.size.x + x];
                known = std::min(known, distance_to(edge, centre));
            }
        }
    }
    return nearest;
}

}  // namespace

DistanceField distance_field(std::span<const Edge> outline) {
    if (outline.empty()) {
        return {};
    }
    glm::vec2 low = outline.front().from;
    glm::vec2 high = low;
    for (const Edge& edge : outline) {
        low = glm::min(low, edge.from);
        high = glm::max(high, edge.from);
    }
    DistanceField field{.origin = glm::floor(low - spread)};
    field.size = glm::ivec2{glm::ceil(high + spread)} - field.origin;

    const std::vector<float> nearest = distances_to(rim_of(outline), field);
    for (int y = 0; y < field.size.y; ++y) {
        for (int x = 0; x < field.size.x; ++x) {
            const glm::vec2 centre = glm::vec2{field.origin + glm::ivec2{x, y}} + 0.5F;
            const float share = nearest[field.texels.size()] / spread;
            const float inward = encloses(outline, centre) ? share : -share;
            field.texels.push_back(static_cast<std::uint8_t>(std::lround((inward + 1) * 127.5F)));
        }
    }
    return field;
}

}  // namespace troupe::renderer
