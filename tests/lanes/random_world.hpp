#pragma once

// A seeded world in which actors do all that they can, at random, across five lanes. All of its
// state is in described fields, so it can be hashed, recorded and saved.

#include "support/scratch_folder.hpp"

#include <troupe/core/random.hpp>
#include <troupe/core/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe::test {

/// The stock types, and the random world's own.
Registry random_registry();

struct RandomWorld : ScratchFolder {
    /// Loads "scene.json", which it writes in its folder.
    RandomWorld(std::uint64_t seed, unsigned threads);

    /// Steps, and gives the hash after each step.
    std::vector<std::uint64_t> run(int steps);
    /// Posts a message of some kind to some root.
    void post_at_random(Random& random);

    /// It stays empty unless something is wrong.
    std::string log;
    World world;
};

}  // namespace troupe::test
