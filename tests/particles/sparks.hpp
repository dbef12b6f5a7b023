#pragma once

#include "support/play.hpp"

#include <troupe/behaviours/particles.hpp>
#include <troupe/net/net.hpp>
#include <troupe/particles/particles.hpp>
#include <troupe/script/script.hpp>
#include <troupe/visuals/visuals.hpp>

#include <algorithm>

namespace troupe::test {

using particles::Emit;

inline Registry with_particles() {
    Registry registry = stock_registry();
    add_net(registry);
    add_particles(registry);
    add_scripts(registry);
    return registry;
}

inline std::vector<ParticleState> particles_in(World& world, float blend = 1) {
    std::vector<ParticleState> all;
    const DrawList& list = world.subsystem<Visuals>().draw_list(blend);
    for (const DrawParticles& kind : list.particles) {
        std::ranges::copy(living_particles(kind, list.seconds), std::back_inserter(all));
    }
    return all;
}

/// A scene whose emitter, "/top/p", has these fields.
inline std::string scene_of_emitter(const std::string& fields) {
    return R"({"actors": [{"name": "top", "position": [0, 0, 0], "children": [
        {"name": "p", "behaviours": [{"type": "Particles", )" +
           fields + "}]}]}]}";
}

struct Sparks : Play {
    explicit Sparks(const std::string& fields) : Play{scene_of_emitter(fields), with_particles()} {}

    std::vector<ParticleState> drawn(float blend = 1) { return particles_in(world, blend); }
};

}  // namespace troupe::test
