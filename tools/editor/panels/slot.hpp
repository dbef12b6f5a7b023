#pragma once

// Values as the panels edit them, part by part. Nothing here draws.

#include "document/document.hpp"
#include "document/types.hpp"
#include "panels/expressions.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace troupe::editor {

/// Produces the value to write, inside the undo step that writes it. Referring to an actor may give
/// names to unnamed actors, and so change the path in `holder`.
using ValueFactory = std::function<Value(Document& document, std::string& holder)>;

[[nodiscard]] ValueFactory constant(Value value);

/// The address by which `holder` reads a property of an actor or a subsystem.
[[nodiscard]] std::string address_of(Document& document, std::string& holder,
                                     const std::string& actor, const std::string& property);

/// What a value means, beyond its type. As in a wire, the fields "on", "when", "using" and "if" of
/// a struct hold a message's name, some of its fields, addresses, and an expression.
struct Hints {
    enum class Role : std::uint8_t { plain, message, matches, addresses, expression };

    Role role = Role::plain;
    ExpressionScope scope{};
    /// The actor that gets the message, if that is not the scope's actor.
    std::string subject{};
    /// The names that a text may hold.
    NameList names = nullptr;

    /// The hints for a field of a struct, a message or a behaviour.
    [[nodiscard]] Hints of(const meta::Field& field) const;
    [[nodiscard]] const std::string& receiver() const {
        return subject.empty() ? scope.actor : subject;
    }
};

/// A value being shown, and the function that changes it.
struct Slot {
    const meta::FieldType* type = nullptr;
    std::optional<double> min{};
    std::optional<double> max{};
    Value value{};
    /// Makes the edit at once. The function must stay callable after the frame.
    std::function<void(const ValueFactory&)> set{};
    Hints hints{};
};

/// These return a slot for one part of `whole`. Setting the part writes the whole value.
[[nodiscard]] Slot item_slot(const Slot& whole, const meta::FieldType* type,
                             const std::shared_ptr<const Value::List>& items, std::size_t place);
[[nodiscard]] Slot entry_slot(const Slot& whole, const meta::FieldType* type,
                              const std::string& key, const Value& value);
/// Unwraps the slot's optional types, as long as they hold a value.
[[nodiscard]] Slot unwrapped(Slot slot);
[[nodiscard]] bool has_parts(const Slot& slot);

/// The value that a new item, or an optional that was empty, starts with.
[[nodiscard]] Value initial_value(const meta::FieldType& type, const Slot& bounds);

/// The default-constructed value of a field of that type.
[[nodiscard]] Value default_of(const meta::FieldType& type);
/// A map of all the type's fields, with their default values.
[[nodiscard]] Value default_of(const meta::MessageDescription& type);
/// Returns a copy of a map with one entry changed or added, or removed if `entry` is null.
[[nodiscard]] Value with_entry(const Value& map, const std::string& key, const Value* entry);

}  // namespace troupe::editor
