#pragma once

// Values as the panels edit them, part by part. Nothing here draws.

#include "document/document.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace troupe::editor {

/// Makes the value to write, inside the step that writes it. Naming an actor may give others names,
/// and so change the path of the `holder`.
using Maker = std::function<Value(Document& document, std::string& holder)>;

[[nodiscard]] Maker just(Value value);

/// A value on show, and the way to change it.
struct Slot {
    const meta::FieldType* type = nullptr;
    std::optional<double> min{};
    std::optional<double> max{};
    Value value{};
    /// It must stay callable after the frame, and makes the edit at once.
    std::function<void(const Maker&)> set{};
};

/// Slots for the parts of `whole`, through which the whole is written.
[[nodiscard]] Slot item_slot(const Slot& whole, const meta::FieldType* type,
                             const std::shared_ptr<const Value::List>& items, std::size_t place);
[[nodiscard]] Slot entry_slot(const Slot& whole, const meta::FieldType* type,
                              const std::string& key, const Value& value);
/// Past the optionals that have a value.
[[nodiscard]] Slot unwrapped(Slot slot);
[[nodiscard]] bool has_parts(const Slot& slot);

/// The first value of something that had none.
[[nodiscard]] Value fresh(const meta::FieldType& type, const Slot& bounds);
/// Empty unless it is a map.
[[nodiscard]] Value::Map entries_of(const Value& value);

/// What a field of that type holds when it is made.
[[nodiscard]] Value default_of(const meta::FieldType& type);
/// A map of all its fields.
[[nodiscard]] Value default_of(const meta::MessageDescription& type);
/// A copy of a map with an entry changed, added or, for none, taken away.
[[nodiscard]] Value with_entry(const Value& map, const std::string& key, const Value* entry);

}  // namespace troupe::editor
