#pragma once

#include "read/blueprint.hpp"
#include "read/file_paths.hpp"
#include "read/file_reference.hpp"
#include "read/json.hpp"
#include "read/prefab_library.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace troupe::scene {

class Load;

/// A recording names a file in the game's folder so, and then replays wherever the game lies.
inline constexpr std::string_view game_scheme = "game://";

/// One file that is being read, with the checks that all its parts share. Each of them records
/// what is wrong and lets the caller go on.
class Document {
public:
    Document(Load& owner, Source source);

    Load& load;
    Faults& faults;
    const core::Catalog& catalog;
    Tape tape;
    /// The file beside which it names others: its own, unless it is a part that a save holds.
    std::string file;
    /// The same for files that may be written, which are never looked for in another folder.
    std::string home;
    /// The prefabs that this file can call by name.
    Prefabs named;
    /// It is a recording. See `ValueSource::verbatim`.
    bool verbatim = false;
    /// It is a model's prefab, whose drivers may know behaviours that this world does not.
    bool imported = false;
    /// The names of those, each of which has had its warning.
    std::set<std::string_view> left_out;

    void error(Json at, std::string message) { faults.error(at.place(), std::move(message)); }
    bool expect(Json json, JsonKind kind, std::string_view what);
    /// Whether it is there, and of that kind.
    bool has(const std::optional<Json>& json, JsonKind kind, std::string_view what) {
        return json && expect(*json, kind, what);
    }

    /// An object's values, in the order of `keys`. `other` is given each further key.
    template <std::size_t N>
    auto members(Json object, const std::array<std::string_view, N>& keys, const auto& other) {
        std::array<std::optional<Json>, N> values;
        for (const Json key : object) {
            if (const auto known = std::ranges::find(keys, key.text()); known != keys.end()) {
                values[known - keys.begin()] = key.value();
            } else {
                other(key);
            }
        }
        return values;
    }
    void unknown_key(Json key, std::string_view owner, std::span<const std::string_view> keys);
    void check_version(const std::optional<Json>& version, const std::optional<Json>& schema);

    /// Whether the load leaves out unknown types, and this names one. It then warns.
    bool skips_behaviour(Json at, std::string_view name);
    bool skips_property(Json at, std::string_view name);
    bool skips_subsystem(Json at, std::string_view name);
    bool skips_message(Json name);

    /// Null after a fault.
    const meta::MessageDescription* message(Json name, std::string_view what);
    /// Calls `visit(field, key)` for each key of an object that names one of a message's fields.
    void each_field(const meta::MessageDescription& type, Json object,
                    const std::function<void(const meta::Field&, Json)>& visit);

    /// The value for a field. It has no `type` yet.
    std::optional<Assignment> value(const meta::Field& field, Json json);
    template <class Number>
    std::optional<Number> number(Json json, std::string_view name, std::optional<double> min,
                                 std::optional<double> max) {
        meta::Field field;
        field.name = name;
        field.min = min;
        field.max = max;
        field.type = &detail::field_type<Number>;
        const std::optional<Assignment> checked = value(field, json);
        return checked ? std::optional{checked->value.as<Number>()} : std::nullopt;
    }
    /// Adds a property's value to `all`, unless one from `first` on already sets that property.
    void add_property(const core::Type& type, const meta::Field& field, Json key,
                      std::vector<Assignment>& all, std::size_t first);
    /// The same for the property that the key names.
    void add_property(const core::Type& type, Json key, std::vector<Assignment>& all,
                      std::size_t first);

    /// The full path of a file that need not exist. Throws `Error` for "user://" with no id.
    std::string optional_file(const std::string& written);
    /// These two throw `Error` if there is no such thing.
    std::string asset(const std::string& written, const Place& place);
    std::shared_ptr<StoredPrefab> prefab(std::string_view name_or_file, const Place& place);

    /// Notes that a string names that file, if the load takes such notes.
    void note_reference(Json string, const std::string& full,
                        FileReference::Use use = FileReference::Use::any);

private:
    bool skips(Json at, std::string_view name, const std::function<void()>& look_up);
    [[nodiscard]] std::string expand(const std::string& written) const;
    FoundFile find(const std::string& name);
    void note_references(const meta::Field& field, Json json);

    std::map<std::string, std::string> assets_;
    Prefabs prefab_files_;
};

}  // namespace troupe::scene
