#pragma once

#include <troupe/core/color.hpp>

#include <optional>

namespace troupe {

/// An actor's inherited values: of each, the nearest from the actor itself upward. One that no
/// actor gives is empty, and the material's own then applies.
struct Appearance {
    bool visible = true;
    std::optional<Color> color{};
    std::optional<float> opacity{};
    std::optional<float> cutout{};

    friend bool operator==(const Appearance&, const Appearance&) = default;
};

}  // namespace troupe
