#pragma once

#include "cohort.hpp"

#include <troupe/ext/drawable.hpp>

#include <deque>

namespace troupe::particles {

/// The most particles that one burst gives off, and that a frame draws.
inline constexpr std::uint32_t most_particles = 1'000'000;

/// The living particles of one emitter. The emitter's lane adds to it, and `Emitters` draws it
/// while no lane runs, also once the emitter has gone.
class Trail {
public:
    explicit Trail(const Particles& emitter);

    /// Adds what the emitter's rate gives off in the step that was that many steps ago.
    void add_steady(std::int64_t steps_ago);
    void add_burst(std::uint32_t count);
    /// Notes where the emitter is and whether it is visible, and drops the cohorts that have died.
    void follow();
    /// The emitter is about to be destroyed.
    void detach();

    [[nodiscard]] bool is_over(double time) const;
    /// How many particles there may be to draw. It prepares `look` and `draw` for this frame.
    [[nodiscard]] std::size_t begin_frame(double time, const ext::Drawable& frame);
    [[nodiscard]] const ParticleLook& look() const { return look_; }
    /// Writes the newest particles that fit before `end`, and returns their end.
    DrawParticle* draw(double time, DrawParticle* out, const DrawParticle* end);

private:
    void add(Cohort::Birth birth, std::uint64_t salt);
    void take_style();

    /// Null once the emitter has gone.
    const Particles* emitter_;
    std::deque<Cohort> cohorts_;
    std::uint64_t bursts_ = 0;
    /// As of the last step, on which a frame has no effect.
    glm::mat4 pose_{1};
    glm::vec3 travel_{0};
    bool visible_ = true;
    glm::mat4 drawn_pose_{1};
    /// What `look_` was made from.
    std::optional<ParticleStyle> style_;
    ParticleLook look_;
};

}  // namespace troupe::particles
