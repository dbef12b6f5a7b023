#include "document/types.hpp"

#include <troupe/ext/fields.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

bool extends(const meta::BehaviourDescription* type, const meta::BehaviourDescription* base) {
    while (type != nullptr && type != base) {
        type = type->base;
    }
    return type != nullptr;
}

}  // namespace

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
    auto [type, owner, field] = format_.well_known(key);
    return {std::move(type), field != nullptr ? field->name : std::string{key}, owner, field};
}

Types::Property Types::property(std::string_view type, std::string_view key) const {
    const meta::BehaviourDescription* owner =
        type.starts_with('@') ? subsystem(type.substr(1)) : behaviour(type);
    const meta::Field* field = key == "enabled" ? nullptr : field_for(owner, key);
    return {std::string{type}, field != nullptr ? field->name : std::string{key}, owner, field};
}

const meta::Field* field_for(const meta::Description* type, std::string_view key) {
    return type != nullptr ? ext::find_field(*type, key) : nullptr;
}

glm::vec3 degrees_of(glm::quat rotation) {
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat{rotation}));
    const double level = std::hypot(m[2][0], m[2][2]);
    glm::dvec3 angles{std::atan2(-m[2][1], level), std::atan2(m[2][0], m[2][2]),
                      std::atan2(m[0][1], m[1][1])};
    // When the pitch is straight up or down, yaw and roll turn about the same axis.
    if (level < 1e-6) {
        angles = {angles.x, std::atan2(-m[0][2], m[0][0]), 0};
    }
    constexpr double steps = 1e4;
    return (glm::round(glm::degrees(angles) * steps) / steps) + 0.0;
}

}  // namespace troupe::editor
