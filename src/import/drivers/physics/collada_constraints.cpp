// COLLADA measures limits between two frames, but a `Joint` measures them from the pose in which it
// was joined. So the offset between the frames in the file's pose is subtracted from the limits.

#include "drivers/physics/collada_constraints.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/text.hpp>

#include "drivers/physics/collada_shapes.hpp"
#include "source/json_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace troupe::import {
namespace {

using pugi::xml_node;

/// The rounding error between two frames that are meant to coincide, in metres or degrees.
constexpr double rounding = 1e-3;

/// Limits for each axis. An axis whose `least` is above its `most` is free.
struct Limits {
    glm::dvec3 least{0};
    glm::dvec3 most{0};

    [[nodiscard]] bool locked(int axis) const { return least[axis] == 0 && most[axis] == 0; }
    [[nodiscard]] bool free(int axis) const { return least[axis] > most[axis]; }
};

struct Measure {
    double unit = 1;
    /// A range this wide, centred on 0, counts as unlimited.
    double whole = 0;
    glm::dvec3 at_rest{0};
    bool reversed = false;
};

Limits limits_in(xml_node element, const Measure& measure) {
    const glm::dvec3 least = vector_in(element.child("min"), glm::dvec3{0}) * measure.unit;
    const glm::dvec3 most = vector_in(element.child("max"), glm::dvec3{0}) * measure.unit;
    Limits limits;
    for (int axis = 0; axis < 3; ++axis) {
        const double rest = std::abs(measure.at_rest[axis]) < rounding ? 0 : measure.at_rest[axis];
        const auto from_rest = [&](double limit) {
            return std::clamp(limit - rest, -measure.whole / 2, measure.whole / 2);
        };
        const bool limited = least[axis] <= most[axis] &&
                             (least[axis] > -measure.whole / 2 || most[axis] < measure.whole / 2);
        limits.least[axis] = limited ? from_rest(least[axis]) : 1;
        limits.most[axis] = limited ? from_rest(most[axis]) : -1;
    }
    return measure.reversed ? Limits{-limits.most, -limits.least} : limits;
}

std::string freedom_text(const Limits& travel, Limits angles) {
    const bool pinned = travel.locked(0) && travel.locked(1) && travel.locked(2);
    if (pinned && angles.free(0) && angles.free(1) && angles.free(2)) {
        return R"("kind": "ball")";
    }
    for (int axis = 0; pinned && axis < 3; ++axis) {
        if (!angles.locked(axis) && angles.locked((axis + 1) % 3) &&
            angles.locked((axis + 2) % 3)) {
            const std::string limits =
                fmt::format(R"(, "min": {}, "max": {})", angles.least[axis], angles.most[axis]);
            return fmt::format(R"("kind": "hinge", "axis": {}{})", json_of(glm::dmat3{1}[axis]),
                               angles.free(axis) ? "" : limits);
        }
    }
    angles.least.y = std::clamp(angles.least.y, -90.0, 90.0);
    angles.most.y = std::clamp(angles.most.y, -90.0, 90.0);
    return fmt::format(R"("kind": "custom", "min_travel": {}, "max_travel": {}, )"
                       R"("min_angles": {}, "max_angles": {})",
                       json_of(travel.least), json_of(travel.most), json_of(angles.least),
                       json_of(angles.most));
}

std::string spring_text(xml_node spring, std::string_view prefix, double unit) {
    const auto amount = [&](const char* name, double otherwise) {
        return std::clamp(number_in(spring.child(name), otherwise) * unit, 0.0, 1e12);
    };
    return spring ? fmt::format(R"(, "{0}stiffness": {1}, "{0}damping": {2})", prefix,
                                amount("stiffness", 1), amount("damping", 0))
                  : "";
}

Pose pose_in_model(const ShapeBuilder& builder, const Attachment& end) {
    return decompose(end.node != nullptr ? builder.matrix_in_model(*end.node) * end.frame
                                         : end.frame);
}

}  // namespace

void add_joint(ShapeBuilder& builder, xml_node constraint, Attachment moving,
               Attachment reference) {
    const auto is_body = [&](const Attachment& end) {
        return end.node != nullptr && builder.has_shape(*end.node);
    };
    const Pose from = pose_in_model(builder, reference);
    const Pose to = pose_in_model(builder, moving);
    const bool reversed = !is_body(moving);
    if (reversed) {
        std::swap(moving, reference);
    }
    if (!is_body(moving) || moving.node == reference.node) {
        throw Error{"it needs a rigid body, and something else to join it to"};
    }

    const xml_node values = constraint.child("technique_common");
    const double unit = metres_per_unit(constraint);
    const glm::quat back = glm::inverse(from.rotation);
    const Limits travel =
        limits_in(values.child("limits").child("linear"),
                  {unit, 2 * farthest, back * (to.position - from.position), reversed});
    const Limits angles =
        limits_in(values.child("limits").child("swing_cone_and_twist"),
                  {1, 360, glm::degrees(glm::eulerAngles(back * to.rotation)), reversed});
    std::string text = fmt::format(R"({{"type": "Joint", "enabled": {}, "collide": {}, {}{}{})",
                                   values.child("enabled").text().as_bool(true),
                                   !values.child("interpenetrate").text().as_bool(false),
                                   freedom_text(travel, angles),
                                   spring_text(values.child("spring").child("linear"), "", 1),
                                   spring_text(values.child("spring").child("angular"), "angular_",
                                               glm::degrees(unit * unit)));
    if (is_body(reference)) {
        text += R"(, "other": )" +
                json_string("../" + builder.path_between(*moving.node, *reference.node));
    }

    for (const xml_node spring : values.child("spring").children()) {
        if (number_in(spring.child("target_value"), 0) != 0) {
            builder.warn(
                "a spring's <target_value> is left out, so it pulls toward the file's pose");
        }
    }

    const char* sid = constraint.attribute("sid").as_string("joint");
    Node& joint = builder.job().tree.add_child(*moving.node, ext::valid_utf8(sid));
    joint.pose = {.position = moving.frame[3], .rotation = glm::quat{glm::quat_cast(moving.frame)}};
    joint.behaviours.push_back(text + '}');
}

}  // namespace troupe::import
