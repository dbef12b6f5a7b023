#pragma once

// Types that are described at run time.
//
// All versions of a dynamic type share one id and one object layout: a `DynamicRecord`, which knows
// its own version. So replacing a type moves no behaviour and changes no queue. A field's getter
// and setter work on a record of any version, by name, which keeps older blueprints safe to use.

#include "core/values.hpp"

#include <troupe/ext/dynamic_types.hpp>

#include <memory>
#include <string_view>
#include <vector>

namespace troupe::core {

struct Registered;

/// The fields of one dynamic behaviour, message or struct. Each value is in the form in which its
/// field reads back.
struct DynamicRecord {
    std::shared_ptr<const DynamicType> type{};
    std::vector<Value> values{};

    /// Changes to another version of the type, and keeps the values by name.
    void migrate(const DynamicType& version);
};

/// One version of a dynamic type. It owns the description.
class DynamicType : public std::enable_shared_from_this<DynamicType> {
public:
    using Definition = ext::BehaviourBuilder::Definition;

    /// These two throw `Error` for a faulty description.
    static std::shared_ptr<const DynamicType> make(const ext::DynamicFields& fields);
    /// Looks up the types that the definition names in `types`.
    static std::shared_ptr<const DynamicType> make(const Definition& definition,
                                                   const Registered& types);

    /// Only one of the two descriptions is in use for any type.
    [[nodiscard]] const meta::MessageDescription& message() const { return message_; }
    [[nodiscard]] const meta::BehaviourDescription& behaviour() const { return behaviour_; }

    [[nodiscard]] const Definition& definition() const { return definition_; }
    [[nodiscard]] const std::vector<ext::DynamicFields::Entry>& fields() const {
        return definition_.fields.entries;
    }
    [[nodiscard]] std::vector<Value> initial_values() const;
    /// Whether this type refers to a version of another dynamic type that `types` has replaced.
    [[nodiscard]] bool is_outdated(const Registered& types) const;

private:
    template <class Object>
    void describe_fields(meta::Description& description);
    void link_needs(const Registered& types);
    void link_messages(const Registered& types);
    /// Keeps alive a type that this type refers to.
    template <class Description>
    const Description& link(const Description& other);

    Definition definition_;
    meta::MessageDescription message_;
    meta::BehaviourDescription behaviour_;
    std::vector<std::shared_ptr<const DynamicType>> linked_;
};

/// The record of a behaviour or a subsystem whose description is dynamic.
DynamicRecord& record_of(Behaviour& behaviour, bool is_subsystem);

/// Converts a value that was read from one version of a field to another version. Returns false if
/// the value does not fit.
bool convert(Value& value, const meta::Field& field);

/// These two throw `Error` for a description that `meta::intern` would refuse.
void check_description(const meta::MessageDescription& type);
void check_description(const meta::BehaviourDescription& type);

}  // namespace troupe::core
