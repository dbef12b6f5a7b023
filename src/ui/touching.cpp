#include "touching.hpp"

#include "layout.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/pointer.hpp>

namespace troupe::ui {
namespace {

using Grip = Touch::Grip;

/// In heights of a control. A press that moves further than this scrolls, and does not click.
constexpr float drag_threshold = 0.5F;
constexpr float scroll_per_notch = 1.2F;
constexpr double notches_per_second = 8;
constexpr float stick_dead_zone = 0.2F;
/// In metres. A fingertip that trembles at the surface does not click again and again.
constexpr float finger_release = 0.008F;

bool has_control(const Node& node) {
    return node.control != nullptr;
}

/// From a movement on the tree to one along its lines.
glm::vec2 along_lines(const Surface& surface, glm::vec2 movement) {
    return {surface.context().mirrored ? -movement.x : movement.x, movement.y};
}

}  // namespace

void Touching::hover(Actor control, Actor pointer) {
    const auto tell = [this](bool hovering) {
        const Hovered message{touch_.over, touch_.pointer, hovering};
        if (touch_.over) {
            touch_.over.send(message);
        }
        if (touch_.over != Actor{} && touch_.pointer.has<Hierarchy>()) {
            touch_.pointer.send(message);
        }
    };
    const bool changes = control != touch_.over;
    if (changes) {
        tell(false);
    }
    touch_.over = control;
    touch_.pointer = pointer;
    if (changes) {
        tell(true);
    }
}

void Touching::move(const Aim& aim) {
    if (aim.surface == nullptr) {
        hover({}, {});
        touch_ = {.has_stick = touch_.has_stick};
        return;
    }
    const bool has_moved = std::exchange(touch_.at, aim.at) != aim.at;
    touch_.surface = aim.surface->root();
    touch_.distance = aim.distance;
    const std::optional<Keyboard> keyboard = ui_.keyboard_on(*aim.surface);
    const bool on_keyboard = keyboard && keyboard->rect.contains(aim.at);
    touch_.over_key = on_keyboard ? keyboard->key_at(aim.at) : std::nullopt;
    const Node* node =
        on_keyboard ? nullptr : aim.surface->upward(aim.surface->solid_at(aim.at), has_control);
    const bool hovers = node != nullptr && node->enabled &&
                        (touch_.grip == Grip::none || touch_.pressed == node->actor);
    hover(hovers ? node->actor : Actor{}, aim.pointer);
    if (has_moved && touch_.grip != Grip::none) {
        drag(*aim.surface);
    }
}

void Touching::act(const Surface& surface, Control::Press stage) const {
    if (const Node* node = surface.find(touch_.pressed); node != nullptr && node->takes_input()) {
        const Context context = surface.context();
        const Cell cell{context, *node};
        if (stage == Control::Press::clicks) {
            ui_.click(surface, *node, touch_.pointer, touch_.at);
        }
        node->control->press(cell, stage, cell.from_tree(touch_.at));
    }
}

void Touching::drag(const Surface& surface) {
    const Node* scroll = surface.find(touch_.scroll);
    const glm::vec2 moved = along_lines(surface, touch_.at - touch_.dragged_to);
    if (scroll == nullptr || !scroll->scrolls()) {
        act(surface, Control::Press::moves);
        return;
    }
    if (touch_.grip == Grip::control) {
        const glm::vec2 counted = glm::abs(moved) * glm::sign(scroll->range);
        if (std::max(counted.x, counted.y) <
            drag_threshold * surface.context().theme.control_height()) {
            return;
        }
        touch_.grip = Grip::content;
        touch_.pressed = {};
        hover({}, touch_.pointer);
    }
    glm::vec2 amount = -moved;
    const int axis = touch_.grip == Grip::bar_x ? 0 : 1;
    if (const auto bar = scroll_bar(*scroll, axis, surface.context());
        bar && touch_.grip != Grip::content) {
        amount = {0, 0};
        amount[axis] = moved[axis] * scroll->range[axis] /
                       std::max(bar->track.size[axis] - bar->thumb.size[axis], 1e-6F);
    }
    Interaction::scroll_by(*scroll, amount);
    touch_.dragged_to = touch_.at;
}

bool Touching::press() {
    const Surface* own = surface();
    if (own == nullptr || touch_.grip != Grip::none) {
        return own != nullptr;
    }
    touch_.grip = Grip::control;
    touch_.dragged_to = touch_.at;
    ui_.state.listening = false;
    if (const std::optional<Keyboard> keyboard = ui_.keyboard_on(*own);
        keyboard && keyboard->rect.contains(touch_.at)) {
        touch_.pressed_key = keyboard->key_at(touch_.at);
        if (touch_.pressed_key) {
            ui_.press_key(keyboard->keys.at(*touch_.pressed_key));
        }
        return true;
    }
    const Node* node = own->find(touch_.pressed = touch_.over);
    const Node* scroll = own->upward(own->solid_at(touch_.at), std::mem_fn(&Node::scrolls));
    touch_.scroll =
        scroll != nullptr && (node == nullptr || !node->control->drags()) ? scroll->actor : Actor{};
    for (const int axis : {0, 1}) {
        const auto bar =
            scroll != nullptr ? scroll_bar(*scroll, axis, own->context()) : std::nullopt;
        if (bar && bar->track.contains(touch_.at)) {
            touch_.grip = axis == 0 ? Grip::bar_x : Grip::bar_y;
            touch_.pressed = {};
            touch_.scroll = scroll->actor;
            // A press beside the thumb brings the thumb to it.
            touch_.dragged_to = bar->thumb.contains(touch_.at) ? touch_.at : bar->thumb.centre();
            drag(*own);
            return true;
        }
    }
    // A click on a button of a HUD must leave the keys to the game.
    const bool is_field = touch_.pressed.has<TextField>();
    const bool had_focus = ui_.state.focus == touch_.pressed;
    if (is_field || (node != nullptr && own->is_modal())) {
        ui_.set_focus(touch_.pressed);
    } else {
        ui_.leave();
    }
    if (is_field && !had_focus) {
        // The user has aimed at a text that was shown from its start.
        ui_.field()->select(0, 0);
    }
    if (is_field && &touch_ != &ui_.state.mouse) {
        ui_.state.keyboard_page = ui_.state.keyboard_page.value_or(0);
    }
    act(*own, Control::Press::begins);
    return true;
}

void Touching::release(bool cancelled) {
    if (const Surface* own = surface();
        own != nullptr && !cancelled && touch_.pressed == touch_.over) {
        act(*own, Control::Press::clicks);
    }
    touch_.grip = Grip::none;
    touch_.pressed = touch_.scroll = {};
    touch_.pressed_key.reset();
    touch_.held_for = 0;
    touch_.dragged_to = {0, 0};
}

bool Touching::turn_wheel(glm::vec2 notches) {
    const Surface* own = surface();
    if (own == nullptr) {
        return false;
    }
    const glm::vec2 amount = notches * -scroll_per_notch * own->context().theme.control_height();
    // A scroll that is at its end leaves the turn to the one around it.
    (void)own->upward(own->solid_at(touch_.at), [&](const Node& node) {
        const glm::vec2 sideways{amount.x + amount.y, 0};
        return node.scrolls() && Interaction::scroll_by(
                                     node, node.range.y > 0 ? along_lines(*own, amount) : sideways);
    });
    return true;
}

void Touching::repeat() {
    const Surface* own = touch_.pressed_key ? surface() : nullptr;
    const std::optional<Keyboard> keyboard = own != nullptr ? ui_.keyboard_on(*own) : std::nullopt;
    if (!keyboard || !touch_.over_key || touch_.over_key != touch_.pressed_key) {
        return;
    }
    const int late = ++touch_.held_for - steps_in(ui_.world, repeat_delay);
    const Keyboard::Key& key = keyboard->keys.at(*touch_.over_key);
    // A hand is slow to let go, so only the keys that type nothing repeat.
    if (key.does >= Keyboard::Does::left && key.does <= Keyboard::Does::erase && late >= 0 &&
        late % steps_in(ui_.world, repeat_period) == 0) {
        ui_.press_key(key);
    }
}

void Touching::follow_stick(glm::vec2 stick) {
    const Surface* own = surface();
    // A stick that is already pushed stays with whoever has it, or a teleport would be set off.
    if (glm::length(stick) < stick_dead_zone) {
        touch_.has_stick = own != nullptr && own->upward(own->solid_at(touch_.at),
                                                         std::mem_fn(&Node::scrolls)) != nullptr;
    } else if (touch_.has_stick) {
        turn_wheel(stick * glm::vec2{-1, 1} *
                   static_cast<float>(notches_per_second / ui_.world.steps_per_second()));
    }
}

void Touching::poke(const Aim& aim) {
    const bool was_in_front = touch_.distance > 0;
    if (touch_.grip != Grip::none && aim.surface != nullptr && aim.distance > finger_release) {
        // A finger seldom leaves straight, so the click is where it last was on the surface.
        release(false);
    }
    if (aim.surface != nullptr && aim.distance > finger_reach) {
        move({});
        touch_.surface = aim.surface->root();
        touch_.distance = aim.distance;
        return;
    }
    move(aim);
    if (was_in_front && aim.distance <= 0) {
        press();
    }
}

}  // namespace troupe::ui
