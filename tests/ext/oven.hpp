#pragma once

// Dynamic types that the tests share.

#include <troupe/ext/dynamic_types.hpp>

#include <string_view>

namespace troupe::test {

ext::MessageBuilder heat_message();
/// It has no fields. `oven` adds them.
ext::BehaviourBuilder bare_oven();
/// Each `Heat` adds its amount times `gain` to `degrees`.
ext::BehaviourBuilder oven();
/// It halves each `Heat`.
ext::BehaviourBuilder damper();
/// Adds the three to a registry or a world.
void add_kitchen(auto& to) {
    ext::add_type(to, heat_message());
    ext::add_type(to, oven());
    ext::add_type(to, damper());
}

/// A timer heats a damped oven by 10 in each step, through a wire.
inline constexpr std::string_view kitchen = R"({"troupe": 1, "actors": [
    {"name": "oven", "behaviours": [{"type": "Oven", "gain": 2}, "Damper"]},
    {"name": "clock", "behaviours": [{"type": "Timer", "seconds": 0.01, "repeat": true}],
     "wires": [{"on": "Timeout", "to": "/oven", "send": "Heat", "with": {"amount": 10}}]}]})";

}  // namespace troupe::test
