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
    /// Null passes on a copy of the message itself.
    const meta::MessageDescription* send = nullptr;
    /// Fields of `on` that must match, and fields written into what is sent.
    std::vector<std::pair<const meta::Field*, Value>> when;
    std::vector<std::pair<const meta::Field*, Value>> with;
    /// A field of what is sent, and the field of `on` that it is copied from.
    std::vector<std::pair<const meta::Field*, const meta::Field*>> copies;
    /// On a replicated actor, it runs on a client even for what the host caused.
    bool everywhere = false;
};

struct BindingPlan {
    Property to{};
    Property from{};
    /// Makes text of the value, as fmt does.
    std::optional<std::string> format{};
};

struct Binder {
    Actor holder;
    Actor source;
    BindingPlan plan;

    [[nodiscard]] bool exists() const { return ext::exists(holder) && ext::exists(source); }
};

/// These two change a plan to the present versions of the dynamic types that it names. They throw
/// `Error`, and leave the plan alone, if it cannot work with those.
void update_plan(WirePlan& plan, const Catalog& catalog);
void update_plan(BindingPlan& plan);

}  // namespace troupe::core
