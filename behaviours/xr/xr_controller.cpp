#include <troupe/behaviours/xr_controller.hpp>

#include "tracking.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/xr_tracking.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/ext/matrix_transform.hpp>

namespace troupe {
namespace {

constexpr Color joint_color{0.8F, 0.84F, 0.9F};

ext::XrInterest follow_hand(Actor actor) {
    const auto* controller = actor.get<XrController>();
    if (controller == nullptr || !controller->enabled) {
        return controller == nullptr ? ext::XrInterest::gone : ext::XrInterest::none;
    }
    const Xr& xr = controller->world().subsystem<Xr>();
    tracking::follow(*controller, xr.hand_motion(controller->hand, controller->pose));
    return controller->hand == Hand::left ? ext::XrInterest::left : ext::XrInterest::right;
}

/// The joint at the other end of the bone that leads to this one.
std::size_t joint_before(std::size_t joint) {
    constexpr auto wrist = static_cast<std::size_t>(HandJoint::wrist);
    constexpr auto thumb = static_cast<std::size_t>(HandJoint::thumb_metacarpal);
    constexpr auto index = static_cast<std::size_t>(HandJoint::index_metacarpal);
    constexpr std::size_t joints_per_finger = 5;
    const bool starts_finger = joint >= index && (joint - index) % joints_per_finger == 0;
    return joint <= thumb || starts_finger ? wrist : joint - 1;
}

void draw_joints(std::span<const HandJointPose> joints, const glm::mat4& space, glm::vec4 color,
                 DrawList& list) {
    std::vector<DrawInstance> balls;
    std::vector<DrawInstance> bones;
    for (std::size_t index = 0; index < joints.size(); ++index) {
        const HandJointPose& joint = joints[index];
        const glm::mat4 ball =
            glm::scale(glm::translate(space, joint.position), glm::vec3{2 * joint.radius});
        balls.push_back({glm::mat4x3{ball}, color});
        const glm::mat4 bone{
            ext::rod_between(joints[joint_before(index)].position, joint.position, joint.radius)};
        bones.push_back({glm::mat4x3{space * bone}, color});
    }
    ext::add_shapes(list, Primitive::sphere, std::move(balls), true);
    ext::add_shapes(list, Primitive::cylinder, std::move(bones), true);
}

}  // namespace

void XrController::describe(BehaviourType<XrController>& type) {
    type.name("XrController")
        .doc("Makes its actor follow a hand, and sends that hand's input to the actor as messages.")
        .needs<Hierarchy>()
        .needs<Visuals>()
        .needs<Xr>()
        .property("hand", &XrController::hand, {.published = true})
        .property("pose", &XrController::pose, {.doc = "`grip` for holding, `aim` for pointing"})
        .property("show_joints", &XrController::show_joints,
                  {.doc = "With the grip pose, draws the joints of a tracked hand"})
        .handles<&XrController::vibrate>()
        .sends<XrButton, XrTouch, XrAxis, XrAction, XrTracking>();
}

XrMotion XrController::world_motion() const {
    const auto& spatial = world().subsystem<Spatial>();
    const Actor space = tracking::space_of(actor());
    const glm::mat4 matrix = spatial.world_matrix(space);
    const glm::quat rotation = spatial.world_rotation(space);
    XrMotion motion = world().subsystem<Xr>().hand_motion(hand, pose);
    if (motion.position) {
        motion.position = matrix * glm::vec4{*motion.position, 1};
    }
    if (motion.rotation) {
        motion.rotation = rotation * *motion.rotation;
    }
    if (motion.linear_velocity) {
        motion.linear_velocity = glm::mat3{matrix} * *motion.linear_velocity;
    }
    if (motion.angular_velocity) {
        motion.angular_velocity = rotation * *motion.angular_velocity;
    }
    return motion;
}

std::optional<glm::vec3> XrController::fingertip() const {
    const std::span<const HandJointPose> joints = world().subsystem<Xr>().hand_joints(hand);
    if (joints.empty()) {
        return std::nullopt;
    }
    const glm::vec3 tip = joints[static_cast<std::size_t>(HandJoint::index_tip)].position;
    return world().subsystem<Spatial>().world_matrix(tracking::space_of(actor())) *
           glm::vec4{tip, 1};
}

void XrController::start() {
    Xr& xr = world().subsystem<Xr>();
    ext::XrTracking::follow(xr, actor(), follow_hand);
    latch_.latch(*this, [this, &xr] {
        return tracking::latch_to(*this, ext::XrTracking::drawn_hand(xr, hand, pose));
    });
    joints_.show(*this, [this, &xr](const glm::mat4& /*world*/, DrawList& list) {
        const std::span<const HandJointPose> joints = ext::XrTracking::drawn_joints(xr, hand);
        const Appearance appearance = world().subsystem<Spatial>().appearance(actor());
        if (enabled && show_joints && pose == HandPose::grip && appearance.visible &&
            !joints.empty()) {
            draw_joints(joints, joints_.drawn(tracking::space_of(actor())),
                        {ext::linear(appearance.color.value_or(joint_color)),
                         appearance.opacity.value_or(1)},
                        list);
        }
    });
}

void XrController::stop() {
    joints_.withdraw();
    latch_.withdraw();
}

void XrController::vibrate(const Vibrate& vibration) {
    try {
        world().subsystem<Xr>().vibrate(hand, vibration);
    } catch (const Error& error) {
        // Rethrowing would disable the controller, so a misspelt name would cost the user a hand.
        world().log(Severity::error, actor().path() + ": Vibrate: " + error.what());
    }
}

}  // namespace troupe
