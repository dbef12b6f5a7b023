#pragma once

// Wires and bindings whose values have been checked, and that are ready to be put on actors.

#include "core/catalog.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/language.hpp>

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace troupe::core {

/// Sorted, with no repeats. May be null.
using Tags = std::shared_ptr<const std::vector<std::string>>;

/// A property that a wire or a binding reads.
struct Reading {
    /// What expressions call the value. Empty for a binding's "from".
    std::string name{};
    Property property{};
    /// Null until the plan is put on an actor.
    Actor source{};
    /// The value when the wire's own actor died, for the messages that outlast the actor.
    Value last{};
};

/// A field of a wire's message, or one entry of it, that an expression gives.
struct Computed {
    const meta::Field* field = nullptr;
    ext::SharedExpression expression{};
    /// If set, the field is a map, and this is the entry's key.
    std::optional<std::string> entry{};

    [[nodiscard]] std::string name() const {
        return entry ? field->name + '.' + *entry : field->name;
    }
};

/// An expression that is this, followed by a field's name, copies that field of the message. It
/// needs no language.
inline constexpr std::string_view copy_prefix = "$from ";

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
    std::vector<Reading> readings{};
    /// May be null.
    ext::SharedExpression condition{};
    std::vector<Computed> computed{};
    /// If not null, the field of `on` that holds the actor to send to.
    const meta::Field* to_field = nullptr;
    /// The delay in seconds.
    double after = 0;

    [[nodiscard]] const meta::MessageDescription& sent() const {
        return send != nullptr ? *send : *on;
    }
    /// Whether the wire passes on the message that it gets, unchanged.
    [[nodiscard]] bool forwards() const {
        return send == nullptr && with.empty() && copies.empty() && computed.empty();
    }
};

struct BindingPlan {
    Property to{};
    std::vector<Reading> readings{};
    /// If null, the value is that of the only reading.
    ext::SharedExpression value{};
    /// An fmt format string that turns the value into text.
    std::optional<std::string> format{};
};

struct Binder {
    Actor holder;
    BindingPlan plan;

    [[nodiscard]] bool exists() const {
        return ext::exists(holder) &&
               std::ranges::all_of(plan.readings, ext::exists, &Reading::source);
    }
};

/// Compiles an expression that sees the readings and, unless `on` is null, a message. Throws
/// `Error`.
TROUPE_API ext::SharedExpression compile(const Catalog& catalog, const std::string& text,
                                         const std::vector<Reading>& readings,
                                         const meta::MessageDescription* on);
/// Throws `Error` if the actor lacks the property's behaviour, or the entry that it names.
TROUPE_API void require_property(Actor actor, const Property& property);
/// As `ext::require_readable`.
void require_readable(Actor reader, Actor source, const Property& property);

/// Updates a plan to the current versions of the dynamic types that it names. Throws `Error` if it
/// cannot work with those versions.
TROUPE_API void update_plan(WirePlan& plan, const Catalog& catalog);
TROUPE_API void update_plan(BindingPlan& plan);

}  // namespace troupe::core
