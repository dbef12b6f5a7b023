#include <troupe/behaviours/input.hpp>

#include <troupe/core/world.hpp>

#include <algorithm>

namespace troupe {

void Action::describe(MessageType<Action>& type) {
    type.name("Action")
        .doc("One of the scene's named actions began or ended.")
        .field("name", &Action::name)
        .field("pressed", &Action::pressed)
        .field("value", &Action::value, {.doc = "How strongly: for a button, 1 or 0"})
        .field("cancelled", &Action::cancelled, {.doc = "Ended by a loss of focus"});
}

void Input::describe(BehaviourType<Input>& type) {
    type.name("input")
        .doc("Turns keys and buttons into named actions.")
        .property("actions", &Input::actions, {.doc = "The buttons of each action"})
        .state("held", &Input::held_)
        .state("active", &Input::active_)
        .state("pointer", &Input::pointer_)
        .handles<&Input::change_button>()
        .handles<&Input::move_pointer>()
        .handles<&Input::change_focus>()
        .sends<Action, InputScroll>();
}

bool Input::held(Button button) const {
    return std::ranges::find(held_, button) != held_.end();
}

float Input::value(std::string_view action) const {
    return std::ranges::find(active_, action) != active_.end() ? 1 : 0;
}

void Input::change_button(const InputButton& change) {
    std::erase(held_, change.button);
    if (change.pressed) {
        held_.push_back(change.button);
    }
    announce_actions(change.cancelled);
}

void Input::move_pointer(const InputPointer& move) {
    pointer_ = move.position;
}

void Input::change_focus(const InputFocus& change) {
    if (!change.focused) {
        held_.clear();
        announce_actions(true);
    }
}

void Input::announce_actions(bool cancelled) {
    const auto wanted = [this](const std::string& name) {
        const auto found = actions.find(name);
        return found != actions.end() &&
               std::ranges::find_first_of(found->second, held_) != found->second.end();
    };
    for (const std::string& name : active_) {
        if (!wanted(name)) {
            world().broadcast(Action{.name = name, .cancelled = cancelled});
        }
    }
    std::erase_if(active_, std::not_fn(wanted));
    for (const auto& [name, buttons] : actions) {
        if (value(name) == 0 && wanted(name)) {
            active_.push_back(name);
            world().broadcast(Action{.name = name, .pressed = true, .value = 1});
        }
    }
}

}  // namespace troupe
