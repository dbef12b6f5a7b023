#pragma once

// Wires and bindings whose values have been checked, and that are ready to be put on actors.

#include "core/catalog.hpp"

#include <troupe/ext/actors.hpp>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::core {

/// Sorted, with no repeats. May be null.
using Tags = std::shared_ptr<const std::vector<std::string>>;

/// A wire with its values checked.
struct WirePlan {
    const meta::MessageDescription* on = nullptr;
    /// If null, the wire forwards a copy of the message itself.
    const meta::MessageDescription* send = nullptr;
    /// Fields of `on` that must match, and fields written into what is sent.
    std::vector<std::pair<const meta::Field*, Value>> when;
    std::vector<std::pair<const meta::Field*, Value>> with;
    /// Each pair is a field of the sent message, and the field of `on` that it is copied from.
    std::vector<std::pair<const meta::Field*, const meta::Field*>> copies;
    /// On a replicated actor, the wire runs on a client even for messages that the host caused.
    bool everywhere = false;
};

struct BindingPlan {
    Property to{};
    Property from{};
    /// An fmt format string that turns the value into text.
    std::optional<std::string> format{};
};

struct Binder {
    Actor holder;
    Actor source;
    BindingPlan plan;

    [[nodiscard]] bool exists() const { return ext::exists(holder) && ext::exists(source); }
};

/// Updates a plan to the current versions of the dynamic types that it names. Throws `Error` and
/// leaves the plan unchanged if it cannot work with those versions.
TROUPE_API void update_plan(WirePlan& plan, const Catalog& catalog);
TROUPE_API void update_plan(BindingPlan& plan);

}  // namespace troupe::core
