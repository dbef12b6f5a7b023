#include <troupe/behaviours/push_button.hpp>

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/ray_target.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/core/world.hpp>
#include <troupe/spatial/proximity.hpp>
#include <troupe/spatial/spatial.hpp>
#include <troupe/xr/xr.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

constexpr float controller_radius = 0.03F;
/// Hands are watched from this far away, so a fast hand is seen in front of the button first.
constexpr float watch_distance = 1;
/// A hand that goes this far past the end of the travel has gone through.
constexpr float overshoot = 0.15F;
constexpr float click_seconds = 0.1F;

struct Sphere {
    glm::vec3 centre;
    float radius;
};

/// The sphere with which an actor pushes. Empty unless the actor is a tracked hand.
std::optional<Sphere> tip_of(World& world, Actor actor) {
    const std::optional<Hand> hand = actor.peek(&XrController::hand);
    if (!hand) {
        return std::nullopt;
    }
    const Xr& xr = world.subsystem<Xr>();
    if (xr.status() != XrStatus::focused || !xr.hand_motion(*hand).position) {
        return std::nullopt;
    }
    const Spatial& spatial = world.subsystem<Spatial>();
    const std::span<const HandJointPose> joints = xr.hand_joints(*hand);
    if (joints.empty()) {
        return Sphere{spatial.world_matrix(actor)[3], controller_radius};
    }
    Actor rig = actor.parent();
    while (rig && !rig.has<XrRig>()) {
        rig = rig.parent();
    }
    const HandJointPose& tip = joints[static_cast<std::size_t>(HandJoint::index_tip)];
    return Sphere{spatial.world_matrix(rig ? rig : actor.parent()) * glm::vec4{tip.position, 1},
                  tip.radius};
}

}  // namespace

void ButtonPressed::describe(MessageType<ButtonPressed>& type) {
    type.name("ButtonPressed")
        .doc("A hand or a pointer has pressed a PushButton. Sent to the button and the presser.")
        .field("button", &ButtonPressed::button)
        .field("by", &ButtonPressed::by);
}

void ButtonReleased::describe(MessageType<ButtonReleased>& type) {
    type.name("ButtonReleased")
        .doc("A PushButton has come up again. Sent to the button and the presser.")
        .field("button", &ButtonReleased::button)
        .field("by", &ButtonReleased::by);
}

void PushButton::describe(BehaviourType<PushButton>& type) {
    type.name("PushButton")
        .doc("Makes the top of its RayTarget a button, for a hand to push or a Pointer to click.")
        .needs<RayTarget>()
        .needs<Proximity>()
        .property(
            "travel", &PushButton::travel,
            {.doc = "How far the button must be pushed in to press it, in metres", .min = 0.001})
        .property("cap", &PushButton::cap,
                  {.doc = "A child actor that sinks as the button is pushed"})
        .state("pressed", &PushButton::pressed_,
               {.doc = "Whether the button is down", .published = true})
        .state("depth", &PushButton::depth_, {.doc = "How far the button is pushed in, in metres"})
        .state("by", &PushButton::by_)
        .state("clicked", &PushButton::clicked_)
        .state("facing", &PushButton::facing_)
        .state("cap_rest", &PushButton::cap_rest_)
        .handles<&PushButton::click>()
        .checks<&PushButton::check>()
        .sends<ButtonPressed, ButtonReleased>();
}

void PushButton::update(float dt) {
    const Push push = feel();
    clicked_ = std::max(0.0F, clicked_ - dt);
    const float depth = clicked_ > 0 ? travel : std::min(push.depth, travel);
    set_pressed(depth >= (pressed_ ? travel / 2 : travel), push.hand);
    sink(depth);
}

void PushButton::click(const Clicked& click) {
    if (click.target != actor()) {
        return;
    }
    if (clicked_ > 0) {
        set_pressed(false, {});
    }
    if (!pressed_) {
        clicked_ = click_seconds;
        set_pressed(true, click.pointer);
    }
}

PushButton::Push PushButton::feel() {
    const auto& pose = *actor().get<Hierarchy>();
    const auto& volume = *actor().get<RayTarget>();
    const glm::mat3 axes{pose.world_matrix()};
    const glm::vec3 half =
        volume.size / 2.0F *
        glm::vec3{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    const glm::vec3 centre = pose.world_position();

    Push deepest;
    const std::vector<Actor> were_facing = std::exchange(facing_, {});
    for (const Actor hand :
         world().subsystem<Proximity>().within(centre, glm::length(half) + watch_distance)) {
        const std::optional<Sphere> tip = tip_of(world(), hand);
        if (!tip) {
            continue;
        }
        const glm::vec3 place = glm::conjugate(pose.world_rotation()) * (tip->centre - centre);
        const float depth = half.y + tip->radius - place.y;
        const glm::vec2 out =
            glm::abs(glm::vec2{place.x, place.z}) / (glm::vec2{half.x, half.z} + tip->radius);
        const bool over =
            (volume.kind == RayTarget::Kind::box ? std::max(out.x, out.y) : glm::length(out)) <= 1;
        const bool pushes = over && depth <= travel + overshoot &&
                            std::ranges::find(were_facing, hand) != were_facing.end();
        if (depth <= 0 || pushes) {
            facing_.push_back(hand);
            deepest = depth > deepest.depth ? Push{hand, depth} : deepest;
        }
    }
    return deepest;
}

void PushButton::set_pressed(bool pressed, Actor by) {
    if (std::exchange(pressed_, pressed) == pressed) {
        return;
    }
    const Actor presser = pressed ? by : by_;
    by_ = pressed ? by : Actor{};
    for (const Actor party : {actor(), presser}) {
        if (party && pressed) {
            party.send(ButtonPressed{.button = actor(), .by = presser});
        } else if (party) {
            party.send(ButtonReleased{.button = actor(), .by = presser});
        }
    }
}

void PushButton::require_own_cap() const {
    if (cap && cap.parent() != actor()) {
        throw Error{"the cap must be a child of the button, and " + cap.path() + " is not"};
    }
}

void PushButton::sink(float depth) {
    const float before = std::exchange(depth_, depth);
    if (!cap || depth == before) {
        return;
    }
    require_own_cap();
    auto& pose = cap.add<Hierarchy>();
    cap_rest_ = before == 0 ? pose.position() : cap_rest_;
    const float stretch = glm::length(actor().get<Hierarchy>()->world_matrix()[1]);
    pose.set_position(cap_rest_ - glm::vec3{0, stretch > 0 ? depth / stretch : 0, 0});
}

}  // namespace troupe
