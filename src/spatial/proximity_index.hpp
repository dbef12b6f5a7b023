#pragma once

#include "spatial/spaces.hpp"

#include <troupe/spatial/proximity.hpp>

#include <string_view>
#include <vector>

namespace troupe::detail {

/// The inside of `Proximity`. It searches every lane's grid.
class ProximityIndex {
public:
    /// A ball, cut by a box. Either may be endless.
    struct Region {
        glm::dvec3 centre;
        double radius;
        glm::dvec3 low;
        glm::dvec3 high;
    };

    ProximityIndex(const World& world, Spaces& all) : spaces{all}, world_{world} {}

    /// Lanes may ask side by side.
    [[nodiscard]] std::vector<Actor> within(const Region& region, std::string_view tag) const;
    [[nodiscard]] Actor nearest(const Region& region, std::string_view tag, float cell_size) const;

    Spaces& spaces;

private:
    /// The square of its distance, and who it is.
    using Found = std::vector<std::pair<double, Actor>>;

    /// Finds at least those no farther than `reach`. Says whether it saw everyone.
    bool search(const Region& region, double reach, std::string_view tag, Found& found) const;

    const World& world_;
};

}  // namespace troupe::detail
