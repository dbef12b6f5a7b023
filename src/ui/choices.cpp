#include "choices.hpp"

#include <troupe/behaviours/input.hpp>

#include <algorithm>
#include <array>

namespace troupe::ui {
namespace {

constexpr std::array players_subsystems{"@audio:", "@input:", "@text:", "@ui:"};

/// Calls `act` with the subsystem and the property, unless this scene has no such setting.
void with_setting(World& world, std::string_view address, const auto& act) {
    const std::size_t colon = address.find(':');
    try {
        act(world.find(address.substr(0, colon)), address.substr(colon + 1));
    } catch (const Error&) {
        return;  // A later scene may have that bus again.
    }
}

/// Copies the entries that both maps have.
void copy_common(const auto& from, auto& to) {
    for (auto& [name, value] : to) {
        if (const auto found = from.find(name); found != from.end()) {
            value = found->second;
        }
    }
}

}  // namespace

void Choices::note_choice(const std::string& address) {
    if (std::ranges::any_of(players_subsystems,
                            [&address](const char* start) { return address.starts_with(start); })) {
        chosen.try_emplace(address);
    }
}

void Choices::read_choices(World& world) {
    copy_common(world.subsystem<Input>().actions, rebound);
    for (auto& choice : chosen) {
        with_setting(world, choice.first, [&choice](Actor subsystem, std::string_view property) {
            choice.second = subsystem.value(property);
        });
    }
}

void Choices::write_choices(World& world) const {
    copy_common(rebound, world.subsystem<Input>().actions);
    for (const auto& choice : chosen) {
        with_setting(world, choice.first, [&choice](Actor subsystem, std::string_view property) {
            subsystem.set(property, choice.second);
        });
    }
}

}  // namespace troupe::ui
