#include "drivers/physics/shape_builder.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/files.hpp>
#include <troupe/ext/text.hpp>

#include "source/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::import {
namespace {

/// In metres. An extent below `no_extent` counts as zero, and becomes `least_thickness`.
constexpr double no_extent = 1e-6;
constexpr double least_thickness = 0.01;

bool is_upright(const Volume& volume) {
    const glm::dquat& turn = volume.rotation;
    return glm::length(glm::dvec3{turn.x, turn.y, turn.z}) < 1e-7;
}

}  // namespace

Extents extents_of(std::span<const glm::dvec3> points) {
    if (points.empty()) {
        throw Error{"a mesh has no vertices"};
    }
    glm::dvec3 low = points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {high - low, (low + high) / 2.0};
}

std::string json_of(const glm::dvec3& vector) {
    if (!glm::all(glm::lessThanEqual(glm::abs(vector), glm::dvec3{farthest}))) {
        throw Error{"it has a length or a speed that is not finite, or is beyond 100 km"};
    }
    return fmt::format("[{:.8g}, {:.8g}, {:.8g}]", vector.x, vector.y, vector.z);
}

ShapeBuilder::ShapeBuilder(Job& job) : job_{job} {
    for (const Node& node : job.tree.nodes()) {
        for (const Node* child : node.children) {
            parents_[child] = &node;
        }
    }
}

void ShapeBuilder::warn(const std::string& warning) const {
    job_.warnings.push_back(ext::valid_utf8(warning));
}

void ShapeBuilder::attempt(const std::string& what, const std::function<void()>& work) const {
    try {
        work();
    } catch (const Error& error) {
        warn(fmt::format("{} is left out: {}", what, error.what()));
    }
}

std::size_t ShapeBuilder::add_mesh(MeshData mesh) {
    // Every mesh names a material, drawn or not.
    if (job_.model.materials.empty()) {
        job_.model.materials.emplace_back();
    }
    // Lines and points move up by one, to stay last.
    std::size_t part = job_.parts.size();
    for (; part > 0 && job_.parts[part - 1].corners < 3; --part) {
        for (const Part::Use& use : job_.parts[part - 1].uses) {
            std::ranges::replace(use.holder->behaviours, visual_text(job_.file, part - 1),
                                 visual_text(job_.file, part));
        }
    }
    const auto place = static_cast<std::ptrdiff_t>(part);
    job_.model.meshes.insert(job_.model.meshes.begin() + place, std::move(mesh));
    job_.parts.emplace(job_.parts.begin() + place);
    return part;
}

std::vector<glm::dvec3> ShapeBuilder::points_of(std::size_t part) const {
    std::vector<glm::dvec3> points;
    for (const Vertex& vertex : job_.model.meshes[part].vertices) {
        points.emplace_back(vertex.position);
    }
    return points;
}

void ShapeBuilder::add_shapes(Node& node, std::vector<Volume> volumes) {
    const bool alone = volumes.size() == 1 && is_upright(volumes.front());
    bool thin = false;
    std::vector<std::string> texts;
    for (Volume& volume : volumes) {
        thin = thicken(volume) || thin;
        const std::string offset = json_of(volume.middle);
        texts.push_back(fmt::format(R"({{"type": "Shape", "kind": "{}", {}, "offset": {}}})",
                                    volume.kind, shape_text(volume), alone ? offset : "[0, 0, 0]"));
    }
    if (thin) {
        warn(fmt::format("a shape of '{}' has an extent of zero, and is made {} cm thick",
                         node.name, least_thickness * 100));
    }
    shaped_.insert(&node);
    node.behaviours.push_back(alone ? texts.front() : R"({"type": "Shape", "kind": "compound"})");
    for (std::size_t index = 0; !alone && index < volumes.size(); ++index) {
        Node& child = job_.tree.add_child(node, "shape");
        child.pose = {.position = volumes[index].middle,
                      .rotation = glm::quat{volumes[index].rotation}};
        child.behaviours.push_back(texts[index]);
    }
}

/// Triangles need no thickness.
bool ShapeBuilder::thicken(Volume& volume) const {
    if (volume.kind == "mesh") {
        return false;
    }
    const bool hull = volume.kind == "hull";
    std::vector<glm::dvec3> points = volume.part ? points_of(*volume.part) : volume.points;
    const glm::dvec3 size = hull ? extents_of(points).size : volume.size;
    bool thin = false;
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] < no_extent) {
            thin = true;
            volume.size[axis] = least_thickness;
            for (std::size_t index = 0, count = points.size(); index < count; ++index) {
                points[index][axis] -= least_thickness / 2;
                points.push_back(points[index]);
                points.back()[axis] += least_thickness;
            }
        }
    }
    if (thin) {
        volume.points = std::move(points);
        volume.part.reset();
    }
    return thin;
}

std::string ShapeBuilder::shape_text(const Volume& volume) const {
    if (volume.part) {
        return fmt::format(R"("file": {}, "part": {})",
                           json_string(ext::name_of(job_.file.filename())), *volume.part);
    }
    if (volume.points.empty()) {
        return R"("size": )" + json_of(volume.size);
    }
    std::vector<std::string> points(volume.points.size());
    std::ranges::transform(volume.points, points.begin(), json_of);
    return fmt::format(R"("points": [{}])", fmt::join(points, ", "));
}

glm::dmat4 ShapeBuilder::matrix_in_model(const Node& node) const {
    glm::dmat4 matrix{1};
    for (const Node* at = &node; parents_.contains(at); at = parents_.at(at)) {
        const Pose& pose = at->pose;
        matrix = glm::dmat4{glm::scale(
                     glm::translate(glm::mat4{1}, pose.position) * glm::mat4_cast(pose.rotation),
                     pose.scale)} *
                 matrix;
    }
    return matrix;
}

std::string ShapeBuilder::path_between(const Node& from, const Node& to) const {
    std::vector<std::string_view> steps;
    for (const Node* at = &to; parents_.contains(at); at = parents_.at(at)) {
        steps.emplace_back(at->name);
    }
    for (const Node* at = &from; parents_.contains(at); at = parents_.at(at)) {
        steps.emplace_back("..");
    }
    return fmt::format("{}", fmt::join(steps.rbegin(), steps.rend(), "/"));
}

}  // namespace troupe::import
