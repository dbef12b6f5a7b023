#include "keys.hpp"

#include <troupe/behaviours/input.hpp>
#include <troupe/ui/controls.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::ui {
namespace {

using Stride = TextField::Stride;

/// How much further a control counts for each unit by which it lies to one side of the way.
constexpr float sideways_cost = 4;
constexpr float page_share = 0.85F;

/// Zero for any key but an arrow or the direction pad. Y is down.
glm::vec2 direction_of(Key key) {
    const auto is = [key](Key arrow, Key pad) { return key == arrow || key == pad ? 1 : 0; };
    return {is(Key::right, Key::pad_dpad_right) - is(Key::left, Key::pad_dpad_left),
            is(Key::down, Key::pad_dpad_down) - is(Key::up, Key::pad_dpad_up)};
}

bool repeats(Key key) {
    return direction_of(key) != glm::vec2{0} || key == Key::backspace ||
           key == Key::delete_forward || key == Key::tab || key == Key::page_up ||
           key == Key::page_down || key == Key::pad_x;
}

/// How far `to` is from `from` in that direction, or infinity if it lies elsewhere.
float distance_toward(const Rect& from, const Rect& to, glm::vec2 way) {
    const int axis = way.x != 0 ? 0 : 1;
    const glm::vec2 offset = to.centre() - from.centre();
    const glm::vec2 gap = glm::abs(offset) - ((from.size + to.size) / 2.0F);
    const bool is_beyond = glm::dot(offset, way) > 0 && gap[axis] > -from.size[axis] / 100;
    return is_beyond && (axis == 1 || gap.y < 0)
               ? gap[axis] + (sideways_cost * std::max(gap[1 - axis], 0.0F)) +
                     (std::abs(offset[1 - axis]) / 100)
               : INFINITY;
}

}  // namespace

bool Keys::press(Key key, InputSource source) {
    if (state_.listening && key == Key::escape) {
        state_.listening = false;
        return true;
    }
    if (bind(source)) {
        return true;
    }
    const bool taken = dismiss(key) || (state_.focus ? act(key) : enter(key, source));
    if (taken) {
        state_.repeating = repeats(key) ? std::optional{key} : std::nullopt;
        state_.repeat_in = repeats(key) ? steps_in(ui_.world, repeat_delay) : 0;
    }
    return taken;
}

void Keys::repeat() {
    if (state_.repeating && --state_.repeat_in <= 0) {
        state_.repeat_in = steps_in(ui_.world, repeat_period);
        if (!state_.focus || !act(*state_.repeating)) {
            state_.repeating.reset();
        }
    }
}

bool Keys::bind(InputSource source) {
    Rebind* rebind = state_.focus.get<Rebind>();
    if (!std::exchange(state_.listening, false) || rebind == nullptr) {
        return false;
    }
    rebind->bind(source);
    if (ui_.surfaces.modal() == nullptr && state_.mouse.over == state_.focus) {
        ui_.set_focus({});
    }
    return true;
}

bool Keys::dismiss(Key key) {
    const Surface* modal = ui_.surfaces.modal();
    if (key != Key::escape && key != Key::pad_b) {
        return false;
    }
    if (state_.keyboard_page && ui_.field() != nullptr && (modal != nullptr || key == Key::pad_b)) {
        state_.keyboard_page.reset();
        return true;
    }
    return modal != nullptr && modal->root().call(Dismissed{});
}

/// With no focus, the interface gets only a key that the game has no use for.
bool Keys::enter(Key key, InputSource source) {
    if ((key == Key::tab || direction_of(key) != glm::vec2{0}) &&
        !ui_.world.subsystem<Input>().uses(source)) {
        focus_next(1, nullptr);
    }
    return state_.focus.alive();
}

bool Keys::act(Key key) {
    const auto [surface, node] = ui_.focused();
    if (const std::optional<Keyboard> keyboard = ui_.keyboard_on(*surface);
        keyboard && work_keyboard(*keyboard, key)) {
        return true;
    }
    TextField* field = ui_.field();
    if (key == Key::escape || key == Key::pad_b) {
        // The game sees the key too, so that one press can close a menu.
        if (!surface->is_modal()) {
            ui_.set_focus({});
        }
        return field != nullptr && !surface->is_modal();
    }
    if (field != nullptr && edit(*field, key)) {
        ui_.reveal_caret();
        return true;
    }
    if (is_confirmation(key) && node->control != nullptr) {
        ui_.click(*surface, *node, {}, node->rect.centre());
        node->control->activate();
        return true;
    }
    return navigate(key);
}

bool Keys::navigate(Key key) {
    const auto [surface, node] = ui_.focused();
    const glm::vec2 way = direction_of(key);
    const glm::vec2 along{surface->context().mirrored ? -way.x : way.x, way.y};
    if (key == Key::tab) {
        focus_next(any_held({Key::left_shift, Key::right_shift}) ? -1 : 1, nullptr);
    } else if (const Node* scroll = surface->upward(node, std::mem_fn(&Node::scrolls));
               scroll != nullptr && key >= Key::home && key <= Key::page_down) {
        const float length = key == Key::home || key == Key::end ? scroll->range.y
                                                                 : scroll->rect.size.y * page_share;
        Interaction::scroll_by(*scroll,
                               {0, key == Key::home || key == Key::page_up ? -length : length});
    } else if (way == glm::vec2{0}) {
        return false;
    } else if (node->control == nullptr) {
        if (!Interaction::scroll_by(*node, along * surface->context().theme.control_height())) {
            focus_toward(way);
        }
    } else if (way.x == 0 || !node->control->adjust(static_cast<int>(along.x))) {
        focus_toward(way);
    }
    return true;
}

/// A text field takes every key that could type, so that typing never plays the game.
bool Keys::edit(TextField& field, Key key) {
    const bool shift = any_held({Key::left_shift, Key::right_shift});
    // Windows reports AltGr as Ctrl with the right Alt.
    const bool control =
        any_held({Key::left_control, Key::right_control}) && !any_held({Key::right_alt});
    const Stride stride = control ? Stride::word : Stride::character;
    const glm::vec2 way = direction_of(key);
    if (key == Key::pad_a) {
        state_.keyboard_page = 0;
        state_.keyboard_key = 0;
    } else if (way.x != 0) {
        ui_.move_caret(static_cast<int>(way.x), stride, shift);
    } else if (key == Key::home || key == Key::end) {
        field.move(key == Key::home ? -1 : 1, Stride::all, shift);
    } else if (key == Key::backspace || key == Key::delete_forward) {
        field.erase(key == Key::backspace ? -1 : 1, stride);
    } else if (key == Key::enter || key == Key::keypad_enter) {
        ui_.submit_field();
    } else if (way.y != 0 || key == Key::tab || key >= Key::mouse_left ||
               (key >= Key::f1 && key <= Key::f12)) {
        return false;
    } else if (control) {
        use_shortcut(field, key);
    }
    return true;
}

void Keys::use_shortcut(TextField& field, Key key) {
    if (key == Key::a) {
        field.select(0, field.text.size());
    } else if (key == Key::v && !state_.clipboard.empty()) {
        field.insert(state_.clipboard);
    } else if ((key == Key::c || key == Key::x) && !field.masked && !field.selected().empty()) {
        state_.clipboard = field.selected();
        state_.copied = state_.clipboard;
        state_.clipboard_is_borrowed = false;
        if (key == Key::x) {
            field.insert({});
        }
    }
}

bool Keys::work_keyboard(const Keyboard& keyboard, Key key) {
    if (key < Key::pad_a) {
        return false;
    }
    const int last = static_cast<int>(keyboard.keys.size()) - 1;
    const Keyboard::Key& chosen =
        keyboard.keys.at(std::clamp(state_.keyboard_key.value_or(0), 0, last));
    const glm::vec2 way = direction_of(key);
    if (key == Key::pad_x) {
        ui_.press_key({.does = Keyboard::Does::erase});
    } else if (key != Key::pad_a && way == glm::vec2{0}) {
        return false;
    } else if (!state_.keyboard_key) {
        state_.keyboard_key = 0;
    } else if (key == Key::pad_a) {
        ui_.press_key(chosen);
    } else {
        const auto distance = [&](const Keyboard::Key& each) {
            return distance_toward(chosen.rect, each.rect, way);
        };
        const auto best = std::ranges::min_element(keyboard.keys, {}, distance);
        state_.keyboard_key = std::isinf(distance(*best))
                                  ? *state_.keyboard_key
                                  : static_cast<int>(best - keyboard.keys.begin());
    }
    return true;
}

/// In the order of the trees, and round again. A desk that simulates XR needs Tab and the arrows
/// for its hands, so there the keys do not wander into a panel in the world.
void Keys::focus_next(int way, const Surface* only) {
    std::vector<Actor> order;
    for (const Surface& surface : ui_.surfaces.all()) {
        const bool counts = only != nullptr
                                ? &surface == only
                                : ui_.surfaces.is_open(surface) &&
                                      (surface.on_screen() || state_.focus || !ui_.in_xr());
        if (counts) {
            std::ranges::copy(Interaction::tab_order(surface), std::back_inserter(order));
        }
    }
    const std::ptrdiff_t count = std::ssize(order);
    const std::ptrdiff_t place = std::ranges::find(order, state_.focus) - order.begin();
    if (count > 0) {
        ui_.set_focus(order[place == count ? 0 : (place + way + count) % count]);
    }
}

void Keys::focus_toward(glm::vec2 way) {
    const auto [surface, from] = ui_.focused();
    const auto is_scroll = std::mem_fn(&Node::scrolls);
    const Node* own_scroll = surface->upward(from, is_scroll);
    // What is scrolled out of sight lies over its panel's neighbours, so its own list comes first.
    Actor best;
    std::pair least{true, INFINITY};
    for (const Node& node : surface->nodes()) {
        const bool is_outside = surface->upward(&node, is_scroll) != own_scroll;
        const Rect& rect = is_outside ? node.rect.within(node.clip) : node.rect;
        const std::pair distance{is_outside && own_scroll != nullptr,
                                 distance_toward(from->rect, rect, way)};
        if (!rect.empty() && !std::isinf(distance.second) && distance < least &&
            Interaction::is_tab_stop(*surface, node)) {
            least = distance;
            best = node.actor;
        }
    }
    if (best) {
        ui_.set_focus(best);
    } else if (way.y != 0) {
        focus_next(static_cast<int>(way.y), surface);
    }
}

bool Keys::any_held(std::initializer_list<Key> keys) const {
    return std::ranges::any_of(keys, [this](Key key) {
        return ui_.world.subsystem<Input>().held(key) || std::ranges::count(state_.taken, key) > 0;
    });
}

}  // namespace troupe::ui
