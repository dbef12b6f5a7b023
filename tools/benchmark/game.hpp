#pragma once

// What the subjects of `game_frame` share.

#include "particles.hpp"
#include "payments.hpp"

#include <random>

namespace troupe::benchmark {

inline glm::vec3 velocity_of(std::size_t node) {
    return {1, node % 5, node % 11};
}

/// An actor pays its parent in every tenth frame of its life. This is the count that it starts
/// with.
constexpr std::uint32_t first_wait_of(std::size_t node) {
    return (node % 10) + 1;
}

/// Gives the leaves that die in each frame: a hundredth of the actors, chosen at random whatever
/// their age.
class Casualties {
public:
    explicit Casualties(std::size_t count) : count_{count} {}

    void each_of_next_frame(const auto& visit) {
        const std::size_t first = first_leaf(count_);
        for (std::size_t left = std::max<std::size_t>(count_ / 100, 1); left > 0; --left) {
            visit(first + (random_() % (count_ - first)));
        }
    }

private:
    std::size_t count_;
    // NOLINTNEXTLINE(bugprone-random-generator-seed): every subject must draw the same numbers.
    std::minstd_rand random_{1};
};

}  // namespace troupe::benchmark
