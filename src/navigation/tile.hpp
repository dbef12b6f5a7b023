#pragma once

// The ground is cut into square tiles. A tile is built in its own space from the faces that touch
// it, and from nothing else. So a checksum of those faces names the tile wherever and whenever it
// is needed: all the tiles of a flat floor are one, and a cached tile can never be out of date.

#include <troupe/ext/bytes.hpp>

#include <glm/vec3.hpp>

#include <compare>
#include <vector>

namespace troupe::navigation {

/// A wider tile takes longer to build again when a door opens.
inline constexpr int cells_per_tile = 64;
/// The positions in a `TileSource` are whole numbers of this many metres.
inline constexpr double grain = 1.0 / 1024;

/// A tile's column and row, along X and Z.
struct TilePlace {
    std::int32_t x = 0;
    std::int32_t z = 0;

    auto operator<=>(const TilePlace&) const = default;
};

struct TileSettings {
    float cell_size = 0;
    float height = 0;
    float step_height = 0;
    float slope_degrees = 0;
    /// The radius of those who walk on it.
    std::int32_t radius_in_cells = 0;

    bool operator==(const TileSettings&) const = default;

    [[nodiscard]] double tile_size() const { return double{cell_size} * cells_per_tile; }
    /// A tile also looks this many cells beyond its edges.
    [[nodiscard]] int border() const { return radius_in_cells + 3; }
};

struct TileSource {
    struct Face {
        bool walkable = false;
        /// Convex. The origin is the tile's corner, at the height of `base`.
        std::vector<std::array<std::int32_t, 3>> corners{};

        auto operator<=>(const Face&) const = default;
    };

    /// The world height below every face, in metres. It is no part of the tile.
    double base = 0;
    /// Sorted.
    std::vector<Face> faces{};
};

/// Recast's polygons and their detailed heights, in the space of a `TileSource`.
struct Tile {
    static constexpr int corners_per_polygon = 6;

    float cell_height = 0;
    std::vector<std::uint16_t> vertices{};
    std::vector<std::uint16_t> polygons{};
    std::vector<std::uint32_t> detail_meshes{};
    std::vector<float> detail_vertices{};
    std::vector<std::uint8_t> detail_triangles{};

    [[nodiscard]] std::size_t polygon_count() const {
        return polygons.size() / corners_per_polygon / 2;
    }
    /// Whether every index is in range, so that Detour can safely be given a tile from a file.
    [[nodiscard]] bool is_valid() const;
};

void transfer_fields(auto& stream, ext::MaybeConst<Tile> auto& tile) {
    stream(tile.cell_height, tile.vertices, tile.polygons, tile.detail_meshes, tile.detail_vertices,
           tile.detail_triangles);
}

[[nodiscard]] std::uint64_t key_of(const TileSource& source, const TileSettings& settings);
/// Any thread may call it. A tile that Recast cannot build has no polygons.
[[nodiscard]] Tile build_tile(const TileSource& source, const TileSettings& settings);

}  // namespace troupe::navigation
