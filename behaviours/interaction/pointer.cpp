#include <troupe/behaviours/pointer.hpp>

#include "grabbing.hpp"
#include "player.hpp"

#include <troupe/behaviours/camera.hpp>
#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/input.hpp>
#include <troupe/behaviours/xr_controller.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/input_filter.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace troupe {
namespace {

constexpr Color rod_color{0.55F, 0.85F, 1};
constexpr float rod_thickness = 0.003F;
/// How long the rod is while it points at nothing.
constexpr float idle_length = 0.25F;

}  // namespace

void Hovered::describe(MessageType<Hovered>& type) {
    type.name("Hovered")
        .doc("A pointer's ray has moved onto or off a target. Sent to the target and the pointer.")
        .field("target", &Hovered::target)
        .field("pointer", &Hovered::pointer)
        .field("hovering", &Hovered::hovering, {.doc = "False when the ray leaves the target"});
}

void Clicked::describe(MessageType<Clicked>& type) {
    type.name("Clicked")
        .doc("A pointer's button went down and up on a target. Sent to the target and the pointer.")
        .field("target", &Clicked::target)
        .field("pointer", &Clicked::pointer)
        .field("point", &Clicked::point, {.doc = "In the world's space"});
}

void Pointer::describe(BehaviourType<Pointer>& type) {
    type.name("Pointer")
        .doc(
            "A ray that hovers and clicks. It follows the hand if the actor has an XrController, "
            "or the mouse if the actor has a Camera.")
        .needs<Hierarchy>()
        .needs<Rays>()
        .needs<Input>()
        .needs<Visuals>()
        .needs<interaction::Grabbing>()
        .property("length", &Pointer::length, {.doc = "In metres", .min = 0})
        .state("target", &Pointer::target_,
               {.doc = "The actor that the ray points at", .published = true})
        .state("distance", &Pointer::distance_,
               {.doc = "The distance along the ray to `target`, in metres"})
        .state("pressed_on", &Pointer::pressed_on_)
        .state("listener", &Pointer::listener_)
        .handles<&Pointer::trigger>()
        .listens<&Pointer::mouse>()
        .sends<Hovered, Clicked>();
}

void Pointer::start() {
    if (!restored()) {
        listener_ = listen<&Pointer::mouse>(world().subsystem<Input>().actor());
    }
    if (actor().has<XrController>()) {
        rod_.show(*this, rod_color, [this](const glm::mat4& pose, glm::vec4 color, DrawList& list) {
            draw(pose, color, list);
        });
    }
}

void Pointer::update(float /*dt*/) {
    aim();
    // Losing the focus releases the button without a message.
    if (is_mouse() && !world().subsystem<Input>().held(Button::mouse_left)) {
        pressed_on_ = {};
    }
}

void Pointer::stop() {
    hover({});
    listener_.cancel();
    rod_.withdraw();
}

void Pointer::trigger(const XrButton& change) {
    if (change.button == ControllerButton::trigger) {
        press(change.pressed, change.cancelled);
    }
}

void Pointer::mouse(const InputButton& change) {
    if (change.button == Button::mouse_left && is_mouse()) {
        press(change.pressed, change.cancelled);
    }
}

void Pointer::press(bool pressed, bool cancelled) {
    const std::optional<RayHit> hit = aim();
    const Actor pressed_on = std::exchange(pressed_on_, pressed ? target_ : Actor{});
    if (!pressed && !cancelled && hit && hit->actor == pressed_on) {
        const Clicked click{.target = hit->actor, .pointer = actor(), .point = hit->point};
        click.target.send(click);
        actor().send(click);
    }
}

std::optional<Ray> Pointer::ray() const {
    if (rests()) {
        return std::nullopt;
    }
    if (!is_mouse()) {
        const glm::mat4 pose = ext::rigid(actor().get<Hierarchy>()->world_matrix());
        return Ray{pose[3], glm::mat3{pose} * glm::vec3{0, 0, -1}, length};
    }
    const Input& input = world().subsystem<Input>();
    Ray through = actor().get<Camera>()->ray_through(
        input.capture_mouse ? glm::vec2{0.5F} : input.pointer(), input.aspect());
    through.length = length;
    return through;
}

std::optional<RayHit> Pointer::first_hit(const Ray& ray) const {
    return world().subsystem<Rays>().cast(ray, [this](const RayHit& each) {
        return each.visible && each.actor != actor() && !interaction::is_own_shape(each, actor());
    });
}

std::optional<float> Pointer::panel_distance() const {
    const auto* filter = ext::InputFilter::of(world());
    const std::optional<Hand> hand = actor().peek(&XrController::hand);
    return filter != nullptr && (hand || is_mouse()) ? filter->ray_end(hand) : std::nullopt;
}

std::optional<RayHit> Pointer::aim() {
    std::optional<RayHit> hit;
    if (const std::optional<Ray> along = ray(); !along) {
        pressed_on_ = {};
    } else if (!panel_distance()) {
        hit = first_hit(*along);
    }
    hover(hit ? hit->actor : Actor{});
    distance_ = hit ? std::optional{hit->distance} : std::nullopt;
    return hit;
}

void Pointer::hover(Actor target) {
    const auto tell = [this](bool hovering) {
        const Hovered message{.target = target_, .pointer = actor(), .hovering = hovering};
        for (const Actor party : {target_, actor()}) {
            if (party) {
                party.send(message);
            }
        }
    };
    if (distance_ && (!target || target != target_)) {
        tell(false);
    }
    if (std::exchange(target_, target) != target && target) {
        tell(true);
    }
}

void Pointer::draw(const glm::mat4& world, glm::vec4 color, DrawList& list) const {
    if (!enabled || rests()) {
        return;
    }
    const glm::mat4 pose = ext::rigid(world);
    const std::optional<float> to_panel = panel_distance();
    const std::optional<float> distance = to_panel ? to_panel : distance_;
    const float reach = distance.value_or(std::min(length, idle_length));
    const glm::vec3 end = pose * glm::vec4{0, 0, -reach, 1};
    ext::add_shapes(list, Primitive::cylinder,
                    {{ext::rod_between(pose[3], end, rod_thickness), color}}, false);
    if (distance) {
        const glm::vec3 size{0.008F + (0.006F * reach)};
        const glm::mat4x3 dot{glm::scale(glm::translate(glm::mat4{1}, end), size)};
        ext::add_shapes(list, Primitive::sphere, {{dot, color}}, false);
    }
}

bool Pointer::is_mouse() const {
    return actor().has<Camera>() && !actor().has<XrController>();
}

bool Pointer::rests() const {
    const auto* controller = actor().get<XrController>();
    if (controller == nullptr) {
        return is_mouse() && !actor().get<Camera>()->enabled;
    }
    return !controller->enabled || !controller->world_motion().tracked() ||
           world().subsystem<interaction::Grabbing>().holds_with(controller->hand);
}

}  // namespace troupe
