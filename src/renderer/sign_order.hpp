#pragma once

#include "eyes.hpp"

#include <troupe/visuals/draw_list.hpp>

#include <variant>

namespace troupe::renderer {

enum class SignLayer : std::uint8_t {
    solid,    ///< Opaque gauges in the world.
    blended,  ///< The world's other signs, farthest first.
    screen,   ///< Gauges, then labels, then panels, and then what is `topmost`.
};

struct PlacedSign {
    /// From a sign's X, Y and 1 to clip space, with Y down.
    using Plane = glm::mat3x4;

    std::variant<const DrawGauge*, const DrawLabel*, const DrawPanel*> source;
    SignLayer layer = SignLayer::solid;
    float nearness = 0;
    /// For each eye.
    std::array<Plane, 2> planes{};

    /// False if that part of the sign is beyond one side of each eye's view, or is NaN.
    [[nodiscard]] bool may_be_seen(const DrawRect& part) const;
};

/// The list's signs, in the order in which they are drawn.
[[nodiscard]] std::vector<PlacedSign> place_signs(const DrawList& list, const Eyes& eyes);

}  // namespace troupe::renderer
