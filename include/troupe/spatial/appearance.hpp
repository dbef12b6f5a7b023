#pragma once

#include <troupe/core/color.hpp>

#include <optional>

namespace troupe {

/// An actor's inherited values. Each comes from the nearest actor that sets it, from the actor
/// itself upward. A value that no actor sets is empty, and the material's own value then applies.
struct Appearance {
    bool visible = true;
    std::optional<Color> color{};
    std::optional<float> opacity{};
    std::optional<float> cutout{};

    friend bool operator==(const Appearance&, const Appearance&) = default;
};

}  // namespace troupe
