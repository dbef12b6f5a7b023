#include "levels/surface.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <queue>

namespace troupe::import {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::size_t leaf_size = 4;
/// Long, thin triangles defeat the hierarchy, so searches share a budget of triangles to try. To
/// give up only overstates the error.
constexpr int tries_per_spot = 64;
constexpr int most_tries = 65'536;

int largest_axis(glm::vec3 vector) {
    return vector.x > std::max(vector.y, vector.z) ? 0 : vector.y > vector.z ? 1 : 2;
}

/// The place on a triangle that is nearest to a point. The triangle may have no area.
Spot nearest_spot(const MeshData& mesh, const Triangle& corners, glm::vec3 point) {
    const auto to = [&](int i) {
        return glm::dvec3{mesh.vertices[corners.at(i)].position - point};
    };
    const glm::dmat3 ways{to(0), to(1), to(2)};
    const glm::dvec3 normal = glm::cross(ways[1] - ways[0], ways[2] - ways[0]);
    const glm::dvec3 areas =
        normal * glm::dmat3{glm::cross(ways[1], ways[2]), glm::cross(ways[2], ways[0]),
                            glm::cross(ways[0], ways[1])};
    if (std::min({areas.x, areas.y, areas.z}) > 0) {
        return {corners, areas / (areas.x + areas.y + areas.z)};
    }
    Spot nearest{corners};
    double least = std::numeric_limits<double>::infinity();
    for (int from = 0; from < 3; ++from) {
        const glm::dvec3 edge = ways[(from + 1) % 3] - ways[from];
        const double along = -glm::dot(ways[from], edge);
        const double share = along > 0 ? std::min(along / glm::dot(edge, edge), 1.0) : 0;
        if (const glm::dvec3 way = ways[from] + (edge * share); glm::dot(way, way) < least) {
            least = glm::dot(way, way);
            nearest.shares = glm::vec3{0};
            nearest.shares[from] = static_cast<float>(1 - share);
            nearest.shares[(from + 1) % 3] = static_cast<float>(share);
        }
    }
    return nearest;
}

}  // namespace

/// Finds the best match for a spot on a surface. That need not be the nearest place: at a seam, or
/// where limbs touch, it is the one on the same side.
struct Surface::Search {
    const Surface& surface;
    Spot own{};
    glm::vec3 point{0};
    float enough = 0;
    float best = infinity;
    float least_distance = infinity;
    /// The last spot's nearest place is tried first.
    Spot nearest{surface.entries_.front().corners};
    int tries_left = most_tries;

    /// Returns the difference from the best match, or from any that is good enough.
    float find(const Spot& spot, float good_enough) {
        own = spot;
        point = spot.position(*surface.mesh_);
        enough = good_enough;
        best = least_distance = infinity;
        tries_left = std::min(tries_left + tries_per_spot, most_tries);
        consider(nearest.corners);
        visit(1, surface.entries_);
        return best;
    }

    void consider(const Triangle& corners) {
        const MeshData& mesh = *surface.mesh_;
        const Spot other = nearest_spot(mesh, corners, point);
        const float distance = glm::distance(point, other.position(mesh));
        --tries_left;
        if (distance < best) {
            best = std::min(best, difference(mesh, own, other));
        }
        if (distance < least_distance) {
            least_distance = distance;
            nearest = other;
        }
    }

    [[nodiscard]] float distance_to(std::size_t node) const {
        const Box& box = surface.boxes_[node];
        return glm::distance(point, glm::clamp(point, box.low, box.high));
    }

    void visit(std::size_t node, std::span<const Entry> entries) {
        if (best <= enough || tries_left <= 0 || distance_to(node) >= best) {
            return;
        }
        if (entries.size() <= leaf_size) {
            for (const Entry& entry : entries) {
                consider(entry.corners);
            }
            return;
        }
        const std::array halves{entries.first(entries.size() / 2),
                                entries.subspan(entries.size() / 2)};
        const std::size_t nearer = distance_to(2 * node) <= distance_to((2 * node) + 1) ? 0 : 1;
        visit((2 * node) + nearer, halves.at(nearer));
        visit((2 * node) + 1 - nearer, halves.at(1 - nearer));
    }
};

Surface::Surface(const MeshData& mesh, std::span<const std::uint32_t> indices)
    : mesh_{&mesh}, boxes_(2 * std::bit_ceil((indices.size() / 3 / leaf_size) + 1)) {
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Triangle corners{indices[first], indices[first + 1], indices[first + 2]};
        entries_.push_back({corners, Spot{corners, glm::vec3{1.0F / 3}}.position(mesh)});
    }
    build(1, entries_);
}

void Surface::build(std::size_t node, std::span<Entry> entries) {
    Box box{glm::vec3{infinity}, glm::vec3{-infinity}};
    const auto include = [&box](glm::vec3 point) {
        box = {glm::min(box.low, point), glm::max(box.high, point)};
    };
    if (entries.size() <= leaf_size) {
        for (const Entry& entry : entries) {
            for (const std::uint32_t corner : entry.corners) {
                include(mesh_->vertices[corner].position);
            }
        }
    } else {
        std::ranges::for_each(entries, include, &Entry::centre);
        const int axis = largest_axis(box.high - box.low);
        const std::span first = entries.first(entries.size() / 2);
        std::ranges::nth_element(entries, first.end(), {},
                                 [axis](const Entry& entry) { return entry.centre[axis]; });
        build(2 * node, first);
        build((2 * node) + 1, entries.subspan(first.size()));
        for (const Box& half : {boxes_[2 * node], boxes_[(2 * node) + 1]}) {
            include(half.low);
            include(half.high);
        }
    }
    boxes_[node] = box;
}

Deviation deviation(const Surface& finer, const Surface& coarser, std::size_t worst_count) {
    using Fault = std::pair<float, std::uint32_t>;
    // The mildest of the worst faults is on top, and no search needs a better match than that.
    std::priority_queue<Fault, std::vector<Fault>, std::greater<>> faults{
        {}, std::vector<Fault>(worst_count)};
    const auto note = [&faults](float difference, const Spot& on_finer) {
        if (difference > faults.top().first) {
            faults.pop();
            faults.emplace(difference, on_finer.corners.at(largest_axis(on_finer.shares)));
        }
    };
    Surface::Search on_coarser{coarser};
    std::vector<bool> seen(finer.mesh_->vertices.size());
    for (const Surface::Entry& entry : coarser.entries_) {
        for (const std::uint32_t kept : entry.corners) {
            seen[kept] = true;
        }
    }
    for (const Surface::Entry& entry : finer.entries_) {
        for (int corner = 0; corner < 3; ++corner) {
            if (!seen[entry.corners.at(corner)]) {
                seen[entry.corners.at(corner)] = true;
                const Spot spot{entry.corners, glm::mat3{1}[corner]};
                note(on_coarser.find(spot, faults.top().first), spot);
            }
        }
    }
    Surface::Search on_finer{finer};
    for (const Surface::Entry& entry : coarser.entries_) {
        for (const glm::vec3 shares :
             {glm::vec3{1.0F / 3}, {0.5F, 0.5F, 0}, {0, 0.5F, 0.5F}, {0.5F, 0, 0.5F}}) {
            const float difference = on_finer.find({entry.corners, shares}, faults.top().first);
            note(difference, on_finer.nearest);
        }
    }
    Deviation found;
    for (; !faults.empty(); faults.pop()) {
        found.largest = faults.top().first;
        if (found.largest > 0) {
            found.worst.push_back(faults.top().second);
        }
    }
    return found;
}

}  // namespace troupe::import
