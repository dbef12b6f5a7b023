#include "interaction.hpp"

#include "layout.hpp"

#include <troupe/behaviours/hierarchy.hpp>
#include <troupe/behaviours/pointer.hpp>
#include <troupe/behaviours/xr_rig.hpp>
#include <troupe/ui/controls.hpp>

#include <algorithm>

namespace troupe::ui {
namespace {

/// Scrolls each panel above the node, the innermost first, as little as brings the node into view.
void reveal(const Surface& surface, const Node& node) {
    Rect rect = node.rect;
    const auto is_outer_scroll = [](const Node* inner) {
        return [inner](const Node& each) { return &each != inner && each.scrolls(); };
    };
    for (const Node* scroll = &node;
         (scroll = surface.upward(scroll, is_outer_scroll(scroll))) != nullptr;) {
        const Rect window = inside(*scroll, surface.context());
        const glm::vec2 shift =
            glm::min(glm::max(rect.end() - window.end(), 0.0F), rect.corner - window.corner);
        Interaction::scroll_by(*scroll, shift * glm::vec2{surface.context().mirrored ? -1 : 1, 1});
        rect.corner -= shift;
    }
}

}  // namespace

void Touch::describe(StructType<Touch>& type) {
    type.name("UiTouch")
        .doc("What the mouse, a ray or a fingertip is doing to the interface.")
        .field("surface", &Touch::surface)
        .field("at", &Touch::at)
        .field("distance", &Touch::distance)
        .field("pointer", &Touch::pointer)
        .field("over", &Touch::over)
        .field("over_key", &Touch::over_key)
        .field("grip", &Touch::grip)
        .field("pressed", &Touch::pressed)
        .field("pressed_key", &Touch::pressed_key)
        .field("scroll", &Touch::scroll)
        .field("dragged_to", &Touch::dragged_to)
        .field("held_for", &Touch::held_for)
        .field("has_stick", &Touch::has_stick);
}

bool Interaction::can_focus(const Surface& surface, const Node& node) {
    if (node.rect.within(node.clip).empty() &&
        surface.upward(&node, std::mem_fn(&Node::scrolls)) == nullptr) {
        return false;
    }
    if (node.takes_input() || !node.scrolls()) {
        return node.takes_input();
    }
    return std::none_of(&node, surface.nodes().data() + node.end, std::mem_fn(&Node::takes_input));
}

void Interaction::set_focus(Actor actor) const {
    if (std::exchange(state.focus, actor) != actor) {
        state.listening = false;
        state.keyboard_key.reset();
        state.keyboard_page = field() != nullptr && in_xr() ? std::optional{0U} : std::nullopt;
        if (TextField* own = field()) {
            own->select(0, own->text.size());
        }
    }
    const auto [surface, node] = focused();
    state.focus_root = node != nullptr ? surface->root() : Actor{};
    state.focus_place = 0;
    if (node != nullptr) {
        state.focus_place =
            std::count_if(surface->nodes().data(), node,
                          [own = surface](const Node& each) { return is_tab_stop(*own, each); });
        reveal(*surface, *node);
    }
}

bool Interaction::is_tab_stop(const Surface& surface, const Node& node) {
    return can_focus(surface, node) && (node.control == nullptr || node.control->tab_stop);
}

std::vector<Actor> Interaction::tab_order(const Surface& surface) {
    std::vector<Actor> order;
    for (const Node& node : surface.nodes()) {
        if (is_tab_stop(surface, node)) {
            order.push_back(node.actor);
        }
    }
    return order;
}

void Interaction::leave() const {
    state.listening = false;
    state.keyboard_page.reset();
    if (surfaces.modal() == nullptr) {
        set_focus({});
    }
}

void Interaction::submit_field() const {
    field()->submit();
    if (state.keyboard_page) {
        leave();
    }
}

std::optional<Keyboard> Interaction::keyboard_on(const Surface& surface) const {
    const Node* node =
        state.keyboard_page && field() != nullptr ? surface.find(state.focus) : nullptr;
    if (node == nullptr) {
        return std::nullopt;
    }
    const std::string& language = surface.context().fonts->language;
    const auto own = state.keyboards.find(field()->keyboard.empty() ? language : field()->keyboard);
    const bool has_own = own != state.keyboards.end() && !own->second.empty();
    return Keyboard{surface, *node, has_own ? own->second : latin_pages(), *state.keyboard_page};
}

void Interaction::press_key(const Keyboard::Key& key) const {
    using enum Keyboard::Does;
    TextField& own = *field();
    if (key.does == type) {
        own.insert(key.text);
    } else if (key.does == turn_page) {
        state.keyboard_page = state.keyboard_page.value_or(0) + 1;
    } else if (key.does == erase) {
        own.erase(-1, TextField::Stride::character);
    } else if (key.does == submit) {
        submit_field();
    } else {
        move_caret(key.does == left ? -1 : 1, TextField::Stride::character, false);
    }
    reveal_caret();
}

void Interaction::move_caret(int rightward, TextField::Stride stride, bool selects) const {
    const auto [surface, node] = focused();
    const Context context = surface->context();
    field()->move(field()->runs_backward(Cell{context, *node}) ? -rightward : rightward, stride,
                  selects);
}

void Interaction::reveal_caret() const {
    if (const auto [surface, node] = focused(); node != nullptr && field() != nullptr) {
        const Context context = surface->context();
        field()->reveal_caret(Cell{context, *node});
    }
}

bool Interaction::scroll_by(const Node& scroll, glm::vec2 amount) {
    const glm::vec2 offset = glm::clamp(scroll.scrolled + amount, glm::vec2{0}, scroll.range);
    if (offset != scroll.scrolled) {
        scroll.scroll->offset = offset;
    }
    return offset != scroll.scrolled;
}

void Interaction::click(const Surface& surface, const Node& node, Actor pointer,
                        glm::vec2 at) const {
    Clicked click{.target = node.actor, .pointer = pointer};
    if (!surface.on_screen()) {
        click.point =
            surface.root().get<Hierarchy>()->world_matrix() * glm::vec4{at.x, -at.y, 0, 1};
    }
    node.actor.send(click);
    if (pointer.has<Hierarchy>()) {
        pointer.send(click);
    }
    if (node.actor.has<Rebind>()) {
        set_focus(node.actor);
        state.listening = true;
    }
}

bool Interaction::key_is_down() const {
    return std::ranges::any_of(state.taken, is_confirmation);
}

Attention Interaction::attention_to(Actor actor) const {
    const bool has_focus = actor == state.focus;
    Attention attention{.pressed = has_focus && key_is_down(),
                        .focused = has_focus,
                        .listening = has_focus && state.listening};
    for (const Touch* touch : state.touches()) {
        attention.hovered = attention.hovered || touch->over == actor;
        attention.pressed = attention.pressed || (touch->pressed == actor && touch->over == actor);
    }
    return attention;
}

Attention Interaction::attention_to_key(int key) const {
    const bool has_focus = state.keyboard_key == key;
    Attention attention{.pressed = has_focus && key_is_down(), .focused = has_focus};
    for (const Touch* touch : state.touches()) {
        attention.hovered = attention.hovered || touch->over_key == key;
        attention.pressed = attention.pressed || touch->pressed_key == key;
    }
    return attention;
}

bool Interaction::in_xr() const {
    return first_enabled<XrRig>(world) != nullptr;
}

}  // namespace troupe::ui
