#pragma once

#include "read/blueprint.hpp"
#include "read/prefab_library.hpp"
#include "scene/file_paths.hpp"
#include "scene/file_reference.hpp"
#include "scene/json.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

namespace troupe::scene {

class Load;

/// A recording uses this prefix for files in the game's folder, so it replays wherever the game is.
inline constexpr std::string_view game_scheme = "game://";

/// One file that is being read, with the checks that all its readers share. Each check records any
/// fault and lets the caller continue.
class Document {
public:
    Document(Load& owner, Source source);

    Load& load;
    Faults& faults;
    const core::Catalog& catalog;
    Tape tape;
    /// The file that relative names are resolved against. It is the document's own file, unless the
    /// document is embedded in a save.
    std::string file;
    /// Like `file`, but for files that may be written, which are never looked for in another
    /// folder.
    std::string home;
    /// The prefabs that this file can refer to by name.
    Prefabs named;
    /// The file is a recording. See `ValueSource::verbatim`.
    bool verbatim = false;
    /// The file is a model's prefab, whose import drivers may name behaviours that this world
    /// lacks.
    bool imported = false;
    /// The names of such behaviours that have already been warned about.
    std::set<std::string_view> left_out;
    /// The first few behaviours that the file names. A large file repeats them.
    std::vector<const core::Type*> first_types;

    void error(Json at, std::string message) { faults.error(at.place(), std::move(message)); }
    bool expect(Json json, JsonKind kind, std::string_view what) {
        if (!json.is(kind)) [[unlikely]] {
            refuse_kind(json, kind, what);
        }
        return json.is(kind);
    }
    /// Whether the value is present, and of that kind.
    bool has(const std::optional<Json>& json, JsonKind kind, std::string_view what) {
        return json && expect(*json, kind, what);
    }

    /// An object's values, in the order of `keys`. `other` is called for every other key.
    template <std::size_t N>
    [[TROUPE_ALWAYS_INLINE]] auto members(Json object, const std::array<std::string_view, N>& keys,
                                          const auto& other) {
        // No value is at index 0. Indices are quicker to clear than optionals.
        std::array<std::uint32_t, N> indices{};
        for (const Json key : object) {
            const std::string_view text = key.text();
            std::size_t known = 0;
            // Unrolled, each comparison is with a constant.
            TROUPE_UNROLL(16)
            for (; known < N; ++known) {
                if (text == keys[known]) {
                    break;
                }
            }
            if (known < N) {
                indices[known] = key.value().index();
            } else {
                other(key);
            }
        }
        return std::apply(
            [object](auto... index) {
                return std::array{(index == 0 ? std::nullopt : std::optional{object.at(index)})...};
            },
            indices);
    }
    void unknown_key(Json key, std::string_view owner, std::span<const std::string_view> keys);
    void check_version(const std::optional<Json>& version, const std::optional<Json>& schema);

    /// Whether the name is of an unknown type and the load skips unknown types. If so, these warn.
    bool skips_behaviour(Json at, std::string_view name);
    bool skips_property(Json at, std::string_view name);
    bool skips_subsystem(Json at, std::string_view name);
    bool skips_message(Json name);
    /// The same, for an expression or a script in a world that has no language.
    bool skips_language(Json at);

    /// Null after a fault.
    const meta::MessageDescription* message(Json name, std::string_view what);
    /// Calls `visit(field, key)` for each key of an object that names one of a message's fields.
    void each_field(const meta::MessageDescription& type, Json object,
                    const std::function<void(const meta::Field&, Json)>& visit);

    /// The checked value for a field. The assignment's `type` is not set yet.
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
    /// Adds a property's value to `all`, unless an entry at or after `first` already sets it.
    void add_property(const core::Type& type, const meta::Field& field, Json key,
                      std::vector<Assignment>& all, std::size_t first);
    /// As above, for the property that the key names.
    void add_property(const core::Type& type, Json key, std::vector<Assignment>& all,
                      std::size_t first);

    /// The full path of a file that need not exist. Throws `Error` for "user://" if the game has no
    /// id.
    std::string optional_file(const std::string& written);
    /// These two throw `Error` if the asset or prefab does not exist.
    std::string asset(const std::string& written, const Place& place);
    std::shared_ptr<StoredPrefab> prefab(std::string_view name_or_file, const Place& place);

    /// Finds a file that "include" or "scripts" names. Empty after a fault.
    std::optional<FoundFile> source_file(Json name, std::string_view what);

    /// Records that a string names the file `full`, if the load collects file references.
    void note_reference(Json string, const std::string& full,
                        FileReference::Use use = FileReference::Use::any);

private:
    void refuse_kind(Json json, JsonKind kind, std::string_view what);
    /// Reads and checks a value for the assignment's field. Returns false after a fault.
    bool read(Assignment& assignment, Json json);
    bool skips(Json at, std::string_view name, const std::function<void()>& look_up);
    [[nodiscard]] std::string expand(const std::string& written) const;
    FoundFile find(const std::string& name);
    void note_references(const meta::Field& field, Json json);

    std::map<std::string, std::string> assets_;
    Prefabs prefab_files_;
};

/// A value in one of several files that are merged.
struct Layer {
    Document* document;
    Json json;
};

/// An object's members by name, since the order of its keys never matters.
std::map<std::string_view, Json> sorted_members(Json object);
/// Adds the entries of `base` that `own` lacks. Returns false unless both are maps.
bool inherit_entries(Value& own, const Value& base);

}  // namespace troupe::scene
