#pragma once

// Helpers for reading JSON that a program wrote. They throw `SceneError` at the first fault.

#include "read/document.hpp"

#include <initializer_list>

namespace troupe::scene {

/// An object whose keys are known.
class SavedEntry {
public:
    SavedEntry(Document& document, Json object, std::initializer_list<std::string_view> keys);

    [[nodiscard]] Json json() const { return object_; }
    [[nodiscard]] std::optional<Json> find(std::string_view key) const { return object_.find(key); }
    /// These require the key to be present.
    [[nodiscard]] Json at(std::string_view key) const;
    [[nodiscard]] Json at(std::string_view key, JsonKind kind) const;
    [[nodiscard]] std::string text(std::string_view key) const;
    template <class T>
    [[nodiscard]] T get(std::string_view key) const;
    /// Empty if the key is absent.
    [[nodiscard]] std::vector<Json> items(std::string_view key) const;

private:
    Document& document_;
    Json object_;
};

/// Runs `action`, and turns any exception into a fault at `at`.
auto located(Document& document, Json at, const auto& action) -> decltype(action()) {
    try {
        return action();
    } catch (const SceneError&) {
        throw;
    } catch (const std::exception& refusal) {
        document.faults.give_up(at.place(), refusal.what());
    }
}

void require(Document& document, Json at, bool holds, std::string_view otherwise);

template <class T>
T SavedEntry::get(std::string_view key) const {
    const Json value = at(key);
    return located(document_, value, [&] { return value.to_value().template as<T>(); });
}

}  // namespace troupe::scene
