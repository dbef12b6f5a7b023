#pragma once

#include "tile.hpp"

#include <troupe/ext/static_shapes.hpp>

#include <glm/vec2.hpp>

#include <map>
#include <set>
#include <unordered_map>

namespace troupe::navigation {

/// A copy of the faces of the static shapes, sorted into tiles.
class Ground {
public:
    /// An actor's shapes, seen from above.
    struct Footprint {
        glm::dvec2 low;
        glm::dvec2 high;
    };

    explicit Ground(double tile_size) : tile_size_{tile_size} {}

    /// Takes in the changes, and returns the tiles whose own faces have changed. The shapes of a
    /// navigator and of its descendants are left out. A shape that is too wide is added to `cut`.
    [[nodiscard]] std::set<TilePlace> follow(const ext::StaticShapes& shapes,
                                             const std::optional<std::vector<std::string>>& layers,
                                             std::vector<Actor>& cut);

    [[nodiscard]] double tile_size() const { return tile_size_; }
    /// The width of the widest shape that is used whole.
    [[nodiscard]] double widest_shape() const;
    [[nodiscard]] std::set<TilePlace> places() const;
    /// Has no faces if no shape touches the tile itself.
    [[nodiscard]] TileSource source_of(TilePlace place, const TileSettings& settings) const;
    [[nodiscard]] std::optional<Footprint> footprint_of(Actor actor) const;

private:
    struct Face {
        std::vector<glm::dvec3> corners;
        /// The Y of its normal.
        double levelness;
    };
    struct Solid {
        std::uint64_t revision = 0;
        bool is_present = true;
        Footprint footprint{};
        std::vector<Face> faces{};
        std::set<TilePlace> places{};
    };

    /// Returns whether all of it was used.
    bool add(Solid& solid, const ext::StaticShapes& shapes, Actor actor);
    void remove(const Solid& solid);

    double tile_size_;
    std::unordered_map<Actor, Solid> solids_;
    /// The faces that may touch each tile, by solid.
    std::map<TilePlace, std::map<const Solid*, std::vector<const Face*>>> tiles_;
};

}  // namespace troupe::navigation
