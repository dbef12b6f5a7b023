#include "document/types.hpp"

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

/// How many letters of the longer word lie outside the beginning and the end that the two share.
std::size_t distance(std::string_view a, std::string_view b) {
    for (; !a.empty() && !b.empty() && a.front() == b.front(); b.remove_prefix(1)) {
        a.remove_prefix(1);
    }
    for (; !a.empty() && !b.empty() && a.back() == b.back(); b.remove_suffix(1)) {
        a.remove_suffix(1);
    }
    return std::max(a.size(), b.size());
}

/// British and US spellings differ in two letters at most, and only in words of four or more.
bool respells(std::string_view key, std::string_view name) {
    return key.size() > 3 && distance(key, name) <= 2;
}

}  // namespace

Types::Types(const Registry& registry) : registry_{registry} {
    for (const meta::BehaviourDescription* type : registry.behaviours()) {
        enter(type->subsystem ? subsystems_ : behaviours_, type);
    }
    for (const meta::MessageDescription* type : registry.messages()) {
        enter(messages_, type);
    }
    for (const auto& [name, type] : behaviours_) {
        for (const meta::Field& field : type->fields) {
            const meta::Field* inherited = field_for(type->base, field.name);
            if (field.well_known && (inherited == nullptr || inherited->name != field.name)) {
                well_known_.push_back({name, field.name, type, &field});
            }
        }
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
    const auto nearest = std::ranges::min_element(
        well_known_, {}, [&](const Property& known) { return distance(key, known.name); });
    const bool found =
        nearest != well_known_.end() && (key == nearest->name || respells(key, nearest->name));
    return found ? *nearest : Property{{}, std::string{key}};
}

Types::Property Types::property(std::string_view type, std::string_view key) const {
    const meta::BehaviourDescription* owner =
        type.starts_with('@') ? subsystem(type.substr(1)) : behaviour(type);
    const meta::Field* field = key == "enabled" ? nullptr : field_for(owner, key);
    return {std::string{type}, field != nullptr ? field->name : std::string{key}, owner, field};
}

const meta::Field* field_for(const meta::Description* type, std::string_view key) {
    if (type == nullptr || type->fields.empty()) {
        return nullptr;
    }
    const auto rank = [&](const meta::Field& field) {
        return field.name == key ? 0 : field.was == key ? 1 : 1 + distance(key, field.name);
    };
    const meta::Field& nearest = *std::ranges::min_element(type->fields, {}, rank);
    return rank(nearest) <= 1 || respells(key, nearest.name) ? &nearest : nullptr;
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
