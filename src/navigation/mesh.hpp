#pragma once

#include "tile.hpp"

#include <troupe/core/actor.hpp>

#include <recastnavigation/DetourNavMesh.h>

#include <map>
#include <memory>

namespace troupe::navigation {

struct PlacedTile {
    std::uint64_t key = 0;
    double base = 0;
    std::shared_ptr<const Tile> tile{};

    bool operator==(const PlacedTile&) const = default;
};
using Tiles = std::map<TilePlace, PlacedTile>;

/// One direction of a `NavigationLink`, in the world's space.
struct Link {
    Actor actor{};
    glm::vec3 from{0};
    glm::vec3 to{0};
    float arc = 0;

    bool operator==(const Link&) const = default;
};

/// Detour's mesh for one radius. It never changes, and is made anew when a tile does: Detour breaks
/// ties by the order in which tiles were added, so a patched mesh would give other paths than the
/// one that a save makes.
class Mesh {
public:
    /// If the tiles are too many for Detour, the mesh is empty and `is_too_large`.
    Mesh(const Tiles& tiles, const std::vector<Link>& links, const TileSettings& settings);

    [[nodiscard]] const dtNavMesh& detour() const { return *detour_; }
    [[nodiscard]] const TileSettings& settings() const { return settings_; }
    [[nodiscard]] bool is_too_large() const { return is_too_large_; }
    /// Depends on what the mesh was made from, and on nothing else.
    [[nodiscard]] std::uint64_t checksum() const { return checksum_; }
    /// Unique in the process.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// The links whose ends have both found ground, with their ends on it.
    [[nodiscard]] const std::vector<Link>& links() const { return links_; }
    /// Null if the polygon is ground.
    [[nodiscard]] const Link* link_at(dtPolyRef polygon) const;

private:
    void assemble(const Tiles& tiles);
    void add_tile(TilePlace place, const PlacedTile& placed);
    void land_links();

    TileSettings settings_;
    std::unique_ptr<dtNavMesh> detour_;
    std::vector<Link> links_;
    /// The indices of the links that start in each tile.
    std::map<TilePlace, std::vector<unsigned>> starts_;
    bool is_too_large_ = false;
    std::uint64_t checksum_ = 0;
    std::uint64_t serial_ = 0;
};

}  // namespace troupe::navigation
