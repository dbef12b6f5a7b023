#include "overlay.hpp"

#include <glm/common.hpp>

namespace troupe::navigation {
namespace {

constexpr glm::vec4 edge_color{0, 1, 0.8F, 1};
constexpr glm::vec4 seam_color{0, 0.5F, 1, 0.45F};
constexpr glm::vec4 link_color{1, 0.35F, 0, 1};
constexpr glm::vec4 path_color{1, 1, 0, 1};
constexpr glm::vec4 blocked_color{1, 0, 0, 1};
/// The mesh may lie a little under uneven ground.
constexpr glm::vec3 overlay_lift{0, 0.04F, 0};

void add_arc(glm::vec3 from, glm::vec3 to, float arc, glm::vec4 color,
             std::vector<DrawLine>& lines) {
    const int pieces = arc == 0 ? 1 : 12;
    const auto point = [&](int piece) {
        const float share = static_cast<float>(piece) / static_cast<float>(pieces);
        return glm::mix(from, to, share) + glm::vec3{0, arc * 4 * share * (1 - share), 0} +
               overlay_lift;
    };
    for (int piece = 0; piece < pieces; ++piece) {
        lines.push_back({point(piece), point(piece + 1), color});
    }
}

void add_outline(const dtMeshTile& tile, const dtPoly& polygon, std::vector<DrawLine>& lines) {
    const auto corner = [&](unsigned index) {
        const float* vertex =
            tile.verts + (std::ptrdiff_t{polygon.verts[index % polygon.vertCount]} * 3);
        return glm::vec3{vertex[0], vertex[1], vertex[2]};
    };
    for (unsigned edge = 0; edge < polygon.vertCount; ++edge) {
        unsigned link = polygon.firstLink;
        while (link != DT_NULL_LINK && tile.links[link].edge != edge) {
            link = tile.links[link].next;
        }
        add_arc(corner(edge), corner(edge + 1), 0, link == DT_NULL_LINK ? edge_color : seam_color,
                lines);
    }
}

}  // namespace

void Overlay::draw(const Mesh& mesh, DrawList& list) {
    if (std::exchange(serial_, mesh.serial()) != mesh.serial()) {
        lines_.clear();
        for (int index = 0; index < mesh.detour().getMaxTiles(); ++index) {
            const dtMeshTile& tile = *mesh.detour().getTile(index);
            for (int each = 0; tile.header != nullptr && each < tile.header->offMeshBase; ++each) {
                add_outline(tile, tile.polys[each], lines_);
            }
        }
        for (const Link& link : mesh.links()) {
            add_arc(link.from, link.to, link.arc, link_color, lines_);
        }
    }
    list.lines.insert(list.lines.end(), lines_.begin(), lines_.end());
}

void Overlay::draw(const Navigator& navigator, glm::vec3 position, DrawList& list) {
    const Course& course = navigator.course();
    position.y -= course.heights ? course.heights->y : 0;
    for (const Waypoint& corner : course.path) {
        add_arc(std::exchange(position, corner.position), corner.position, corner.arc,
                course.unreachable ? blocked_color : path_color, list.lines);
    }
}

}  // namespace troupe::navigation
