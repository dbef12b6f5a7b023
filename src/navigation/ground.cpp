#include "ground.hpp"

#include <troupe/behaviours/navigator.hpp>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::navigation {
namespace {

/// One shape then covers at most 128 by 128 tiles, which leaves Detour 8 bits for their polygons.
constexpr double most_tiles_across = 126;

bool belongs_to_navigator(Actor actor) {
    while (actor && !actor.has<Navigator>()) {
        actor = actor.parent();
    }
    return actor.alive();
}

void extend(Ground::Footprint& footprint, std::span<const glm::dvec3> corners) {
    for (const glm::dvec3& corner : corners) {
        footprint.low = glm::min(footprint.low, {corner.x, corner.z});
        footprint.high = glm::max(footprint.high, {corner.x, corner.z});
    }
}

constexpr Ground::Footprint no_footprint{glm::dvec2{std::numeric_limits<double>::infinity()},
                                         glm::dvec2{-std::numeric_limits<double>::infinity()}};

/// Keeps the part of a convex polygon that lies over the area.
void clip(std::vector<glm::dvec3>& corners, const Ground::Footprint& area) {
    std::vector<glm::dvec3> kept;
    for (const auto& [axis, side, edge] :
         {std::tuple{0, 1.0, area.low.x}, std::tuple{0, -1.0, area.high.x},
          std::tuple{2, 1.0, area.low.y}, std::tuple{2, -1.0, area.high.y}}) {
        kept.clear();
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const glm::dvec3& from = corners[index];
            const glm::dvec3& to = corners[(index + 1) % corners.size()];
            const double from_inside = (from[axis] - edge) * side;
            const double to_inside = (to[axis] - edge) * side;
            if (from_inside >= 0) {
                kept.push_back(from);
            }
            if ((from_inside >= 0) != (to_inside >= 0)) {
                kept.push_back(from + ((to - from) * (from_inside / (from_inside - to_inside))));
            }
        }
        corners.swap(kept);
    }
}

}  // namespace

double Ground::widest_shape() const {
    return most_tiles_across * tile_size_;
}

std::set<TilePlace> Ground::follow(const ext::StaticShapes& shapes,
                                   const std::optional<std::vector<std::string>>& layers,
                                   std::vector<Actor>& cut) {
    std::set<TilePlace> changed;
    shapes.each_actor(layers, [&](Actor actor, std::uint64_t revision) {
        if (belongs_to_navigator(actor)) {
            return;
        }
        Solid& solid = solids_[actor];
        if (solid.revision != revision) {
            remove(solid);
            changed.merge(solid.places);
            solid = {.revision = revision};
            if (!add(solid, shapes, actor)) {
                cut.push_back(actor);
            }
            changed.insert(solid.places.begin(), solid.places.end());
        }
        solid.is_present = true;
    });
    for (auto entry = solids_.begin(); entry != solids_.end();) {
        if (std::exchange(entry->second.is_present, false)) {
            ++entry;
        } else {
            remove(entry->second);
            changed.merge(entry->second.places);
            entry = solids_.erase(entry);
        }
    }
    return changed;
}

bool Ground::add(Solid& solid, const ext::StaticShapes& shapes, Actor actor) {
    solid.footprint = no_footprint;
    shapes.each_face(actor, [&solid](std::span<const glm::dvec3> corners, glm::dvec3 normal) {
        extend(solid.footprint, corners);
        solid.faces.push_back({{corners.begin(), corners.end()}, normal.y});
    });
    const glm::dvec2 middle = (solid.footprint.low + solid.footprint.high) / 2.0;
    const glm::dvec2 size = solid.footprint.high - solid.footprint.low;
    const bool fits = std::max(size.x, size.y) <= widest_shape();
    for (Face& face : solid.faces) {
        if (!fits) {
            clip(face.corners, {middle - (widest_shape() / 2), middle + (widest_shape() / 2)});
        }
        if (face.corners.empty()) {
            continue;
        }
        Footprint area = no_footprint;
        extend(area, face.corners);
        const glm::ivec2 first{glm::floor(area.low / tile_size_)};
        const glm::ivec2 last{glm::floor(area.high / tile_size_)};
        for (TilePlace place{first.x, first.y}; place.x <= last.x; ++place.x) {
            for (place.z = first.y; place.z <= last.y; ++place.z) {
                tiles_[place][&solid].push_back(&face);
                solid.places.insert(place);
            }
        }
    }
    return fits;
}

void Ground::remove(const Solid& solid) {
    for (const TilePlace place : solid.places) {
        const auto tile = tiles_.find(place);
        tile->second.erase(&solid);
        if (tile->second.empty()) {
            tiles_.erase(tile);
        }
    }
}

std::set<TilePlace> Ground::places() const {
    std::set<TilePlace> all;
    for (const auto& entry : tiles_) {
        all.insert(all.end(), entry.first);
    }
    return all;
}

TileSource Ground::source_of(TilePlace place, const TileSettings& settings) const {
    if (!tiles_.contains(place)) {
        return {};
    }
    std::vector<const Face*> near;
    for (int step = 0; step < 9; ++step) {
        if (const auto tile = tiles_.find({place.x + (step / 3) - 1, place.z + (step % 3) - 1});
            tile != tiles_.end()) {
            for (const auto& entry : tile->second) {
                near.insert(near.end(), entry.second.begin(), entry.second.end());
            }
        }
    }
    std::ranges::sort(near);
    near.erase(std::ranges::unique(near).begin(), near.end());

    const glm::dvec2 corner = glm::dvec2{place.x, place.z} * tile_size_;
    const double margin = settings.border() * double{settings.cell_size};
    // A slope of exactly the limit is walkable, whatever the rounding.
    const double least_levelness = std::cos(glm::radians(double{settings.slope_degrees})) - 1e-4;
    TileSource source;
    std::int32_t lowest = INT32_MAX;
    std::vector<glm::dvec3> corners;
    for (const Face* face : near) {
        corners = face->corners;
        clip(corners, {corner - margin, corner + tile_size_ + margin});
        if (corners.size() < 3) {
            continue;
        }
        TileSource::Face& made = source.faces.emplace_back();
        made.walkable = face->levelness >= least_levelness;
        for (const glm::dvec3& point : corners) {
            const glm::ivec3 grains{
                glm::round((point - glm::dvec3{corner.x, 0, corner.y}) / grain)};
            made.corners.push_back({grains.x, grains.y, grains.z});
            lowest = std::min(lowest, grains.y);
        }
    }
    // A base of whole cells gives a floor the same height in every tile.
    const double cell = settings.cell_size;
    const auto base = static_cast<std::int32_t>(
        std::lround((std::floor(lowest * grain / cell) - 1) * cell / grain));
    source.base = base * grain;
    for (TileSource::Face& face : source.faces) {
        for (auto& point : face.corners) {
            point[1] -= base;
        }
    }
    std::ranges::sort(source.faces);
    return source;
}

std::optional<Ground::Footprint> Ground::footprint_of(Actor actor) const {
    const auto found = solids_.find(actor);
    return found == solids_.end() || found->second.faces.empty()
               ? std::nullopt
               : std::optional{found->second.footprint};
}

}  // namespace troupe::navigation
