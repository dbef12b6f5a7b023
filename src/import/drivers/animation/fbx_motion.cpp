#include "drivers/animation/fbx_motion.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe::import {
namespace {

constexpr std::array<std::string_view, 3> pose_properties{"Lcl Translation", "Lcl Rotation",
                                                          "Lcl Scaling"};
constexpr std::array<std::string_view, 3> axis_properties{"d|X", "d|Y", "d|Z"};
/// For each "RotationOrder", the axes in the order in which they turn.
constexpr std::array<std::string_view, 6> rotation_orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};

glm::dvec3 vector_of(const FbxObject& object, std::string_view field, double otherwise = 0) {
    const std::vector<double> numbers = object.numbers(field);
    return numbers.size() < 3 ? glm::dvec3{otherwise}
                              : glm::dvec3{numbers[0], numbers[1], numbers[2]};
}

glm::dmat4 shifted_by(glm::dvec3 shift) {
    return glm::translate(glm::dmat4{1}, shift);
}

glm::dmat4 turned_by(glm::dvec3 degrees, std::size_t order = 0) {
    glm::dmat4 product{1};
    for (const char letter : rotation_orders.at(order)) {
        const int axis = letter - 'x';
        product =
            glm::rotate(glm::dmat4{1}, glm::radians(degrees[axis]), glm::dmat3{1}[axis]) * product;
    }
    return product;
}

}  // namespace

FbxMotion::FbxMotion(const FbxObject& model, const std::set<const FbxObject*>& playing) {
    for (std::size_t i = 0; i < vectors_.size(); ++i) {
        Vector& vector = vectors_[i];
        vector.rest = vector_of(model, pose_properties[i], i == 2 ? 1 : 0);
        int layers = 0;
        for (const auto& [node, property] : model.links) {
            if (property != pose_properties[i] || !playing.contains(node) || node->links.empty()) {
                continue;
            }
            is_layered_ = is_layered_ || ++layers > 1;
            for (const auto& [curve, part] : node->links) {
                if (const auto* axis = std::ranges::find(axis_properties, part);
                    axis != axis_properties.end()) {
                    vector.curves.at(axis - axis_properties.begin()) = FbxCurve{*curve};
                }
            }
        }
    }
    const glm::dvec3 turning = vector_of(model, "RotationPivot");
    const glm::dvec3 scaling = vector_of(model, "ScalingPivot");
    pivots_ = {shifted_by(vector_of(model, "RotationOffset") + turning) *
                   turned_by(vector_of(model, "PreRotation")),
               glm::transpose(turned_by(vector_of(model, "PostRotation"))) *
                   shifted_by(vector_of(model, "ScalingOffset") + scaling - turning),
               shifted_by(-scaling)};
    const double order = model.number("RotationOrder").value_or(0);
    rotation_order_ =
        order >= 0 && order < rotation_orders.size() ? static_cast<std::size_t>(order) : 0;
}

bool FbxMotion::improves_on_assimp() const {
    const auto is_shaped = [](const Vector& vector) {
        return std::ranges::any_of(vector.curves, &FbxCurve::is_shaped);
    };
    // A turn goes the shortest way if it is less than a half, and nearly about one axis.
    constexpr double slight_degrees = 5;
    std::array<double, 3> turns{};
    std::ranges::transform(vectors_[1].curves, turns.begin(), &FbxCurve::largest_change);
    std::ranges::sort(turns);
    return !is_layered_ && (std::ranges::any_of(vectors_, is_shaped) || turns[1] > slight_degrees ||
                            turns[2] >= 180);
}

std::vector<double> FbxMotion::times() const {
    std::vector<double> all;
    for (const Vector& vector : vectors_) {
        for (const FbxCurve& curve : vector.curves) {
            all.insert(all.end(), curve.times().begin(), curve.times().end());
        }
    }
    return all;
}

glm::dmat4 FbxMotion::at(double time) const {
    return shifted_by(vectors_[0].at(time)) * pivots_[0] *
           turned_by(vectors_[1].at(time), rotation_order_) * pivots_[1] *
           glm::scale(glm::dmat4{1}, vectors_[2].at(time)) * pivots_[2];
}

glm::dvec3 FbxMotion::Vector::at(double time) const {
    return {curves[0].at(time, rest.x), curves[1].at(time, rest.y), curves[2].at(time, rest.z)};
}

}  // namespace troupe::import
