#include <troupe/visuals/draw_particles.hpp>

#include <cmath>

namespace troupe {

// The renderer's particle.vert.glsl does the same.
ParticleState state_of(const DrawParticles& kind, std::uint64_t number, double seconds) {
    const DrawParticle& birth = (*kind.ring)[number % kind.ring->size()];
    const double since = seconds - birth.born.x - birth.born.y;
    const bool is_free = std::abs(birth.drag * since) < 1e-6;
    const double coast = is_free ? since : -std::expm1(-birth.drag * since) / birth.drag;
    const auto coasting = static_cast<float>(coast);
    const auto falling =
        static_cast<float>(is_free ? since * since / 2 : (since - coast) / birth.drag);
    const glm::mat4x3 pose = birth.local == 0
                                 ? glm::mat4x3{1}
                                 : kind.emitters.at(static_cast<std::size_t>(birth.emitter)).pose;
    const glm::vec3 velocity = pose * glm::vec4{birth.velocity, 0};
    return {
        (pose * glm::vec4{birth.position, 1}) + (velocity * coasting) + (birth.gravity * falling),
        (velocity * (1 - (birth.drag * coasting))) + (birth.gravity * coasting),
        static_cast<float>(since) * birth.ageing, birth.random};
}

std::vector<ParticleState> living_particles(const DrawParticles& kind, double seconds) {
    // The time of birth is rounded, and a burst must show in the very frame of its birth.
    constexpr float earliest_age = -1e-4F;
    std::vector<ParticleState> living;
    for (std::uint64_t number = kind.first; number < kind.end; ++number) {
        const auto emitter =
            static_cast<std::size_t>((*kind.ring)[number % kind.ring->size()].emitter);
        if (const ParticleState state = state_of(kind, number, seconds);
            state.age >= earliest_age && state.age < 1 && kind.emitters.at(emitter).visible) {
            living.push_back(state);
        }
    }
    return living;
}

}  // namespace troupe
