#pragma once

// The tone mapping, sky and fog of a draw list. Colours here are linear.

#include <troupe/assets/model_data.hpp>

#include <memory>

namespace troupe {

/// How light that is too bright is mapped into the display's range. Unlit things are not affected.
enum class ToneMapping : std::uint8_t {
    none,     ///< Bright light is clipped.
    neutral,  ///< Colours up to 0.8 are kept, and brighter ones ease towards white.
    filmic,   ///< More contrast, as on film.
};

struct DrawSky {
    glm::vec3 zenith{0};
    glm::vec3 horizon{0};
    glm::vec3 ground{0};
    /// Replaces the three colours. The image is equirectangular, with -Z in its middle.
    std::shared_ptr<const TextureData> image{};
    /// Multiplies the light that the sky gives to surfaces.
    float light = 1;
    /// While this is false, the sky only gives light, and the background is visible.
    bool shown = true;

    bool operator==(const DrawSky&) const = default;
};

struct DrawFog {
    /// If empty, the horizon colour of a visible sky is used, or else the background.
    std::optional<glm::vec3> color{};
    /// The distances from the eye at which the fog begins, and at which it hides everything.
    float from = 0;
    float to = 100;
};

}  // namespace troupe
