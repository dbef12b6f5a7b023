#pragma once

#include <troupe/core/describe.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

/// Asks a spawner for one batch.
struct TROUPE_API SpawnBatch {
    static void describe(MessageType<SpawnBatch>& type);
};

struct TROUPE_API Spawned {
    Actor actor{};

    static void describe(MessageType<Spawned>& type);
};

/// Spawns batches of a prefab around its actor and with its actor's rotation, either on
/// `SpawnBatch` or at intervals.
class TROUPE_API Spawner : public Behaviour {
public:
    Prefab prefab;
    std::uint32_t count = 1;
    /// The time between batches, and before the first. If empty, the spawner waits for
    /// `SpawnBatch`.
    std::optional<double> seconds;
    /// The spawner stops when it has made this many actors in total.
    std::optional<std::uint64_t> limit;
    /// Each actor is placed at random on the horizontal ring between these two distances.
    float inner_radius = 0;
    float radius = 0;
    /// If null, the new actors are roots.
    Actor parent;
    /// New roots go to each of these lanes in turn. If empty, they go to the prefab's lane or the
    /// spawner's.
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
