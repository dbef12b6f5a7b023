#include "breakpoints.hpp"

#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::editor {

std::string Breakpoint::text() const {
    if (!message.empty()) {
        return fmt::format("{} at {}", message, actor.empty() ? "any actor" : actor);
    }
    return condition.empty() ? fmt::format("a change of {}:{}", actor, property)
                             : fmt::format("{}, of {}:{}", condition, actor, property);
}

void Breakpoints::add(World& world, const Breakpoint& breakpoint) {
    Armed armed{breakpoint};
    if (!breakpoint.condition.empty()) {
        const meta::FieldType& type =
            ext::type_of_property(world, breakpoint.actor, breakpoint.property);
        armed.condition = ext::language_of(ext::registry_of(world))
                              .compile(breakpoint.condition, {{"value", &type}}, nullptr);
    }
    remove(breakpoint);
    armed_.push_back(std::move(armed));
    arm(world);
}

void Breakpoints::remove(const Breakpoint& breakpoint) {
    std::erase_if(armed_, [&](const Armed& it) { return it.breakpoint == breakpoint; });
}

std::vector<Breakpoint> Breakpoints::all() const {
    std::vector<Breakpoint> all(armed_.size());
    std::ranges::transform(armed_, all.begin(), &Armed::breakpoint);
    return all;
}

bool Breakpoints::need_trace() const {
    return std::ranges::any_of(armed_,
                               [](const Armed& it) { return !it.breakpoint.message.empty(); });
}

void Breakpoints::arm(World& world) {
    static_cast<void>(reached(world));
}

void Breakpoints::see(const ext::TraceLine& line) {
    for (const Armed& armed : armed_) {
        const auto& [actor, message, property, condition] = armed.breakpoint;
        if (!reached_ && line.type->name == message &&
            (actor.empty() || actor == line.to || actor == line.from)) {
            reached_ = fmt::format("{} at {}", message, line.to);
        }
    }
}

std::optional<std::string> Breakpoints::reached(World& world) {
    for (auto& [breakpoint, condition, seen] : armed_) {
        std::optional<std::string> now;
        std::string reason = breakpoint.text();
        try {
            const Actor actor =
                breakpoint.property.empty() ? Actor{} : world.find(breakpoint.actor);
            if (const Value value = actor ? actor.value(breakpoint.property) : Value{}; actor) {
                const ext::Scope scope{.actor = actor, .values = {&value, 1}};
                now = (condition ? Value{condition->holds(world, scope)} : value).text();
            }
        } catch (const Error& error) {
            // Pausing once shows the fault, which would otherwise look like a condition that is
            // false.
            now = reason = fmt::format("{}, which fails: {}", reason, error.what());
        }
        if (std::exchange(seen, now) != now && now && !reached_ && !(condition && now == "false")) {
            reached_ = reason;
        }
    }
    return std::exchange(reached_, std::nullopt);
}

}  // namespace troupe::editor
