#pragma once

// Who is near a point, without looking at everyone.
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

/// An upright box, by its least and greatest corners.
struct Box {
    glm::vec3 min{0};
    glm::vec3 max{0};
};

/// Indexes the world position of each actor that has `Hierarchy`, hidden or not. During a step it
/// has them as they were when the phase began or the lanes last exchanged, less the dead; between
/// steps, as they are. It finds the actors of every lane.
///
/// Edges count as inside, ties go to the lower id, and an empty tag matches every actor.
class Proximity final : public Subsystem {
public:
    Proximity();
    ~Proximity() override;

    static void describe(SubsystemType<Proximity>& type);

    /// Nearest first; for a box, nearest to its centre. In a crowd, `most` saves time.
    [[nodiscard]] std::vector<Actor> within(glm::vec3 point, float radius,
                                            std::string_view tag = {},
                                            std::size_t most = SIZE_MAX) const;
    [[nodiscard]] std::vector<Actor> within(const Box& box, std::string_view tag = {}) const;

    /// The first that `within` would give, or null.
    [[nodiscard]] Actor nearest(glm::vec3 point, float radius, std::string_view tag = {}) const;
    [[nodiscard]] Actor nearest(const Box& box, std::string_view tag = {}) const;
    /// At any distance.
    [[nodiscard]] Actor nearest(glm::vec3 point, std::string_view tag = {}) const {
        return nearest(point, std::numeric_limits<float>::infinity(), tag);
    }

    /// It affects only speed, which is best near the usual radius of a query.
    [[nodiscard]] float cell_size() const { return cell_size_; }
    void set_cell_size(float metres);

    void phase(Phase phase, float dt) override;

private:
    void attach();

    std::unique_ptr<spatial::ProximityIndex> index_;
    float cell_size_ = 8;
};

}  // namespace troupe
