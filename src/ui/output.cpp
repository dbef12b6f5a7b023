#include "output.hpp"

#include "paint.hpp"

namespace troupe::ui {
namespace {

/// Covers all that painting reads of the user's dealings with the tree.
Fingerprint print_of(const Interaction& ui, const Surface& surface) {
    Fingerprint print = surface.fingerprint();
    print.add(ui.surfaces.modal() == &surface);
    const InteractionState& state = ui.state;
    if (state.focus && ext::is_within(state.focus, surface.root())) {
        print.add(state.focus, state.listening, state.keyboard_page.value_or(~0U),
                  state.keyboard_key.value_or(-1), ui.attention_to(state.focus).pressed);
    }
    for (const Touch* touch : ui.state.touches()) {
        if (touch->surface == surface.root() && (touch->over || touch->over_key)) {
            print.add(touch->over, touch->pressed, touch->over_key.value_or(-1),
                      touch->pressed_key.value_or(-1));
        }
    }
    return print;
}

Marks paint(const Interaction& ui, const Surface& surface) {
    const Context context = surface.context();
    Marks marks;
    if (surface.on_screen() && ui.surfaces.modal() == &surface && context.theme.shade > 0) {
        // In a headset, the view is wider than the pane.
        const Rect all = surface.view().inset(-4.0F * surface.view().size);
        marks.push_back(
            {all, all, {0, 0, 0, context.theme.shade * surface.nodes().front().opacity}});
    }
    for (const Node& node : surface.nodes()) {
        paint_node(node, context, ui.attention_to(node.actor), marks);
    }
    if (const std::optional<Keyboard> keyboard = ui.keyboard_on(surface)) {
        keyboard->paint(context, [&ui](int key) { return ui.attention_to_key(key); }, marks);
    }
    const float scale = surface.scale();
    for (PanelMark& mark : marks) {
        mark.box = {mark.box.corner * scale, mark.box.size * scale};
        mark.clip = {mark.clip.corner * scale, mark.clip.size * scale};
        mark.radius *= scale;
        mark.border *= scale;
    }
    return marks;
}

Rect bounds_of(const Surface& surface, const Marks& marks) {
    if (surface.on_screen()) {
        return {surface.view().corner * surface.scale(), surface.view().size * surface.scale()};
    }
    glm::vec2 low = surface.nodes().front().rect.corner;
    glm::vec2 high = surface.nodes().front().rect.end();
    for (const PanelMark& mark : marks) {
        const Rect seen = mark.box.within(mark.clip);
        low = glm::min(low, seen.corner);
        high = glm::max(high, seen.end());
    }
    return {low, high - low};
}

/// In shares of the view, or else from the top left of the outermost panel.
glm::vec4 dumped(const Surface& surface, const Rect& rect) {
    if (surface.on_screen()) {
        const Rect view = surface.view();
        return {(rect.corner - view.corner) / view.size, rect.size / view.size};
    }
    return {rect.corner - surface.nodes().front().rect.corner, rect.size};
}

}  // namespace

DrawPanel drawn_panel(const Interaction& ui, Surface& surface, const glm::mat4& pose) {
    const Fingerprint print = print_of(ui, surface);
    DrawPanel& panel = surface.drawn;
    if (std::exchange(surface.drawn_print, print) != print || !panel.marks) {
        panel.marks = std::make_shared<const Marks>(paint(ui, surface));
        panel.bounds = bounds_of(surface, *panel.marks);
    }
    panel.sign = surface.on_screen() ? DrawSign{.screen = glm::vec2{0.5F}}
                                     : DrawSign{.world = glm::mat4x3{pose}};
    return panel;
}

void add_ray_dots(const Interaction& ui, DrawList& list) {
    for (const Touch* ray : {&ui.state.left_ray, &ui.state.right_ray}) {
        const Surface* surface = ui.surfaces.find(ray->surface).surface;
        if (surface != nullptr && surface->on_screen()) {
            const Theme& theme = surface->context().theme;
            const Rect dot = Rect{ray->at * surface->scale()}.inset(glm::vec2{-theme.inset() / 3});
            list.panels.push_back(surface->drawn);
            list.panels.back().marks = std::make_shared<const Marks>(
                Marks{{dot, dot, {ext::linear(theme.focus_color), 1}, dot.size.x}});
        }
    }
}

void add_to_dump(const Interaction& ui, Actor actor, Value::Map& entries) {
    if (actor) {
        if (!ext::SignLayout::covers(actor)) {
            return;
        }
        if (const auto [surface, node] = ui.surfaces.find(actor); node != nullptr) {
            entries.emplace_back("rect", dumped(*surface, node->rect));
        } else if (ext::find<ext::SignLayout>(actor) != nullptr) {
            entries.emplace_back("rect", nullptr);
        }
        return;
    }
    const Surface* surface = ui.focused().surface;
    if (const auto keyboard = surface != nullptr ? ui.keyboard_on(*surface) : std::nullopt) {
        Value::List keys;
        for (const Keyboard::Key& key : keyboard->keys) {
            keys.emplace_back(Value::Map{{"key", key.text}, {"rect", dumped(*surface, key.rect)}});
        }
        entries.emplace_back("keyboard", std::move(keys));
    }
}

}  // namespace troupe::ui
