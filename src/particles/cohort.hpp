#pragma once

// Particles are never stepped. Under gravity and drag, where a particle is follows from how it was
// born and from the time since. The particles of one step share that time, so a frame costs a few
// multiplications for each, and a world that is not drawn never makes them at all.

#include <troupe/behaviours/particles.hpp>
#include <troupe/visuals/draw_particles.hpp>

#include <glm/mat4x4.hpp>

namespace troupe::particles {

/// The particles that one emitter gave off at once, or during one step.
class Cohort {
public:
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
    };

    explicit Cohort(const Birth& birth) : birth_{birth} {}

    [[nodiscard]] std::uint32_t count() const { return birth_.count; }
    [[nodiscard]] bool has_died_by(double time) const {
        return !(time < birth_.time + birth_.motion.seconds);
    }

    /// Writes the particles that are alive at that time, and returns their end. `out` must have
    /// room for `count`. `emitter` is the emitter's present pose, with no scale.
    DrawParticle* draw(double time, const glm::mat4& emitter, DrawParticle* out);

private:
    /// A particle at `Birth::time`.
    struct Seedling {
        glm::vec4 position_and_age;
        glm::vec4 velocity_and_random;
        float ageing;
    };

    void make_seedlings();

    Birth birth_;
    std::vector<Seedling> seedlings_;
};

}  // namespace troupe::particles
