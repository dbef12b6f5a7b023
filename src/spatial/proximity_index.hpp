#pragma once

#include "spatial/point_grid.hpp"
#include "spatial/space.hpp"

#include <troupe/spatial/proximity.hpp>

#include <string_view>
#include <vector>

namespace troupe::detail {

/// The inside of `Proximity`. It touches only the actors that have moved.
class ProximityIndex {
public:
    /// A ball, cut by a box. Either may be endless.
    struct Region {
        glm::dvec3 centre;
        double radius;
        glm::dvec3 low;
        glm::dvec3 high;
    };

    ProximityIndex(const World& world, Space& space);
    ProximityIndex(const ProximityIndex&) = delete;
    ProximityIndex& operator=(const ProximityIndex&) = delete;
    ~ProximityIndex() { space_.index = nullptr; }

    void refresh(Motion::Kind kind);

    [[nodiscard]] std::vector<Actor> within(const Region& region, std::string_view tag);
    [[nodiscard]] Actor nearest(const Region& region, std::string_view tag);

    PointGrid grid{8};

private:
    /// The square of its distance, and who it is.
    using Found = std::pair<double, Actor>;

    /// Fills `found_` with at least those no farther than `reach`. Says whether it saw everyone.
    bool search(const Region& region, double reach, std::string_view tag);

    const World& world_;
    Space& space_;
    /// By slot: whose point it is, since the slot may have a newer actor by now.
    std::vector<Actor> actors_;
    std::vector<Found> found_;
};

}  // namespace troupe::detail
