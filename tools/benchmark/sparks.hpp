#pragma once

#include "result.hpp"
#include "workload.hpp"

#include <troupe/visuals/draw_list.hpp>

namespace troupe::benchmark {

/// A hundred fountains, with a number of living sparks in all.
class Fountains {
public:
    virtual ~Fountains() = default;

    /// Steps the world, and returns its draw list.
    virtual const DrawList& advance() = 0;
};

/// The particles are of two kinds, additive and blended. The actors are all alike, and opaque.
std::unique_ptr<Fountains> fountains_of_particles(std::size_t sparks);
std::unique_ptr<Fountains> fountains_of_actors(std::size_t sparks);

/// These are only in a build with particles. The second also needs the renderer.
Workload particles();
std::vector<Result> draw_particles(std::size_t particles, unsigned rounds);

}  // namespace troupe::benchmark
