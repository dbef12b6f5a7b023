#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// Asks a spawner for one batch.
struct SpawnBatch {
    static void describe(MessageType<SpawnBatch>& type);
};

struct Spawned {
    Actor actor{};

    static void describe(MessageType<Spawned>& type);
};

/// Makes batches of a prefab around itself, turned as it is, on `SpawnBatch` or by the clock.
class Spawner : public Behaviour {
public:
    Prefab prefab;
    std::uint32_t count = 1;
    /// Between batches, and before the first. With none, it waits for `SpawnBatch`.
    std::optional<double> seconds;
    /// It stops when it has made this many in all.
    std::optional<std::uint64_t> limit;
    /// Each lands at random on the level ring between these two distances.
    float inner_radius = 0;
    float radius = 0;
    /// With none, they are roots.
    Actor parent;
    /// Roots go to each of these in turn. With none, to the prefab's lane or the spawner's.
    std::vector<std::string> lanes;

    static void describe(BehaviourType<Spawner>& type);

    void update(float dt) override;

private:
    void check(Findings& findings) const;
    void spawn_batch(const SpawnBatch& message);
    [[nodiscard]] glm::vec3 random_offset() const;

    std::uint64_t spawned_ = 0;
    double elapsed_ = 0;
};

}  // namespace troupe
