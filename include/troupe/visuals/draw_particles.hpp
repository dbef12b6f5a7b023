#pragma once

// Particles in a draw list. Each is an unlit square that faces the eye.

#include <troupe/assets/model_data.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace troupe {

/// In the world's space.
struct DrawParticle {
    glm::vec3 position{0};
    float age = 0;  ///< From 0 to 1 over the particle's life.
    glm::vec3 velocity{0};
    float random = 0;  ///< From -1 to 1, and the same throughout its life.

    bool operator==(const DrawParticle&) const = default;
};

/// What the particles of one kind share. Each list is spread evenly over a particle's life.
struct ParticleLook {
    /// A list must have at least one item, and any beyond this number are ignored.
    static constexpr std::size_t most_keys = 16;

    std::vector<glm::vec3> colors{glm::vec3{1}};  ///< Linear.
    std::vector<float> opacities{1};
    std::vector<float> sizes{1};  ///< Widths, in metres.
    /// The width is multiplied by 1 + `variation` * `random`.
    float variation = 0;
    /// If null, a particle is a round dot with a soft rim.
    std::shared_ptr<const TextureData> texture{};
    /// The columns and rows of a flip-book, which is played once over a life, row by row.
    glm::ivec2 frames{1};
    bool additive = false;
    /// A particle fades out as it comes within this many widths of a surface behind it.
    float softness = 0;
    /// A particle is longer by the distance that it moves in this many seconds.
    float stretch = 0;
    /// If not 0, a particle starts at any angle, and turns by up to this many degrees in its life.
    float spin_degrees = 0;

    bool operator==(const ParticleLook&) const = default;
};

/// Particles that can be drawn with one call.
struct DrawParticles {
    ParticleLook look{};
    std::shared_ptr<const std::vector<DrawParticle>> particles{};  ///< Never null or empty.
};

}  // namespace troupe
