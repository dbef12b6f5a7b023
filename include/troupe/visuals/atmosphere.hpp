#pragma once

// The tone mapping, sky, fog and effects of a draw list. Colours here are linear.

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
    /// A grey room with soft lamps replaces the three colours, unless there is an image.
    bool studio = false;

    bool operator==(const DrawSky&) const = default;
};

struct DrawFog {
    /// If empty, the horizon colour of a visible sky is used, or else the background.
    std::optional<glm::vec3> color{};
    /// The distances from the eye at which the fog begins, and at which it hides everything.
    float from = 0;
    float to = 100;
};

/// The effects that cost time, and so are off unless a scene asks for them.
struct DrawEffects {
    /// How many point and spot lights may cast shadows at once, up to `most_lamp_shadows`.
    std::uint32_t lamp_shadows = 0;
    /// How strongly nearby surfaces keep ambient light out of corners, and from how many metres.
    float ambient_occlusion = 0;
    float ambient_occlusion_radius = 0.5F;
    /// How much of the light above the threshold spreads over its surroundings. White is 1.
    float bloom = 0;
    float bloom_threshold = 1;

    static constexpr std::uint32_t most_lamp_shadows = 16;
};

}  // namespace troupe
