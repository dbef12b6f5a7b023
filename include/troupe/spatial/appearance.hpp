#pragma once

#include <troupe/core/describe.hpp>

#include <optional>

namespace troupe {

/// An actor's inherited values. Each comes from the nearest actor that sets it, from the actor
/// itself upward. A value that no actor sets is empty, and the material's own value then applies.
struct TROUPE_API Appearance {
    bool visible = true;
    std::optional<Color> color{};
    std::optional<float> opacity{};
    std::optional<float> cutout{};

    friend bool operator==(const Appearance&, const Appearance&) = default;

    static void describe(StructType<Appearance>& type);
};

}  // namespace troupe
