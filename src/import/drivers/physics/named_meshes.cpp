#include "drivers/physics/named_meshes.hpp"

#include "source/json_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace troupe::import {
namespace {

using Points = std::span<const glm::dvec3>;

struct Convention {
    /// A mark that starts with '-' is a suffix of the name, and any other is a prefix.
    std::string_view mark;
    std::string_view kind;
    bool drawn = false;
};

constexpr std::array<Convention, 8> conventions{{{"-col", "mesh", true},
                                                 {"-colonly", "mesh"},
                                                 {"-convcol", "hull", true},
                                                 {"-convcolonly", "hull"},
                                                 {"UCX_", "hull"},
                                                 {"UBX_", "box"},
                                                 {"USP_", "sphere"},
                                                 {"UCP_", "capsule"}}};

const Convention* convention_of(std::string_view name) {
    // Copies are numbered, as in "wall-col.001" and "wall-col_2".
    const std::string_view stem = name.substr(0, name.find_last_not_of("._0123456789") + 1);
    const auto found = std::ranges::find_if(conventions, [&](const Convention& each) {
        return each.mark.starts_with('-') ? stem.ends_with(each.mark) : name.starts_with(each.mark);
    });
    return found != conventions.end() ? &*found : nullptr;
}

bool are_corners(Points points, const Extents& box) {
    return std::ranges::all_of(points, [&](const glm::dvec3& point) {
        return glm::distance(glm::abs(point - box.middle), box.size / 2.0) <=
               1e-4 * glm::length(box.size);
    });
}

/// The thinnest capsule along one of the node's axes, or along the line through the farthest point.
Volume capsule_around(Points points, const glm::dvec3& middle) {
    const glm::dvec3 tip = std::ranges::max(
        points, {}, [&](const glm::dvec3& at) { return glm::distance(at, middle); });
    std::optional<Volume> best;
    for (const glm::dvec3& way :
         {glm::dvec3{0, 1, 0}, glm::dvec3{1, 0, 0}, glm::dvec3{0, 0, 1}, tip - middle}) {
        if (way == glm::dvec3{0}) {
            continue;
        }
        const glm::dvec3 axis = glm::normalize(way);
        glm::dvec3 half{0};
        for (const glm::dvec3& point : points) {
            const double out = glm::length(glm::cross(point - middle, axis));
            half = glm::max(half, {out, std::abs(glm::dot(point - middle, axis)), out});
        }
        if (!best || half.x * 2 < best->size.x * 0.999) {
            best = {"capsule", half * 2.0, middle, glm::dquat{glm::dvec3{0, 1, 0}, axis}};
        }
    }
    return *best;
}

Volume volume_of(const ShapeBuilder& builder, std::string_view kind, std::size_t part) {
    const std::vector<glm::dvec3> points = builder.points_of(part);
    const Extents box = extents_of(points);
    if (kind == "capsule") {
        return capsule_around(points, box.middle);
    }
    if (kind == "sphere") {
        return {kind, glm::dvec3{std::max({box.size.x, box.size.y, box.size.z})}, box.middle};
    }
    if (kind == "box" && are_corners(points, box)) {
        return {kind, box.size, box.middle};
    }
    // A box whose vertices were rotated becomes a hull.
    return {.kind = kind == "mesh" ? kind : "hull", .part = part};
}

std::size_t joined(ShapeBuilder& builder, const std::vector<std::size_t>& parts) {
    if (parts.size() == 1) {
        return parts.front();
    }
    MeshData whole;
    for (const std::size_t part : parts) {
        const MeshData& mesh = builder.job().model.meshes[part];
        for (const std::uint32_t index : mesh.indices) {
            whole.indices.push_back(static_cast<std::uint32_t>(whole.vertices.size()) + index);
        }
        whole.vertices.insert(whole.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    }
    return builder.add_mesh(std::move(whole));
}

/// Returns the parts with triangles of each node that is named as a shape. Stops drawing those
/// nodes' meshes, where the name says so.
std::map<const Node*, std::vector<std::size_t>> take_parts(ShapeBuilder& builder) {
    std::vector<Part>& parts = builder.job().parts;
    std::map<const Node*, std::vector<std::size_t>> taken;
    for (std::size_t part = 0; part < parts.size(); ++part) {
        std::vector<Part::Use> drawn;
        for (const Part::Use& use : parts[part].uses) {
            const Convention* convention =
                builder.has_shape(*use.node) ? nullptr : convention_of(use.node->name);
            if (convention != nullptr && parts[part].corners == 3) {
                taken[use.node].push_back(part);
            } else if (convention != nullptr && !taken.contains(use.node)) {
                builder.warn(fmt::format(
                    "the shape of '{}' is left out: it has only lines or points", use.node->name));
            }
            if (convention == nullptr || convention->drawn) {
                drawn.push_back(use);
            } else {
                std::erase(use.holder->behaviours, visual_text(builder.job().file, part));
            }
        }
        parts[part].uses = std::move(drawn);
    }
    return taken;
}

}  // namespace

void add_named_meshes(ShapeBuilder& builder) {
    std::map<const Node*, std::vector<std::size_t>> parts = take_parts(builder);
    // Adding a shape may add a node, so the nodes are listed first.
    std::vector<Node*> named;
    for (Node& node : builder.job().tree.nodes()) {
        if (parts.contains(&node)) {
            named.push_back(&node);
        }
    }
    for (Node* node : named) {
        builder.attempt(fmt::format("the shape of '{}'", node->name), [&] {
            builder.add_shapes(*node, {volume_of(builder, convention_of(node->name)->kind,
                                                 joined(builder, parts[node]))});
        });
    }
}

}  // namespace troupe::import
