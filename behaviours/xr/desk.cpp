#include "desk.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/core/world.hpp>
#include <troupe/ext/roles.hpp>
#include <troupe/platform/canvas.hpp>
#include <troupe/visuals/visuals.hpp>

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

constexpr float radians_per_pixel = 0.004F;
constexpr float max_pitch = 1.5F;
constexpr float walking_speed = 1.5F;
constexpr float reach_per_notch = 1.08F;
constexpr float min_reach = 0.15F;
constexpr float max_reach = 3;
constexpr float smoothing_seconds = 0.05F;
constexpr float min_speed = 0.01F;
constexpr glm::vec3 up{0, 1, 0};
constexpr glm::vec3 forward{0, 0, -1};

constexpr const char* keys =
    "Mouse: move it   Wheel: reach   Middle drag: turn it   Tab: other hand   B: bare hand\n"
    "Click: trigger   Space: squeeze   1, 2, 3, 4: primary, secondary, menu, stick\n"
    "Arrows: stick   Right drag: look   W A S D Q E: move the head   H: hide these keys";

glm::quat facing(float yaw, float pitch) {
    return glm::angleAxis(yaw, up) * glm::angleAxis(pitch, glm::vec3{1, 0, 0});
}

/// The yaw and the pitch of a direction of unit length.
glm::vec2 angles_of(glm::vec3 direction) {
    return {std::atan2(-direction.x, -direction.z), std::asin(std::clamp(direction.y, -1.F, 1.F))};
}

/// What a key does to a hand's buttons, if anything.
std::optional<SimulateHand> button_change(Button key, bool down) {
    const float pull = down ? 1 : 0;
    switch (key) {
    case Button::mouse_left:
        return SimulateHand{.trigger = pull, .pinch = pull};
    case Button::space:
        return SimulateHand{.squeeze = pull};
    case Button::digit_1:
        return SimulateHand{.primary = down};
    case Button::digit_2:
        return SimulateHand{.secondary = down};
    case Button::digit_3:
        return SimulateHand{.menu = down};
    case Button::digit_4:
        return SimulateHand{.thumbstick_pressed = down};
    default:
        return std::nullopt;
    }
}

}  // namespace

void Desk::describe(SubsystemType<Desk>& type) {
    type.name("desk")
        .doc("Controls the XR simulator with the mouse and the keyboard.")
        .needs<Input>()
        .needs<Visuals>()
        .property("show_keys", &Desk::show_keys, {.doc = "Lists the keys in the window"})
        .state("hand", &Desk::hand_)
        .state("cursor", &Desk::cursor_)
        .state("reach", &Desk::reach_)
        .state("left_twist", &Desk::left_twist_)
        .state("right_twist", &Desk::right_twist_)
        .state("velocity", &Desk::velocity_)
        .state("moved", &Desk::moved_)
        .listens<&Desk::press>()
        .listens<&Desk::move_pointer>()
        .listens<&Desk::turn_wheel>()
        .listens<&Desk::change_focus>();
    ext::mark_device_state(type);
}

void Desk::start() {
    if (!restored()) {
        const Actor input = world().subsystem<Input>().actor();
        listen<&Desk::press>(input);
        listen<&Desk::move_pointer>(input);
        listen<&Desk::turn_wheel>(input);
        listen<&Desk::change_focus>(input);
    }
}

void Desk::phase(Phase phase, float dt) {
    if (phase == Phase::input && simulating()) {
        walk(dt);
        smooth_velocity(dt);
    }
}

void Desk::frame(const Frame& frame) {
    if (show_keys && frame.canvas != nullptr && frame.canvas->in_window && simulating()) {
        world().subsystem<Visuals>().add_caption(
            std::string{"Simulator: the "} + (hand_ == Hand::left ? "left" : "right") + " hand" +
            (xr().vibrating(hand_) ? " (buzzing)\n" : "\n") + keys);
    }
}

void Desk::press(const InputButton& change) {
    std::optional<SimulateHand> wanted = button_change(change.button, change.pressed);
    if (change.button >= Button::left && change.button <= Button::down) {
        const glm::vec2 stick{between(Button::left, Button::right),
                              between(Button::down, Button::up)};
        wanted = SimulateHand{.thumbstick = stick / std::max(1.0F, glm::length(stick))};
    }
    if (wanted) {
        // The window has lost the focus. Briefly unfocusing the simulator marks the hand's release
        // as cancelled too.
        const bool cancels = change.cancelled && xr().status() == XrStatus::focused;
        if (cancels) {
            xr().actor().call(SimulateFocus{false});
        }
        wanted->hand = hand_;
        xr().actor().call(*wanted);
        if (cancels) {
            xr().actor().call(SimulateFocus{true});
        }
    } else if (change.pressed && simulating()) {
        command(change.button);
    }
}

void Desk::command(Button key) {
    if (key == Button::tab) {
        xr().actor().call(SimulateHand{
            .hand = hand_, .thumbstick = glm::vec2{0}, .linear_velocity = glm::vec3{0}});
        hand_ = hand_ == Hand::left ? Hand::right : Hand::left;
        velocity_ = moved_ = glm::vec3{0};
    } else if (key == Button::b) {
        xr().actor().call(SimulateHand{.hand = hand_, .bare = xr().hand_joints(hand_).empty()});
    } else if (key == Button::h) {
        show_keys = !show_keys;
    }
}

void Desk::move_pointer(const InputPointer& move) {
    const XrMotion head = xr().viewer_motion();
    if (!simulating() || !head.position || !head.rotation) {
        return;
    }
    const glm::vec2 turn = -move.delta * radians_per_pixel;
    if (held(Button::mouse_right)) {
        const glm::vec2 angles = angles_of(*head.rotation * forward) + turn;
        move_head(*head.position, facing(angles.x, std::clamp(angles.y, -max_pitch, max_pitch)));
        return;
    }
    if (held(Button::mouse_middle)) {
        glm::quat& twist = hand_ == Hand::left ? left_twist_ : right_twist_;
        twist = glm::normalize(facing(turn.x, turn.y) * twist);
    } else {
        cursor_ = glm::clamp(move.position, 0.0F, 1.0F);
    }
    place_hand();
}

void Desk::turn_wheel(const InputScroll& turn) {
    if (simulating()) {
        reach_ = std::clamp(reach_ * std::pow(reach_per_notch, turn.delta.y), min_reach, max_reach);
        place_hand();
    }
}

// A save may hold a simulator that is out of focus, and no key brings the focus back.
void Desk::change_focus(const InputFocus& change) {
    if (change.focused && restored()) {
        xr().actor().call(SimulateFocus{true});
    }
}

void Desk::place_hand() {
    const XrMotion head = xr().viewer_motion();
    const std::optional<glm::vec3> from = xr().hand_motion(hand_).position;
    if (!head.position || !head.rotation || !from) {
        return;
    }
    const float aspect = world().subsystem<Input>().aspect();
    const glm::vec2 across = (cursor_ * 2.0F - 1.0F) * std::tan(glm::radians(field_of_view / 2));
    const glm::vec3 ray =
        *head.rotation * glm::normalize(glm::vec3{across.x * aspect, -across.y, -1});
    const glm::vec2 angles = angles_of(ray);
    const glm::vec3 to = *head.position + ray * reach_;
    moved_ += to - *from;
    xr().actor().call(SimulateHand{
        .hand = hand_,
        .position = to,
        .rotation = facing(angles.x, angles.y) * (hand_ == Hand::left ? left_twist_ : right_twist_),
        .linear_velocity = velocity_,
        .angular_velocity = glm::vec3{0}});
}

void Desk::move_head(glm::vec3 position, glm::quat rotation) {
    const XrMotion head = xr().viewer_motion();
    const glm::quat turn = rotation * glm::conjugate(head.rotation.value_or(rotation));
    for (const Hand hand : {Hand::left, Hand::right}) {
        if (const XrMotion now = xr().hand_motion(hand); now.position && now.rotation) {
            const glm::vec3 offset = *now.position - head.position.value_or(position);
            xr().actor().call(SimulateHand{.hand = hand,
                                           .position = position + turn * offset,
                                           .rotation = turn * *now.rotation});
        }
    }
    xr().actor().call(SimulateHead{.position = position, .rotation = rotation});
}

void Desk::walk(float dt) {
    const glm::vec3 way{between(Button::a, Button::d), between(Button::q, Button::e),
                        between(Button::w, Button::s)};
    const XrMotion head = xr().viewer_motion();
    if (way != glm::vec3{0} && head.position && head.rotation) {
        const glm::quat heading = facing(angles_of(*head.rotation * forward).x, 0);
        move_head(*head.position + heading * glm::normalize(way) * (walking_speed * dt),
                  *head.rotation);
    }
}

void Desk::smooth_velocity(float dt) {
    if (moved_ == glm::vec3{0} && velocity_ == glm::vec3{0}) {
        return;
    }
    const glm::vec3 measured = std::exchange(moved_, glm::vec3{0}) / dt;
    velocity_ = glm::mix(velocity_, measured, dt / (dt + smoothing_seconds));
    if (glm::length(velocity_) < min_speed) {
        velocity_ = glm::vec3{0};
    }
    xr().actor().call(SimulateHand{.hand = hand_, .linear_velocity = velocity_});
}

Xr& Desk::xr() const {
    return world().subsystem<Xr>();
}

bool Desk::simulating() const {
    return xr().backend() == XrBackend::simulator;
}

bool Desk::held(Button button) const {
    return world().subsystem<Input>().held(button);
}

float Desk::between(Button less, Button more) const {
    return (held(more) ? 1.0F : 0.0F) - (held(less) ? 1.0F : 0.0F);
}

}  // namespace troupe
