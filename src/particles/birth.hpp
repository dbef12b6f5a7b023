#pragma once

#include <troupe/behaviours/particles.hpp>
#include <troupe/visuals/draw_particles.hpp>

#include <glm/mat4x4.hpp>

namespace troupe::particles {

/// The most particles that one emitter keeps, and that one kind draws.
inline constexpr std::uint32_t most_particles = 1'000'000;

/// The particles that an emitter gave off at once, or during one step. They are made only when they
/// are drawn, so a world that is not drawn pays almost nothing for them.
struct Birth {
    ParticleMotion motion{};
    std::uint32_t count = 0;
    std::uint64_t seed = 0;
    /// The particles are born evenly over the `span` that ends at `time`, in seconds.
    double time = 0;
    float span = 0;
    /// The emitter's matrix at `time`, and how far it has moved during the span.
    glm::mat4 pose{1};
    glm::vec3 travel{0};
    /// The step in which they were given off.
    std::uint64_t step = 0;

    /// None of them is alive after this.
    [[nodiscard]] double last_death() const { return time + motion.seconds; }
};

/// Writes the particles to the ring from that slot on, going round at its end.
void make_particles(const Birth& birth, std::size_t emitter, std::vector<DrawParticle>& ring,
                    std::size_t slot);

}  // namespace troupe::particles
