#include "tile.hpp"

#include <recastnavigation/Recast.h>
#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

namespace troupe::navigation {
namespace {

/// Raise this whenever the same source would give another tile.
constexpr std::uint32_t method_version = 1;

constexpr float cells_per_cell_height = 4;
/// A heightfield counts up to 8,191 cells. A taller tile gets taller cells.
constexpr float most_cell_heights = 8000;
/// In cells: the smallest island that is kept, the size below which areas are merged, how far an
/// outline may stray from the cells, and the spacing of the samples of height.
constexpr int least_island = 4;
constexpr int least_area = 400;
constexpr float outline_error = 1.1F;
constexpr float sample_spacing = 6;

template <class T, void (*Free)(T*)>
struct Freed {
    void operator()(T* object) const { Free(object); }
};
template <class T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, Freed<T, Free>>;

float top_of(const TileSource& source) {
    std::int32_t top = 0;
    for (const TileSource::Face& face : source.faces) {
        for (const auto& corner : face.corners) {
            top = std::max(top, corner[1]);
        }
    }
    return static_cast<float>(top * grain);
}

bool rasterise(rcContext& context, const TileSource& source, int climb, rcHeightfield& field) {
    const auto point = [](const std::array<std::int32_t, 3>& corner) {
        return glm::vec3{corner[0], corner[1], corner[2]} * static_cast<float>(grain);
    };
    bool fits = true;
    for (const auto& [walkable, corners] : source.faces) {
        for (std::size_t index = 2; index < corners.size(); ++index) {
            const std::array triangle{point(corners[0]), point(corners[index - 1]),
                                      point(corners[index])};
            fits = fits &&
                   rcRasterizeTriangle(&context, &triangle[0].x, &triangle[1].x, &triangle[2].x,
                                       walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field, climb);
        }
    }
    return fits;
}

/// Finds the cells on which there is room to stand.
bool find_room(rcContext& context, const TileSource& source, const TileSettings& settings,
               rcCompactHeightfield& room) {
    const float top = top_of(source) + settings.cell_size;
    const float cell_height =
        std::max(settings.cell_size / cells_per_cell_height, top / most_cell_heights);
    const int climb = static_cast<int>(std::ceil(settings.step_height / cell_height));
    const int headroom = std::max(static_cast<int>(settings.height / cell_height), 3);
    const int width = cells_per_tile + (2 * settings.border());
    const float margin = static_cast<float>(settings.border()) * settings.cell_size;
    const float far = (static_cast<float>(width) * settings.cell_size) - margin;
    const std::array low{-margin, 0.0F, -margin};
    const std::array high{far, top, far};

    rcHeightfield field;
    if (!rcCreateHeightfield(&context, field, width, width, low.data(), high.data(),
                             settings.cell_size, cell_height) ||
        !rasterise(context, source, climb, field)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, headroom, climb, field);
    rcFilterWalkableLowHeightSpans(&context, headroom, field);
    return rcBuildCompactHeightfield(&context, headroom, climb, field, room) &&
           room.spanCount > 0 && rcErodeWalkableArea(&context, settings.radius_in_cells, room);
}

bool is_valid_polygon(const Tile& tile, std::size_t index) {
    constexpr std::size_t most = Tile::corners_per_polygon;
    const std::span polygon = std::span{tile.polygons}.subspan(index * 2 * most, 2 * most);
    const std::span corners{polygon.begin(),
                            std::ranges::find(polygon.first(most), RC_MESH_NULL_IDX)};
    const std::span detail = std::span{tile.detail_meshes}.subspan(index * 4, 4);
    const std::size_t first_vertex = detail[0];
    const std::size_t vertices = detail[1];
    const std::size_t first_triangle = detail[2];
    const std::size_t triangles = detail[3];
    if (corners.size() < 3 || vertices < corners.size() || vertices > UINT8_MAX || triangles == 0 ||
        triangles > UINT8_MAX || (first_vertex + vertices) * 3 > tile.detail_vertices.size() ||
        (first_triangle + triangles) * 4 > tile.detail_triangles.size()) {
        return false;
    }
    // Detour assumes that some edge of the detail is marked as lying on the polygon's outline.
    constexpr unsigned outline_marks = 0b010101;
    bool has_outline = false;
    for (std::size_t each = first_triangle; each < first_triangle + triangles; ++each) {
        const std::span triangle = std::span{tile.detail_triangles}.subspan(each * 4, 4);
        has_outline = has_outline || (triangle[3] & outline_marks) != 0;
        if (std::ranges::max(triangle.first(3)) >= vertices) {
            return false;
        }
    }
    constexpr unsigned on_border = 0x8000;
    return has_outline && std::ranges::max(corners) < tile.vertices.size() / 3 &&
           std::ranges::all_of(
               polygon.subspan(most, corners.size()),
               [&](unsigned neighbour) {
                   return (neighbour & on_border) != 0 || neighbour < tile.polygon_count();
               });
}

}  // namespace

bool Tile::is_valid() const {
    if (!(cell_height > 0) || vertices.size() / 3 > INT16_MAX || polygon_count() > INT16_MAX ||
        detail_meshes.size() != polygon_count() * 4 ||
        !std::ranges::all_of(detail_vertices, [](float each) { return std::isfinite(each); })) {
        return false;
    }
    for (std::size_t index = 0; index < polygon_count(); ++index) {
        if (!is_valid_polygon(*this, index)) {
            return false;
        }
    }
    return true;
}

std::uint64_t key_of(const TileSource& source, const TileSettings& settings) {
    ext::ByteWriter out;
    out(method_version, settings.cell_size, settings.height, settings.step_height,
        settings.radius_in_cells);
    for (const auto& [walkable, corners] : source.faces) {
        out(walkable).varint(corners.size());
        for (const auto& corner : corners) {
            out.plain(corner);
        }
    }
    return XXH3_64bits(out.bytes.data(), out.bytes.size());
}

Tile build_tile(const TileSource& source, const TileSettings& settings) {
    rcContext context{false};
    const Owned<rcCompactHeightfield, rcFreeCompactHeightfield> room{rcAllocCompactHeightfield()};
    const Owned<rcContourSet, rcFreeContourSet> outlines{rcAllocContourSet()};
    const Owned<rcPolyMesh, rcFreePolyMesh> mesh{rcAllocPolyMesh()};
    const Owned<rcPolyMeshDetail, rcFreePolyMeshDetail> detail{rcAllocPolyMeshDetail()};
    Tile tile{.cell_height = settings.cell_size};
    if (!find_room(context, source, settings, *room) || !rcBuildDistanceField(&context, *room) ||
        !rcBuildRegions(&context, *room, settings.border(), least_island, least_area) ||
        !rcBuildContours(&context, *room, outline_error, 0, *outlines) || outlines->nconts == 0 ||
        !rcBuildPolyMesh(&context, *outlines, Tile::corners_per_polygon, *mesh) ||
        !rcBuildPolyMeshDetail(&context, *mesh, *room, sample_spacing * settings.cell_size,
                               2 * room->ch, *detail)) {
        return tile;
    }
    const auto copy = [](const auto* first, int count, int each) {
        return std::vector(first, first + (std::ptrdiff_t{count} * each));
    };
    Tile built{room->ch,
               copy(mesh->verts, mesh->nverts, 3),
               copy(mesh->polys, mesh->npolys, 2 * Tile::corners_per_polygon),
               copy(detail->meshes, detail->nmeshes, 4),
               copy(detail->verts, detail->nverts, 3),
               copy(detail->tris, detail->ntris, 4)};
    return built.is_valid() ? built : tile;
}

}  // namespace troupe::navigation
