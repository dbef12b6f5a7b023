#include "collada/transforms.hpp"

#include <troupe/core/error.hpp>

#include "collada/xml.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <set>
#include <span>

namespace troupe::import {
namespace {

using pugi::xml_node;

void set_numbers(xml_node element, std::span<const double> numbers) {
    element.text() = fmt::format("{:.9g}", fmt::join(numbers, " ")).c_str();
}

/// COLLADA writes a matrix row by row.
void set_matrix(xml_node element, const glm::dmat4& matrix) {
    const glm::dmat4 rows = glm::transpose(matrix);
    set_numbers(element, {glm::value_ptr(rows), 16});
}

std::vector<double> exactly(std::size_t count, xml_node element) {
    std::vector<double> numbers = numbers_in(element);
    if (numbers.size() != count) {
        throw Error{fmt::format("a <{}> has {} numbers, and needs {}", element.name(),
                                numbers.size(), count)};
    }
    return numbers;
}

/// The normalised part of `vector` that is perpendicular to `axis`, or zero if there is none.
glm::dvec3 square_to(const glm::dvec3& axis, const glm::dvec3& vector) {
    const glm::dvec3 rest = glm::cross(glm::cross(axis, vector), axis);
    return glm::length(rest) > 0 ? glm::normalize(rest) : rest;
}

/// As in the pictures of Khronos's conformance tests: points slide along the first axis, and the
/// second leans by the angle.
glm::dmat4 matrix_of_skew(xml_node skew) {
    const std::vector<double> numbers = exactly(7, skew);
    const glm::dvec3 slide = glm::make_vec3(&numbers[1]);
    const glm::dvec3 leaning = square_to(slide, glm::make_vec3(&numbers[4]));
    if (leaning == glm::dvec3{0}) {
        return glm::dmat4{1};
    }
    const double slope = std::tan(glm::radians(numbers[0]));
    return glm::dmat4{glm::dmat3{1} + glm::outerProduct(glm::normalize(slide) * slope, leaning)};
}

/// From an element's unit and axes to the file's.
glm::dmat4 to_file(xml_node element, xml_node root) {
    const double scale = metres_per_unit(element) / metres_per_unit(root);
    return glm::dmat4{glm::dmat3{glm::transpose(to_y_up(root)) * to_y_up(element)} * scale};
}

glm::dmat4 turn_in(const glm::dmat4& change) {
    return glm::dmat4{glm::dmat3{change} / glm::length(change[0])};
}

void convert_node(xml_node node, const glm::dmat4& change) {
    set_matrix(node.prepend_child("matrix"), change);
    set_matrix(node.append_child("matrix"), glm::inverse(change));
    // A camera or a light still faces along the -Z of the axes that it was placed in.
    for (const auto& [instance, name] :
         {std::pair{"instance_camera", "camera"}, std::pair{"instance_light", "light"}}) {
        while (node.child(instance) && turn_in(change) != glm::dmat4{1}) {
            xml_node turned = node.append_child("node");
            turned.append_attribute("name") = name;
            set_matrix(turned.append_child("matrix"), turn_in(change));
            turned.append_move(node.child(instance));
        }
    }
}

void convert_vectors(xml_node source, const glm::dmat3& change) {
    const xml_node accessor = source.child("technique_common").child("accessor");
    const std::size_t stride = std::max(3U, accessor.attribute("stride").as_uint());
    std::vector<double> numbers = numbers_in(source.child("float_array"));
    for (std::size_t at = accessor.attribute("offset").as_uint(); at + 3 <= numbers.size();
         at += stride) {
        const glm::dvec3 changed = change * glm::make_vec3(&numbers[at]);
        std::copy_n(glm::value_ptr(changed), 3, &numbers[at]);
    }
    set_numbers(source.child("float_array"), numbers);
}

void convert_matrices(xml_node element, const glm::dmat4& change) {
    std::vector<double> numbers = numbers_in(element);
    for (std::size_t at = 0; at + 16 <= numbers.size(); at += 16) {
        const glm::dmat4 rows = glm::transpose(
            change * glm::transpose(glm::make_mat4(&numbers[at])) * glm::inverse(change));
        std::copy_n(glm::value_ptr(rows), 16, &numbers[at]);
    }
    set_numbers(element, numbers);
}

void convert_sources(xml_node root) {
    static const std::set<std::string_view> directions{"BINORMAL", "NORMAL", "TANGENT",
                                                       "TEXBINORMAL", "TEXTANGENT"};
    const ElementIndex index{root};
    std::set<xml_node> converted;
    for (const xml_node input : elements_named(root, "input")) {
        const xml_node source = index.find("source", input.attribute("source").value());
        const glm::dmat4 change = source ? to_file(source, root) : glm::dmat4{1};
        if (change == glm::dmat4{1} || !converted.insert(source).second) {
            continue;
        }
        const std::string_view semantic = input.attribute("semantic").value();
        if (semantic == "POSITION" || directions.contains(semantic)) {
            convert_vectors(source, glm::dmat3{semantic == "POSITION" ? change : turn_in(change)});
        } else if (semantic == "INV_BIND_MATRIX") {
            convert_matrices(source.child("float_array"), change);
        }
    }
}

}  // namespace

void simplify_transforms(xml_node root) {
    for (xml_node skew : elements_named(root, "skew")) {
        set_matrix(skew, matrix_of_skew(skew));
        skew.set_name("matrix");
        // An animation of the skew would write an angle into the matrix.
        skew.remove_attribute("sid");
    }
    for (const xml_node look : elements_named(root, "lookat")) {
        std::vector<double> numbers = exactly(9, look);
        const glm::dvec3 up =
            square_to(glm::make_vec3(&numbers[3]) - glm::make_vec3(numbers.data()),
                      glm::make_vec3(&numbers[6]));
        std::copy_n(glm::value_ptr(up), 3, &numbers[6]);
        set_numbers(look, numbers);
    }
}

void apply_nested_assets(xml_node root) {
    const auto is_nested = [&](xml_node asset) { return asset.parent() != root; };
    if (std::ranges::none_of(elements_named(root, "asset"), is_nested)) {
        return;
    }
    for (const xml_node node : elements_named(root, "node")) {
        if (const glm::dmat4 change = to_file(node, root); change != glm::dmat4{1}) {
            convert_node(node, change);
        }
    }
    for (const xml_node bind : elements_named(root, "bind_shape_matrix")) {
        convert_matrices(bind, to_file(bind, root));
    }
    convert_sources(root);
}

}  // namespace troupe::import
