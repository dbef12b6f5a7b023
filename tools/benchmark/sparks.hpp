#pragma once

#include "result.hpp"
#include "workload.hpp"

#include <troupe/core/world.hpp>
#include <troupe/visuals/draw_list.hpp>

namespace troupe::benchmark {

/// A hundred fountains of two kinds, additive and blended, with that many living particles in all.
class Fountains {
public:
    explicit Fountains(std::size_t particles);

    /// Steps the world, and returns its draw list.
    const DrawList& advance();

private:
    World world_;
};

/// These are only in a build with particles. The second also needs the renderer.
Workload particles();
std::vector<Result> draw_particles(std::size_t particles, unsigned rounds);

}  // namespace troupe::benchmark
