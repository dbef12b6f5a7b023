#pragma once

#include <troupe/core/registry.hpp>
#include <troupe/core/value.hpp>
#include <troupe/ext/fields.hpp>
#include <troupe/ext/scene_format.hpp>

#include <glm/gtc/quaternion.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

/// A registry's types, by the names that a file writes. Lookups give null for an unknown name.
class Types {
public:
    template <class Description>
    using ByName = std::map<std::string, const Description*, std::less<>>;

    /// `owner` and `field` are null if the type's module is missing. `field` is null for "enabled".
    struct Property {
        std::string type;
        std::string name;
        const meta::BehaviourDescription* owner = nullptr;
        const meta::Field* field = nullptr;

        [[nodiscard]] bool well_known() const { return field != nullptr && field->well_known; }
        /// "position" or "Health.max".
        [[nodiscard]] std::string key() const { return well_known() ? name : type + '.' + name; }
    };

    explicit Types(const Registry& registry);

    [[nodiscard]] const ext::SceneFormat& format() const { return format_; }

    [[nodiscard]] const ByName<meta::BehaviourDescription>& behaviours() const {
        return behaviours_;
    }
    [[nodiscard]] const ByName<meta::BehaviourDescription>& subsystems() const {
        return subsystems_;
    }
    [[nodiscard]] const ByName<meta::MessageDescription>& messages() const { return messages_; }

    [[nodiscard]] const meta::BehaviourDescription* behaviour(std::string_view name) const;
    [[nodiscard]] const meta::BehaviourDescription* subsystem(std::string_view name) const;
    [[nodiscard]] const meta::MessageDescription* message(std::string_view name) const;
    /// Whether the two names are the same type, or one type extends the other.
    [[nodiscard]] bool related(std::string_view one, std::string_view other) const;
    /// The names of all the behaviours that a type needs, directly or not.
    [[nodiscard]] std::vector<std::string> needs(std::string_view type) const;

    /// Takes a key such as "position" or "Health.max". For any other key, `type` is empty.
    [[nodiscard]] Property property(std::string_view key) const;
    [[nodiscard]] Property property(std::string_view type, std::string_view key) const;
    /// For a key such as "position.y", the property that it names a part of. For any other key,
    /// `type` is empty.
    [[nodiscard]] Property whole_of(std::string_view key) const;

private:
    Registry registry_;
    ext::SceneFormat format_;
    ByName<meta::BehaviourDescription> behaviours_;
    ByName<meta::BehaviourDescription> subsystems_;
    ByName<meta::MessageDescription> messages_;
};

/// As `ext::find_field`, for a type that may be unknown.
[[nodiscard]] const meta::Field* field_for(const meta::Description* type, std::string_view key);

/// Whether the type is `base`, or extends it. Either may be null.
[[nodiscard]] bool extends(const meta::BehaviourDescription* type,
                           const meta::BehaviourDescription* base);
/// The field itself if it declares names, or the field of its items that does. May be null.
[[nodiscard]] const meta::Field* declaring_field(const meta::Field& field);
/// Empty unless the value is a map.
[[nodiscard]] Value::Map entries_of(const Value& value);

using ext::degrees_of;

}  // namespace troupe::editor
