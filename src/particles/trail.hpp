#pragma once

#include "birth.hpp"

#include <troupe/ext/drawable.hpp>

#include <deque>

namespace troupe::particles {

/// The births of one emitter whose particles may be alive. The emitter's lane adds to it, and it is
/// drawn while no lane runs, also once the emitter has gone.
class Trail {
public:
    explicit Trail(const Particles& emitter);

    /// Adds what the emitter's rate gives off in the step that was that many steps ago.
    void add_steady(std::int64_t steps_ago);
    void add_burst(std::uint32_t count);
    /// Notes where the emitter is and whether it is visible.
    void follow();
    /// The emitter is about to be destroyed.
    void detach();
    /// Drops the particles that have died by then. Returns false if there can be no more.
    [[nodiscard]] bool lives_on(double time);

    /// Oldest first.
    [[nodiscard]] const std::deque<Birth>& births() const { return births_; }
    /// How many births there have been, including those that have been dropped.
    [[nodiscard]] std::uint64_t births_ever() const { return births_ever_; }
    /// The particles of `births`, or as many as the emitter's rate will soon give if that is more.
    [[nodiscard]] std::size_t expected_count() const;

    /// Brings `look` up to date, and returns whether it has changed.
    bool update_look();
    [[nodiscard]] const ParticleLook& look() const { return look_; }
    /// Call it from the draw callback of `frame`.
    [[nodiscard]] DrawEmitter drawn(const ext::Drawable& frame) const;

private:
    void add(Birth birth, std::uint64_t salt);
    void drop_oldest();

    /// Null once the emitter has gone.
    const Particles* emitter_;
    std::deque<Birth> births_;
    std::uint64_t births_ever_ = 0;
    std::size_t count_ = 0;
    std::uint64_t bursts_ = 0;
    bool has_been_local_ = false;
    /// As of the last step, on which a frame has no effect.
    glm::mat4 pose_{1};
    glm::vec3 travel_{0};
    float last_stride_ = 0;
    bool visible_ = true;
    /// What `look_` was made from.
    std::optional<ParticleStyle> style_;
    ParticleLook look_;
    bool look_has_changed_ = false;
};

}  // namespace troupe::particles
