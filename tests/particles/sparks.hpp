#pragma once

#include "support/play.hpp"

#include <troupe/behaviours/particles.hpp>
#include <troupe/net/net.hpp>
#include <troupe/particles/particles.hpp>
#include <troupe/script/script.hpp>
#include <troupe/visuals/visuals.hpp>

namespace troupe::test {

using particles::Emit;

inline Registry with_particles() {
    Registry registry = stock_registry();
    add_net(registry);
    add_particles(registry);
    add_scripts(registry);
    return registry;
}

inline std::vector<DrawParticle> particles_in(World& world, float blend = 1) {
    std::vector<DrawParticle> all;
    for (const DrawParticles& kind : world.subsystem<Visuals>().draw_list(blend).particles) {
        all.insert(all.end(), kind.particles->begin(), kind.particles->end());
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

    std::vector<DrawParticle> drawn(float blend = 1) { return particles_in(world, blend); }
};

}  // namespace troupe::test
