#pragma once

#include "spaces.hpp"

#include <troupe/spatial/proximity.hpp>

#include <string_view>
#include <vector>

namespace troupe::spatial {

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
    [[nodiscard]] std::vector<Actor> within(const Region& region, std::string_view tag,
                                            std::size_t most) const;
    [[nodiscard]] Actor nearest(const Region& region, std::string_view tag, float cell_size) const;

    Spaces& spaces;

private:
    struct Hit {
        /// Of its distance.
        double square;
        /// It is read only if need be, since that is likely to miss the cache.
        const Actor* actor;

        bool operator<(const Hit& other) const {
            return square != other.square ? square < other.square : *actor < *other.actor;
        }
    };
    using Found = std::vector<Hit>;

    /// Adds it if it is in the region's box and has the tag.
    static void keep(const Region& region, std::string_view tag, glm::dvec3 position, Hit hit,
                     Found& found);
    /// Finds at least those no farther than `reach`, and maybe some dead. Says whether it saw
    /// everyone.
    bool search(const Region& region, double reach, std::string_view tag, Found& found) const;

    const World& world_;
};

}  // namespace troupe::spatial
