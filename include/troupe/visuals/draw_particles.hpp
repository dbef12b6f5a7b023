#pragma once

// Particles in a draw list. Each is an unlit square that faces the eye. Where a particle is follows
// from how it was born and from the time since, so a renderer uploads it once and moves it on the
// GPU. `living_particles` does the same sums, for a renderer that would rather not.

#include <troupe/assets/model_data.hpp>
#include <troupe/core/compiler.hpp>

#include <glm/mat4x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace troupe {

/// A particle at its birth, as four rows of four floats.
struct DrawParticle {
    glm::vec3 position{0};
    float random = 0;  ///< From -1 to 1.
    glm::vec3 velocity{0};
    float ageing = 1;  ///< One over the length of its life.
    glm::vec3 gravity{0};
    float drag = 0;
    /// The world's time is the sum of a whole number and a fraction, which keeps it precise.
    glm::vec2 born{0};
    float emitter = 0;  ///< An index into `DrawParticles::emitters`.
    float local = 0;    ///< If 1, the position and the velocity are in the emitter's space.
};

struct DrawEmitter {
    glm::mat4x3 pose{1};
    bool visible = true;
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
    std::vector<DrawEmitter> emitters{};
    /// Never null. Particles are numbered as they are born, and number n is at n modulo the size.
    std::shared_ptr<const std::vector<DrawParticle>> ring{};
    /// The numbers to draw, which include some dead and hidden particles. While the ring is the
    /// same object these only rise, and the particles between them never change.
    std::uint64_t first = 0;
    std::uint64_t end = 0;
};

/// A particle at one time, in the world's space.
struct ParticleState {
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float age = 0;  ///< From 0 to 1 over its life.
    float random = 0;

    bool operator==(const ParticleState&) const = default;
};

/// `seconds` is the world's time, as in `DrawList::seconds`.
[[nodiscard]] TROUPE_API ParticleState state_of(const DrawParticles& kind, std::uint64_t number,
                                                double seconds);
/// Leaves out those that are hidden, dead or not yet born.
[[nodiscard]] TROUPE_API std::vector<ParticleState> living_particles(const DrawParticles& kind,
                                                                     double seconds);

}  // namespace troupe
