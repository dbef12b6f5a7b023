#pragma once

// What surrounds all that is in a draw list. Colours here are linear.

#include <troupe/assets/model_data.hpp>

#include <memory>

namespace troupe {

/// How light that is too bright for the display is brought within it. Unlit things are left alone.
enum class ToneMapping : std::uint8_t {
    none,     ///< It is cut off.
    neutral,  ///< Colours up to 0.8 are kept, and brighter ones ease towards white.
    filmic,   ///< More contrast, as on film.
};

struct DrawSky {
    glm::vec3 zenith{0};
    glm::vec3 horizon{0};
    glm::vec3 ground{0};
    /// Takes the colours' place. It is equirectangular, with -Z in its middle.
    std::shared_ptr<const TextureData> image{};
    /// Multiplies the light that it gives to surfaces.
    float light = 1;
    /// While false it only gives light, and the background is seen.
    bool shown = true;

    bool operator==(const DrawSky&) const = default;
};

struct DrawFog {
    /// With none, the horizon of a sky that is shown, or else the background.
    std::optional<glm::vec3> color{};
    /// Where it begins, and where it hides everything, from the eye.
    float from = 0;
    float to = 100;
};

}  // namespace troupe
