#pragma once

// The actors that are spawned and destroyed: a pose, health and a velocity, in the usual tree.

#include "tree.hpp"

namespace troupe::benchmark {

struct SpawnData {
    glm::vec3 position;
    float health;
    glm::vec3 velocity;

    static SpawnData numbered(std::size_t i) {
        return {{i % 13, 1, 0}, static_cast<float>(50 + i % 50), {0, 0, i % 3}};
    }

    /// `above` is the position of the actor's parent, or zero for the root.
    [[nodiscard]] double sum(std::size_t i, glm::vec3 above) const {
        return weight_of(i) * (position.x + 2.0 * above.x + health + velocity.z);
    }
};

/// What the prefab of `spawn_many` holds.
inline SpawnData instance() {
    return {{0, 0, 0}, 75, {0, 0, 2}};
}

/// The `destroy` workload destroys the actors one by one, last first, and leaves this many.
constexpr std::size_t survivors_of(std::size_t count) {
    return std::min<std::size_t>(count - 1, 21);
}

enum class Insertion : std::uint8_t { one_by_one, bulk };
enum class Timing : std::uint8_t { spawning, destroying };

}  // namespace troupe::benchmark
