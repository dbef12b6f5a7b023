#pragma once

// Finds the actors near a point without scanning all of them.
//
//     for (troupe::Actor enemy : world.subsystem<troupe::Proximity>().within(here, 10, "enemy")) {
//         enemy.send(Damage{5});
//     }

#include <troupe/core/describe.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

namespace troupe {

namespace spatial {
class ProximityIndex;
}

/// An axis-aligned box.
struct Box {
    glm::vec3 min{0};
    glm::vec3 max{0};
};

/// Indexes the world position of each actor that has `Hierarchy`, hidden or not, in every lane.
/// During a step, positions are as of the start of the phase or the lanes' last exchange, and dead
/// actors are left out. Between steps, positions are current.
///
/// Edges count as inside, ties go to the lower id, and an empty tag matches every actor.
class TROUPE_API Proximity final : public Subsystem {
public:
    Proximity();
    ~Proximity() override;

    static void describe(SubsystemType<Proximity>& type);

    /// Sorted by distance from the point, or from the box's centre. `most` limits the number of
    /// results, which saves time in a crowd.
    [[nodiscard]] std::vector<Actor> within(glm::vec3 point, float radius,
                                            std::string_view tag = {},
                                            std::size_t most = SIZE_MAX) const;
    [[nodiscard]] std::vector<Actor> within(const Box& box, std::string_view tag = {}) const;

    /// The first actor that `within` would return, or null.
    [[nodiscard]] Actor nearest(glm::vec3 point, float radius, std::string_view tag = {}) const;
    [[nodiscard]] Actor nearest(const Box& box, std::string_view tag = {}) const;
    /// At any distance.
    [[nodiscard]] Actor nearest(glm::vec3 point, std::string_view tag = {}) const {
        return nearest(point, std::numeric_limits<float>::infinity(), tag);
    }

    /// Affects only speed. Queries are fastest when their radius is near the cell size.
    [[nodiscard]] float cell_size() const { return cell_size_; }
    void set_cell_size(float metres);

    void phase(Phase phase, float dt) override;

private:
    void attach();

    std::unique_ptr<spatial::ProximityIndex> index_;
    float cell_size_ = 8;
};

}  // namespace troupe
