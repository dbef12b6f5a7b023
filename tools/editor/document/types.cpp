#include "document/types.hpp"

#include <algorithm>

namespace troupe::editor {

bool extends(const meta::BehaviourDescription* type, const meta::BehaviourDescription* base) {
    while (type != nullptr && type != base) {
        type = type->base;
    }
    return type != nullptr;
}

const meta::Field* declaring_field(const meta::Field& field) {
    const meta::FieldType* item =
        field.type->kind == meta::Kind::list ? field.type->element : nullptr;
    if (item == nullptr || item->kind != meta::Kind::structure) {
        return field.declares ? &field : nullptr;
    }
    const auto found = std::ranges::find_if(item->structure().fields, &meta::Field::declares);
    return found != item->structure().fields.end() ? &*found : nullptr;
}

Value::Map entries_of(const Value& value) {
    const auto* entries = std::get_if<Value::Map>(&value.data());
    return entries != nullptr ? *entries : Value::Map{};
}

Types::Types(const Registry& registry) : registry_{registry}, format_{registry} {
    for (const meta::BehaviourDescription* type : registry.behaviours()) {
        (type->subsystem ? subsystems_ : behaviours_).emplace(format_.name_of(*type), type);
    }
    for (const meta::MessageDescription* type : registry.messages()) {
        messages_.emplace(format_.name_of(*type), type);
    }
}

const meta::BehaviourDescription* Types::behaviour(std::string_view name) const {
    const meta::BehaviourDescription* type = format_.type_named(name);
    return type != nullptr && !type->subsystem ? type : nullptr;
}

const meta::BehaviourDescription* Types::subsystem(std::string_view name) const {
    const meta::BehaviourDescription* type = format_.type_named(name);
    return type != nullptr && type->subsystem ? type : nullptr;
}

const meta::MessageDescription* Types::message(std::string_view name) const {
    return format_.message_named(name);
}

bool Types::related(std::string_view one, std::string_view other) const {
    return one == other || extends(behaviour(one), behaviour(other)) ||
           extends(behaviour(other), behaviour(one));
}

std::vector<std::string> Types::needs(std::string_view type) const {
    const meta::BehaviourDescription* known = behaviour(type);
    auto all = known == nullptr ? std::vector<std::string>{} : registry_.needs(*known).all;
    std::erase_if(all, [&](const std::string& need) { return behaviour(need) == nullptr; });
    return all;
}

Types::Property Types::property(std::string_view key) const {
    if (const std::size_t dot = key.rfind('.'); dot != std::string_view::npos) {
        return property(key.substr(0, dot), key.substr(dot + 1));
    }
    auto [type, owner, field, part] = format_.well_known(key);
    return {std::move(type), field != nullptr ? field->name : std::string{key}, owner, field};
}

Types::Property Types::property(std::string_view type, std::string_view key) const {
    const meta::BehaviourDescription* owner =
        type.starts_with('@') ? subsystem(type.substr(1)) : behaviour(type);
    const meta::Field* field = key == "enabled" ? nullptr : field_for(owner, key);
    return {std::string{type}, field != nullptr ? field->name : std::string{key}, owner, field};
}

Types::Property Types::whole_of(std::string_view key) const {
    auto [type, owner, field, part] =
        key.find('.') != key.npos ? format_.property(key) : ext::SceneFormat::Property{};
    return part.empty() ? Property{} : Property{std::move(type), field->name, owner, field};
}

const meta::Field* field_for(const meta::Description* type, std::string_view key) {
    return type != nullptr ? ext::find_field(*type, key) : nullptr;
}

}  // namespace troupe::editor
