#pragma once

// What the loader takes a scene's text to mean, for tools that edit the text. `find_field`, in
// <troupe/ext/fields.hpp>, says which field a key names.

#include <troupe/core/registry.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace troupe::ext {

class TROUPE_API SceneFormat {
public:
    struct Property {
        /// The behaviour's name, as a file must write it.
        std::string type;
        const meta::BehaviourDescription* owner = nullptr;
        const meta::Field* field = nullptr;
        /// The part of the field that the address names, such as "x". May be empty.
        std::string part{};
    };

    /// Throws `Error` for types from which no world could be made.
    explicit SceneFormat(const Registry& registry);

    /// These lookups take a name as a file writes it, and give null for an unknown name. The first
    /// finds behaviours and subsystems.
    [[nodiscard]] const meta::BehaviourDescription* type_named(std::string_view name) const;
    [[nodiscard]] const meta::MessageDescription* message_named(std::string_view name) const;
    /// The name that a file must write: "troupe.Weapon" if a user's type has taken "Weapon".
    [[nodiscard]] std::string name_of(const meta::BehaviourDescription& type) const;
    [[nodiscard]] std::string name_of(const meta::MessageDescription& type) const;

    /// The property that an actor's key such as "position" or "colour" sets. It is empty if the key
    /// is not a well-known property.
    [[nodiscard]] Property well_known(std::string_view key) const;
    /// The property that an address such as "Body.velocity.x" names, or names a part of. It is
    /// empty if there is none.
    [[nodiscard]] Property property(std::string_view address) const;
    /// Whether a file with these keys at its top is a prefab, and not a scene.
    [[nodiscard]] bool is_prefab(std::span<const std::string_view> keys) const;

    /// Whether an actor's key is "behaviours", in either spelling.
    [[nodiscard]] static bool lists_behaviours(std::string_view key);
    /// The name that instances get from the prefab that the file `holder` names as `written`.
    /// `keys` is the text of an object with that file's "prefabs" and "include". The name is empty
    /// if the prefab gives none, or cannot be read.
    [[nodiscard]] static std::string instance_name(const std::string& holder, std::string keys,
                                                   const std::string& written);
    /// The name of the actor when a prefab or model file that gives none is loaded as a scene.
    [[nodiscard]] static std::string root_name(const std::string& file);

private:
    struct State;

    std::shared_ptr<const State> state_;
};

}  // namespace troupe::ext
