#pragma once

#include "spaces.hpp"

#include <troupe/spatial/proximity.hpp>

#include <string_view>
#include <vector>

namespace troupe::spatial {

/// The implementation of `Proximity`, which searches every lane's grid.
class ProximityIndex {
public:
    /// The intersection of a sphere and a box. Either may be infinite.
    struct Region {
        glm::dvec3 centre;
        double radius;
        glm::dvec3 low;
        glm::dvec3 high;
    };

    ProximityIndex(const World& world, Spaces& all) : spaces{all}, world_{world} {}

    /// Lanes may call the queries in parallel.
    [[nodiscard]] std::vector<Actor> within(const Region& region, std::string_view tag,
                                            std::size_t most) const;
    [[nodiscard]] Actor nearest(const Region& region, std::string_view tag, float cell_size) const;

    Spaces& spaces;

private:
    struct Hit {
        /// The squared distance.
        double square;
        /// Dereferenced only when necessary, since that is likely to miss the cache.
        const Actor* actor;

        bool operator<(const Hit& other) const {
            return square != other.square ? square < other.square : *actor < *other.actor;
        }
    };
    using Found = std::vector<Hit>;

    /// Adds the hit if it is in the region's box and has the tag.
    static void keep(const Region& region, std::string_view tag, glm::dvec3 position, Hit hit,
                     Found& found);
    /// Finds at least the actors within `reach`, possibly including dead ones. Returns whether
    /// every candidate was visited.
    bool search(const Region& region, double reach, std::string_view tag, Found& found) const;

    const World& world_;
};

}  // namespace troupe::spatial
