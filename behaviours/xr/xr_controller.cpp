#include <troupe/behaviours/xr_controller.hpp>

#include "tracking.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/actors.hpp>
#include <troupe/ext/sharing.hpp>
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

/// A handle that runs through the fist, along the grip's -Z, and a head with a stick on it.
void draw_model(const glm::mat4& grip, glm::vec4 color, DrawList& list) {
    const auto part = [&](glm::vec3 at, float tilt, glm::vec3 size, float shade) {
        const glm::mat4 turned =
            glm::rotate(glm::translate(grip, at), glm::radians(tilt), {1, 0, 0});
        return DrawInstance{glm::mat4x3{glm::scale(turned, size)},
                            {glm::vec3{color} * shade, color.a}};
    };
    ext::add_shapes(list, Primitive::sphere,
                    {part({0, 0, 0.005F}, 0, {0.034F, 0.038F, 0.125F}, 0.6F),
                     part({0, 0.008F, -0.052F}, -35, {0.056F, 0.028F, 0.066F}, 1),
                     part({0, -0.017F, -0.05F}, 0, {0.016F, 0.03F, 0.018F}, 0.1F),
                     part({0, 0.024F, -0.062F}, -35, {0.018F, 0.012F, 0.018F}, 0.1F)},
                    true);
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
        .property("show_model", &XrController::show_model,
                  {.doc = "Draws a plain controller, unless the hand has a mesh of its own"})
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
    look_.show(*this, [this](const glm::mat4& drawn, DrawList& list) { draw(drawn, list); });
}

/// Of the siblings that follow one hand, only one draws the model. It is the grip's, if there is
/// one.
bool XrController::shows_model() const {
    const XrController* chosen = nullptr;
    for (const Actor sibling :
         actor().parent() ? actor().parent().children() : std::vector{actor()}) {
        const auto* other = sibling.get<XrController>();
        if (other == nullptr || other->hand != hand) {
            continue;
        }
        if (!other->show_model || std::ranges::any_of(ext::subtree_of(sibling), [this](Actor each) {
                return look_.has_mesh(each);
            })) {
            return false;
        }
        if (chosen == nullptr || (chosen->pose == HandPose::aim && other->pose == HandPose::grip)) {
            chosen = other;
        }
    }
    return chosen == this;
}

void XrController::draw(const glm::mat4& drawn, DrawList& list) const {
    const Xr& xr = world().subsystem<Xr>();
    const Appearance appearance = world().subsystem<Spatial>().appearance(actor());
    if (!appearance.visible || !(enabled || ext::runs_elsewhere(*this))) {
        return;
    }
    const glm::vec4 color{ext::linear(appearance.color.value_or(joint_color)),
                          appearance.opacity.value_or(1)};
    const glm::mat4 space = look_.drawn(tracking::space_of(actor()));
    const std::span<const HandJointPose> joints = ext::XrTracking::drawn_joints(xr, hand);
    const XrMotion& grip = ext::XrTracking::drawn_hand(xr, hand, HandPose::grip);
    if (!enabled) {
        if (shows_model()) {
            draw_model(ext::rigid(drawn), color, list);
        }
    } else if (show_joints && pose == HandPose::grip && !joints.empty()) {
        draw_joints(joints, space, color, list);
    } else if (grip.position && grip.rotation && !xr.is_bare(hand) && shows_model()) {
        draw_model(space * tracking::matrix_of(*grip.position, *grip.rotation), color, list);
    }
}

void XrController::stop() {
    look_.withdraw();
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
