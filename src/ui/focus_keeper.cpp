#include "focus_keeper.hpp"

#include <algorithm>

namespace troupe::ui {
namespace {

/// Dialogs that open one another for ever must not fill the memory.
constexpr std::size_t most_openers = 16;

bool is_focusable(const Interaction& ui, Actor actor) {
    const auto [surface, node] = ui.surfaces.find(actor);
    return node != nullptr && ui.surfaces.is_open(*surface) &&
           Interaction::can_focus(*surface, *node);
}

Actor next_focus(const Interaction& ui) {
    InteractionState& state = ui.state;
    std::vector<Actor>& openers = state.openers;
    for (std::size_t index = openers.size(); index-- > 0;) {
        if (const Actor opener = openers[index]; is_focusable(ui, opener)) {
            openers.resize(index);
            return opener;
        }
    }
    // A control that is only hidden has made way for another page.
    const Surface* own = ui.surfaces.find(state.focus_root).surface;
    if (own != nullptr && ui.surfaces.is_open(*own) &&
        (!state.focus || own->find(state.focus) != nullptr)) {
        const std::vector<Actor> order = Interaction::tab_order(*own);
        return order.empty() ? Actor{}
                             : order[std::min<std::size_t>(state.focus_place, order.size() - 1)];
    }
    if (ui.surfaces.modal() == nullptr) {
        openers.clear();
        return {};
    }
    if (state.focus && openers.size() < most_openers) {
        openers.push_back(state.focus);
    }
    const std::vector<Actor> order = Interaction::tab_order(*ui.surfaces.modal());
    return order.empty() ? Actor{} : order.front();
}

}  // namespace

void keep_focus(const Interaction& ui) {
    InteractionState& state = ui.state;
    state.modals.clear();
    for (const Surface& surface : ui.surfaces.all()) {
        if (surface.is_modal()) {
            state.modals.push_back(surface.root());
        }
    }
    if (!is_focusable(ui, state.focus)) {
        const Actor next = next_focus(ui);
        ui.set_focus(next);
        // The user has not asked to type.
        state.keyboard_page.reset();
    }
    // A HUD's button, or a chat box, must not take the mouse from a player who is looking around.
    state.cursor_wanted = std::ranges::any_of(ui.surfaces.all(), [&](const Surface& each) {
        return each.on_screen() && ui.surfaces.is_open(each) &&
               (each.is_modal() || each.root() == state.focus_root || ui.world.paused());
    });
}

}  // namespace troupe::ui
