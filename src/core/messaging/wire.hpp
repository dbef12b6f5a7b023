#pragma once

#include "core/plans.hpp"

#include <optional>

namespace troupe::core {

struct LiveWire {
    Actor target;
    /// The plan's paths have been resolved to actors, and its values converted to their fields'
    /// types.
    WirePlan plan;

    /// Whether the message has the values under "when".
    [[nodiscard]] bool matches(const void* message) const;

    // These four throw `Error` if an expression fails or a value does not fit its field. `scope` is
    // made of the wire's actor, its message and its `values`.

    [[nodiscard]] std::vector<Value> values(Actor holder) const;
    [[nodiscard]] bool allows(World& world, const ext::Scope& scope) const;
    [[nodiscard]] Actor target_for(const void* message) const;
    /// The message that the wire sends in response.
    [[nodiscard]] AnyMessage compose(World& world, const ext::Scope& scope) const;

    /// Whether the message matches and the condition holds. A condition that fails counts as true,
    /// so that the wire gets the message and reports the failure.
    [[nodiscard]] bool would_fire(Actor holder, const void* message) const;

    /// Call this just before the wire's actor loses its behaviours.
    void keep_last_values();
    /// For an error: which of the names stand for an actor that is gone. May be empty.
    [[nodiscard]] std::string missing_sources() const;
};

/// Follows the paths in a plan from `holder`.
LiveWire make_wire(Actor holder, Actor target, const WirePlan& plan);

}  // namespace troupe::core
