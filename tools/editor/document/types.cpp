#include "document/types.hpp"

#include <troupe/ext/fields.hpp>

#include <algorithm>
#include <cmath>

namespace troupe::editor {
namespace {

template <class Description>
void enter(Types::ByName<Description>& all, const Description* type) {
    const auto [entry, added] = all.try_emplace(type->name, type);
    if (!added) {
        all["troupe." + type->name] = type->stock ? type : std::exchange(entry->second, type);
    }
}

template <class Description>
const Description* look_up(const Types::ByName<Description>& all, std::string_view name) {
    constexpr std::string_view stock = "troupe.";
    auto found = all.find(name);
    if (found == all.end() && name.starts_with(stock)) {
        found = all.find(name.substr(stock.size()));
    }
    return found == all.end() ? nullptr : found->second;
}

bool extends(const meta::BehaviourDescription* type, const meta::BehaviourDescription* base) {
    while (type != nullptr && type != base) {
        type = type->base;
    }
    return type != nullptr;
}

}  // namespace

Types::Types(const Registry& registry) : registry_{registry}, format_{registry} {
    for (const meta::BehaviourDescription* type : registry.behaviours()) {
        enter(type->subsystem ? subsystems_ : behaviours_, type);
    }
    for (const meta::MessageDescription* type : registry.messages()) {
        enter(messages_, type);
    }
}

const meta::BehaviourDescription* Types::behaviour(std::string_view name) const {
    return look_up(behaviours_, name);
}

const meta::BehaviourDescription* Types::subsystem(std::string_view name) const {
    return look_up(subsystems_, name);
}

const meta::MessageDescription* Types::message(std::string_view name) const {
    return look_up(messages_, name);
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
    // Looking straight up or down, yaw and roll turn about one axis.
    if (level < 1e-6) {
        angles = {angles.x, std::atan2(-m[0][2], m[0][0]), 0};
    }
    constexpr double steps = 1e4;
    return (glm::round(glm::degrees(angles) * steps) / steps) + 0.0;
}

}  // namespace troupe::editor
