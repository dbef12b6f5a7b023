#include <troupe/behaviours/grid.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/functions.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

constexpr float max_lines_each_way = 1000;

/// The basis vectors `u` and `v` need not be perpendicular, nor of equal length.
glm::dvec3 nearest_crossing(glm::dvec3 u, glm::dvec3 v, glm::dvec3 point) {
    // Lagrange's reduction gives the same lattice with a nearly perpendicular basis.
    for (int round = 0; round < 64; ++round) {
        v -= u * std::round(glm::dot(u, v) / glm::dot(u, u));
        if (glm::dot(v, v) >= glm::dot(u, u)) {
            break;
        }
        std::swap(u, v);
    }
    const glm::dvec3 across = v - (u * (glm::dot(u, v) / glm::dot(u, u)));
    const double row = std::floor(glm::dot(point, across) / glm::dot(across, across));
    const auto nearest_in = [&](double number) {
        return (v * number) + (u * std::round(glm::dot(point - (v * number), u) / glm::dot(u, u)));
    };
    const glm::dvec3 first = nearest_in(row);
    const glm::dvec3 second = nearest_in(row + 1);
    return glm::distance(first, point) < glm::distance(second, point) ? first : second;
}

}  // namespace

void SnapPoint::describe(MessageType<SnapPoint>& type) {
    type.name("SnapPoint")
        .doc(
            "Asks a grid to snap a point. The grid writes the result into `point`, where the "
            "caller and the grid's wires can read it.")
        .field("point", &SnapPoint::point, {.doc = "In the world's space"});
}

void Grid::describe(BehaviourType<Grid>& type) {
    type.name("Grid")
        .doc("Draws a grid in its actor's XZ plane and, while enabled, snaps points to it.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .property("spacing", &Grid::spacing,
                  {.doc = "The distance between lines, before the actor's scale",
                   .min = 1e-6,
                   .published = true})
        .property(
            "extent", &Grid::extent,
            {.doc = "How far the grid is drawn in each direction, up to 1,000 lines", .min = 0})
        .property("major_every", &Grid::major_every,
                  {.doc = "Every Nth line is drawn more strongly; 0 for no major lines"})
        .state("snaps", &Grid::snaps, &Grid::set_snaps,
               {.doc = "A copy of `enabled` that other lanes can read", .published = true})
        .handles<&Grid::answer>();
    ext::set_authority(type, meta::Authority::everywhere);
    ext::expose<static_cast<glm::vec3 (Grid::*)(glm::vec3) const>(&Grid::snap)>(
        type, "snap(point)", "The nearest point of the grid");
}

glm::vec3 Grid::snap(glm::vec3 world_point) const {
    return snap(world(), actor(), world_point);
}

glm::vec3 Grid::snap(World& world, Actor grid, glm::vec3 world_point) {
    if (!grid || !grid.has<Grid>() || !grid.value("Grid.snaps").as<bool>()) {
        return world_point;
    }
    const glm::dmat4 pose = world.subsystem<Spatial>().world_matrix(grid);
    const double step = grid.peek(&Grid::spacing).value_or(0);
    const glm::dvec3 origin = pose[3];
    const glm::dvec3 u = pose[0] * step;
    const glm::dvec3 v = pose[2] * step;
    if (!(glm::length(glm::cross(u, v)) > 1e-6 * glm::length(u) * glm::length(v))) {
        return world_point;
    }
    return origin + nearest_crossing(u, v, glm::dvec3{world_point} - origin);
}

void Grid::start() {
    constexpr Color grey{0.7F, 0.72F, 0.76F};
    drawable_.show(*this, grey, [this](const glm::mat4& pose, glm::vec4 color, DrawList& list) {
        draw(pose, color, list);
    });
}

void Grid::stop() {
    drawable_.withdraw();
}

void Grid::answer(SnapPoint& question) const {
    question.point = snap(question.point);
}

void Grid::draw(const glm::mat4& pose, glm::vec4 color, DrawList& list) const {
    if (spacing <= 0 || extent <= 0 || std::isnan(extent / spacing)) {
        return;
    }
    // Without the slack, rounding could lose the line at the very edge.
    const auto last = static_cast<int>(std::min(max_lines_each_way, (extent / spacing) + 1e-3F));
    const float edge = std::min(extent, max_lines_each_way * spacing);
    const auto at = [&](float x, float z) { return glm::vec3{pose * glm::vec4{x, 0, z, 1}}; };
    for (int line = -last; line <= last; ++line) {
        const bool minor = major_every == 0 || std::abs(line) % major_every != 0;
        const glm::vec4 shade = color * glm::vec4{1, 1, 1, minor ? 0.35F : 1};
        const float offset = static_cast<float>(line) * spacing;
        list.lines.push_back({at(offset, -edge), at(offset, edge), shade});
        list.lines.push_back({at(-edge, offset), at(edge, offset), shade});
    }
}

}  // namespace troupe
