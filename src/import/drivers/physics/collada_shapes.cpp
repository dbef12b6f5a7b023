#include "drivers/physics/collada_shapes.hpp"

#include <troupe/core/error.hpp>

#include "model/polygons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

namespace troupe::import {
namespace {

using pugi::xml_node;
using std::numbers::pi;

/// The size of the slab that replaces a plane, in metres.
constexpr glm::dvec3 slab{1000, 10, 1000};

glm::dmat4 turn_to_file(xml_node element) {
    return glm::transpose(to_y_up(element.root().child("COLLADA"))) * to_y_up(element);
}

std::vector<double> numbers_of(xml_node element, std::size_t count) {
    std::vector<double> numbers = numbers_in(element);
    if (numbers.size() != count) {
        throw Error{fmt::format("a <{}> has {} numbers, and needs {}", element.name(),
                                numbers.size(), count)};
    }
    return numbers;
}

/// In metres. The last number is repeated if any are missing.
glm::dvec3 lengths_in(xml_node owner, const char* name) {
    std::vector<double> numbers = numbers_in(owner.child(name));
    if (numbers.empty() || !std::ranges::all_of(numbers, [](double each) {
            return each >= 0 && std::isfinite(each);
        })) {
        throw Error{fmt::format("a <{}> needs a finite <{}> of 0 or more", owner.name(), name)};
    }
    numbers.resize(3, numbers.back());
    return glm::dvec3{numbers[0], numbers[1], numbers[2]} * metres_per_unit(owner);
}

ColladaShape primitive(std::string_view kind, const glm::dvec3& size, double capacity,
                       const glm::dmat4& frame) {
    return {{kind, size, frame[3], glm::quat_cast(frame)}, capacity, frame[3]};
}

ColladaShape plane(xml_node element, const glm::dmat4& frame) {
    const std::vector<double> equation = numbers_of(element.child("equation"), 4);
    const glm::dvec3 normal{equation[0], equation[1], equation[2]};
    if (!std::isnormal(glm::length(normal))) {
        throw Error{"a <plane> faces no way"};
    }
    const double height = -equation[3] * metres_per_unit(element) / glm::length(normal);
    const glm::dmat4 upright =
        frame * glm::mat4_cast(glm::dquat{glm::dvec3{0, 1, 0}, glm::normalize(normal)});
    ColladaShape shape =
        primitive("box", slab, 0, glm::translate(upright, {0, height - (slab.y / 2), 0}));
    shape.endless = true;
    return shape;
}

/// The radii along X, Y and Z. A flat end has a radius of 0 along Y.
glm::dvec3 radii_in(xml_node element, const char* name, bool capped) {
    const glm::dvec3 given = lengths_in(element, name);
    if (capped && numbers_in(element.child(name)).size() == 3) {
        return given;
    }
    return {given.x, capped ? std::min(given.x, given.y) : 0, given.y};
}

void add_end(std::vector<glm::dvec3>& points, const glm::dvec3& radii, const glm::dmat4& frame) {
    constexpr int around = 24;
    constexpr int rings = 4;
    points.emplace_back(frame * glm::dvec4{0, radii.y, 0, 1});
    for (int ring = 0; ring < (radii.y != 0 ? rings : 1); ++ring) {
        const double rise = pi / 2 * ring / rings;
        for (int step = 0; step < around; ++step) {
            const double angle = 2 * pi * step / around;
            const glm::dvec3 way{std::cos(angle) * std::cos(rise), std::sin(rise),
                                 std::sin(angle) * std::cos(rise)};
            points.emplace_back(frame * glm::dvec4{way * radii, 1});
        }
    }
}

/// A cylinder or a capsule, tapered or not. If no primitive fits, it becomes a hull.
ColladaShape round_shape(xml_node element, const glm::dmat4& frame) {
    const std::string_view name = element.name();
    const bool capped = name.ends_with("capsule");
    const bool tapered = name.starts_with("tapered");
    const glm::dvec3 top = radii_in(element, tapered ? "radius1" : "radius", capped);
    const glm::dvec3 bottom = radii_in(element, tapered ? "radius2" : "radius", capped);
    const double height = lengths_in(element, "height").x;
    const auto area = [](const glm::dvec3& radii) { return pi * radii.x * radii.z; };
    const double capacity = (height * (area(top) + area(top + bottom) + area(bottom)) / 6) +
                            (2 * ((area(top) * top.y) + (area(bottom) * bottom.y)) / 3);
    if (top == bottom && top.x == top.z && (!capped || top.y == top.x)) {
        return primitive(capped ? "capsule" : "cylinder", (top * 2.0) + glm::dvec3{0, height, 0},
                         capacity, frame);
    }
    ColladaShape shape{{.kind = "hull"}, capacity, frame[3]};
    add_end(shape.volume.points, top, glm::translate(frame, {0, height / 2, 0}));
    add_end(shape.volume.points, bottom * glm::dvec3{1, -1, 1},
            glm::translate(frame, {0, -height / 2, 0}));
    return shape;
}

void add_face(MeshData& mesh, std::span<const std::int64_t> corners, std::string_view kind) {
    std::vector<glm::dvec3> points;
    for (const std::int64_t corner : corners) {
        if (static_cast<std::size_t>(corner) >= mesh.vertices.size()) {
            throw Error{fmt::format("a mesh has no vertex {}", corner)};
        }
        points.emplace_back(mesh.vertices[corner].position);
    }
    const bool is_polygon = kind.starts_with("poly");
    const bool strip = kind == "tristrips";
    std::vector<unsigned> order = is_polygon ? cut_polygon(points) : std::vector<unsigned>{};
    for (unsigned last = 2; !is_polygon && last < corners.size(); ++last) {
        const unsigned swap = strip ? last % 2 : 0;
        order.insert(order.end(), {strip ? last - 2 + swap : 0, last - 1 - swap, last});
    }
    for (const unsigned place : order) {
        mesh.indices.push_back(static_cast<std::uint32_t>(corners[place]));
    }
}

void add_faces(MeshData& mesh, xml_node faces) {
    const std::string_view kind = faces.name();
    std::size_t stride = 1;
    for (const xml_node input : faces.children("input")) {
        stride = std::max(stride, std::size_t{input.attribute("offset").as_uint()} + 1);
    }
    const std::size_t offset =
        faces.find_child_by_attribute("input", "semantic", "VERTEX").attribute("offset").as_uint();
    const std::vector<std::int64_t> counts = collada::integers_in(faces.child("vcount"));
    for (const xml_node list : elements_named(faces, "p")) {
        const std::vector<std::int64_t> indices = collada::integers_in(list);
        std::vector<std::int64_t> corners;
        for (std::size_t at = offset; at < indices.size(); at += stride) {
            corners.push_back(indices[at]);
        }
        std::size_t face = 0;
        for (std::span<const std::int64_t> rest = corners; !rest.empty(); ++face) {
            const std::size_t listed =
                face < counts.size() ? static_cast<std::size_t>(counts[face]) : rest.size();
            const std::size_t count = std::min(kind == "triangles" ? 3 : listed, rest.size());
            add_face(mesh, rest.first(count), kind);
            rest = rest.subspan(count);
        }
    }
}

MeshData mesh_in(const collada::Document& document, xml_node element, const glm::dmat4& matrix) {
    const collada::Table positions =
        document.table(document.input(element.child("vertices"), "POSITION"));
    MeshData mesh;
    for (std::size_t at = 0; positions.width >= 3 && at < positions.size(); ++at) {
        const std::span<const double> row = positions.row(static_cast<std::int64_t>(at));
        const glm::dvec3 point = matrix * glm::dvec4{row[0], row[1], row[2], 1};
        if (!(glm::length(point) <= farthest)) {
            throw Error{"a mesh has a vertex that is not finite, or is beyond 100 km"};
        }
        mesh.vertices.push_back({.position = point});
    }
    for (const char* kind : {"triangles", "polylist", "polygons", "trifans", "tristrips"}) {
        for (const xml_node faces : element.children(kind)) {
            add_faces(mesh, faces);
        }
    }
    return mesh;
}

}  // namespace

glm::dvec3 vector_in(xml_node element, const glm::dvec3& otherwise) {
    if (!element) {
        return otherwise;
    }
    const std::vector<double> numbers = numbers_of(element, 3);
    return {numbers[0], numbers[1], numbers[2]};
}

glm::dmat4 frame_in(xml_node element) {
    glm::dmat4 frame = turn_to_file(element);
    for (const xml_node step : element.children()) {
        if (const std::string_view name = step.name(); name == "translate") {
            frame = glm::translate(frame, vector_in(step, {}) * metres_per_unit(element));
        } else if (name == "rotate") {
            const std::vector<double> turn = numbers_of(step, 4);
            if (const glm::dvec3 axis{turn[0], turn[1], turn[2]}; axis != glm::dvec3{0}) {
                frame = glm::rotate(frame, glm::radians(turn[3]), axis);
            }
        }
    }
    if (!std::isfinite(glm::determinant(frame)) || !(glm::length(frame[3]) <= farthest)) {
        throw Error{
            fmt::format("the pose of a <{}> is not finite, or is beyond 100 km", element.name())};
    }
    return frame;
}

ColladaShape ColladaShapes::read(xml_node shape, const Node& node, bool dynamic) {
    const glm::dmat4 frame = frame_in(shape);
    for (const xml_node element : shape.children()) {
        const std::string_view name = element.name();
        if (name == "box") {
            const glm::dvec3 size = lengths_in(element, "half_extents") * 2.0;
            return primitive("box", size, size.x * size.y * size.z, frame);
        }
        if (name == "sphere") {
            const double width = lengths_in(element, "radius").x * 2;
            return primitive("sphere", glm::dvec3{width}, pi / 6 * width * width * width, frame);
        }
        if (name == "plane") {
            return plane(element, frame);
        }
        if (name.ends_with("cylinder") || name.ends_with("capsule")) {
            return round_shape(element, frame);
        }
    }
    const xml_node instance = shape.child("instance_geometry");
    if (!instance) {
        throw Error{"a <shape> has no geometry"};
    }
    // Geometries are already in the unit and axes of the whole file.
    const glm::dmat4 matrix = glm::dmat4{node.pose.shear} * frame *
                              glm::dmat4{glm::transpose(glm::dmat3{turn_to_file(shape)}) *
                                         metres_per_unit(document_.root())};
    ColladaShape made =
        convert(document_.at({"geometry"}, instance.attribute("url").value()), matrix);
    made.volume.kind = dynamic ? "hull" : made.volume.kind;
    return made;
}

ColladaShape ColladaShapes::convert(xml_node geometry, const glm::dmat4& matrix) {
    for (auto [known, end] = converted_.equal_range(geometry); known != end; ++known) {
        if (known->second.matrix == matrix) {
            return known->second.shape;
        }
    }
    const xml_node convex = geometry.child("convex_mesh");
    const pugi::xml_attribute hull_of = convex.attribute("convex_hull_of");
    const xml_node source = hull_of ? document_.at({"geometry"}, hull_of.value()) : geometry;
    MeshData mesh =
        mesh_in(document_,
                source.child("mesh") ? source.child("mesh") : source.child("convex_mesh"), matrix);
    const std::vector<std::uint32_t> indices = mesh.indices;
    const std::size_t part = builder_.add_mesh(std::move(mesh));
    const std::vector<glm::dvec3> points = builder_.points_of(part);
    const auto [size, middle] = extents_of(points);
    double capacity = indices.empty() ? size.x * size.y * size.z : 0;
    for (std::size_t at = 0; at < indices.size(); at += 3) {
        capacity += glm::determinant(glm::dmat3{points[indices[at]] - middle,
                                                points[indices[at + 1]] - middle,
                                                points[indices[at + 2]] - middle}) /
                    6;
    }
    const ColladaShape shape{{.kind = convex || indices.empty() ? "hull" : "mesh", .part = part},
                             std::abs(capacity),
                             middle};
    converted_.emplace(geometry, Converted{matrix, shape});
    return shape;
}

}  // namespace troupe::import
