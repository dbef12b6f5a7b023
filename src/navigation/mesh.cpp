#include "mesh.hpp"

#include "query.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <xxhash.h>
#include <glm/common.hpp>

#include <algorithm>
#include <atomic>

namespace troupe::navigation {
namespace {

/// Recast puts a level surface one cell too high, and its detail one more.
constexpr float cells_too_high = 1;

glm::vec3 origin_of(TilePlace place, const PlacedTile& placed, const TileSettings& settings) {
    return {place.x * settings.tile_size(),
            placed.base - (cells_too_high * placed.tile->cell_height),
            place.z * settings.tile_size()};
}

}  // namespace

Mesh::Mesh(const Tiles& tiles, const std::vector<Link>& links, const TileSettings& settings)
    : settings_{settings} {
    assemble(tiles);
    ext::ByteWriter contents;
    for (const auto& [place, placed] : tiles) {
        contents(place.x, place.z, placed.key, placed.base);
    }
    // The ends of the links are found on the mesh that has none.
    for (const Link& link : links) {
        const Query query{*this};
        const std::optional<Spot> from = query.nearest(link.from);
        const std::optional<Spot> to = query.nearest(link.to);
        if (from && to) {
            const dtMeshHeader& tile = *detour_->getTileByRef(from->polygon)->header;
            starts_[{tile.x, tile.y}].push_back(links_.size());
            links_.push_back({link.actor, from->point, to->point, link.arc});
            contents(from->point, to->point, link.arc);
        }
    }
    if (!links_.empty()) {
        assemble(tiles);
        land_links();
    }
    checksum_ = XXH3_64bits(contents.bytes.data(), contents.bytes.size());
}

void Mesh::assemble(const Tiles& tiles) {
    static std::atomic<std::uint64_t> serials = 0;
    serial_ = ++serials;
    dtNavMeshParams limits{.orig = {0, 0, 0},
                           .tileWidth = static_cast<float>(settings_.tile_size()),
                           .tileHeight = static_cast<float>(settings_.tile_size()),
                           .maxTiles = std::max(static_cast<int>(tiles.size()), 1),
                           .maxPolys = 1};
    for (const auto& [place, placed] : tiles) {
        const auto starts = starts_.find(place);
        const std::size_t links = starts == starts_.end() ? 0 : starts->second.size();
        limits.maxPolys =
            std::max(limits.maxPolys, static_cast<int>(placed.tile->polygon_count() + links));
    }
    detour_ = std::make_unique<dtNavMesh>();
    is_too_large_ = dtStatusFailed(detour_->init(&limits));
    for (const auto& [place, placed] : tiles) {
        if (!is_too_large_) {
            add_tile(place, placed);
        }
    }
}

void Mesh::add_tile(TilePlace place, const PlacedTile& placed) {
    const Tile& tile = *placed.tile;
    const glm::vec3 low = origin_of(place, placed, settings_);
    const auto size = static_cast<float>(settings_.tile_size());
    glm::vec3 high = low + glm::vec3{size, 0, size};
    std::vector<float> detail = tile.detail_vertices;
    for (std::size_t index = 0; index < detail.size(); ++index) {
        const auto axis = static_cast<int>(index % 3);
        detail[index] += low[axis] - (axis == 1 ? cells_too_high * tile.cell_height : 0);
        high.y = axis == 1 ? std::max(high.y, detail[index] + settings_.cell_size) : high.y;
    }
    // Detour links only neighbouring tiles, so each link ends where it starts until `land_links`.
    const auto starts = starts_.find(place);
    const std::vector<unsigned> links =
        starts == starts_.end() ? std::vector<unsigned>{} : starts->second;
    const glm::vec3 inset{settings_.cell_size / 4, 0, settings_.cell_size / 4};
    std::vector<glm::vec3> ends;
    for (const unsigned link : links) {
        ends.insert(ends.end(), 2, glm::clamp(links_[link].from, low + inset, high - inset));
    }
    const std::size_t most = std::max(tile.polygon_count(), links.size());
    const std::vector<std::uint16_t> usable(most, 1);
    const std::vector<std::uint8_t> zeros(most, 0);
    const std::vector<float> reaches(links.size(), settings_.cell_size);
    const auto count = [](const auto& list, int each) {
        return static_cast<int>(list.size()) / each;
    };
    dtNavMeshCreateParams parts{tile.vertices.data(),
                                count(tile.vertices, 3),
                                tile.polygons.data(),
                                usable.data(),
                                zeros.data(),
                                static_cast<int>(tile.polygon_count()),
                                Tile::corners_per_polygon,
                                tile.detail_meshes.data(),
                                detail.data(),
                                count(detail, 3),
                                tile.detail_triangles.data(),
                                count(tile.detail_triangles, 4),
                                ends.empty() ? nullptr : &ends[0].x,
                                reaches.data(),
                                usable.data(),
                                zeros.data(),
                                zeros.data(),
                                links.data(),
                                count(links, 1),
                                0,
                                place.x,
                                place.z,
                                0,
                                {low.x, low.y, low.z},
                                {high.x, high.y, high.z},
                                settings_.height,
                                static_cast<float>(settings_.radius_in_cells) * settings_.cell_size,
                                settings_.step_height + settings_.cell_size,
                                settings_.cell_size,
                                tile.cell_height,
                                true};
    unsigned char* data = nullptr;
    int bytes = 0;
    if (dtCreateNavMeshData(&parts, &data, &bytes) &&
        dtStatusFailed(detour_->addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr))) {
        dtFree(data);
    }
}

void Mesh::land_links() {
    constexpr unsigned char far_end = 1;
    const Query query{*this};
    for (const auto& entry : starts_) {
        const dtMeshTile* tile = detour_->getTileAt(entry.first.x, entry.first.z, 0);
        for (int index = 0; tile != nullptr && index < tile->header->offMeshConCount; ++index) {
            const dtOffMeshConnection& connection = tile->offMeshCons[index];
            const dtPoly& polygon = tile->polys[connection.poly];
            const std::optional<Spot> landing = query.nearest(links_[connection.userId].to);
            for (unsigned each = polygon.firstLink; landing && each != DT_NULL_LINK;
                 each = tile->links[each].next) {
                if (tile->links[each].edge == far_end) {
                    tile->links[each].ref = landing->polygon;
                    std::copy_n(&landing->point.x, 3,
                                tile->verts + (std::ptrdiff_t{polygon.verts[far_end]} * 3));
                }
            }
        }
    }
}

const Link* Mesh::link_at(dtPolyRef polygon) const {
    const dtOffMeshConnection* connection = detour_->getOffMeshConnectionByRef(polygon);
    return connection == nullptr ? nullptr : &links_[connection->userId];
}

}  // namespace troupe::navigation
