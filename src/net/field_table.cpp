#include "field_table.hpp"

#include "protocol.hpp"

#include <troupe/ext/actors.hpp>
#include <troupe/ext/worlds.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::net {
namespace {

/// Far more than any game has.
constexpr std::size_t most_fields = 1U << 16U;

/// Protocol 1 sent these stock fields, the well-known ones, and those that a user had marked.
constexpr std::array stock_fields_of_protocol_1{
    "Animator.clip",   "Animator.loop",     "Animator.speed",  "Counter.goal",
    "Counter.value",   "Gauge.max",         "Gauge.value",     "Health.current",
    "Health.dead",     "Health.max",        "Label.text",      "Light.color",
    "Light.intensity", "Magazine.capacity", "Magazine.rounds", "StateMachine.state",
    "Timer.running",   "Visual.lit",        "Visual.mesh",     "Weapon.shots"};

bool is_in_protocol_1(const meta::BehaviourDescription& type, const meta::Field& field) {
    if (field.well_known) {
        return !is_pose(field);
    }
    for (const meta::BehaviourDescription* each = &type; each != nullptr; each = each->base) {
        if (each->stock && ext::find_field(*each, field.name) != nullptr) {
            return std::ranges::count(stock_fields_of_protocol_1, each->name + '.' + field.name) >
                   0;
        }
    }
    return field.replicated == true;
}

std::uint32_t plain_size_of(const meta::FieldType& type) {
    using enum meta::Kind;
    constexpr std::array plain{boolean, integer, real, vector, quaternion, color, enumeration};
    return std::ranges::count(plain, type.kind) > 0 && type.size <= Layout::largest_plain
               ? type.size
               : 0;
}

}  // namespace

bool is_pose(const meta::Field& field) {
    return field.well_known && (field.name == "position" || field.name == "rotation");
}

bool is_sent(const meta::Field& field) {
    return !is_pose(field) && field.type->kind != meta::Kind::ticket &&
           field.replicated.value_or(!field.state);
}

bool drifts(const meta::Field& field) {
    return field.drifts ||
           (field.type->kind == meta::Kind::structure &&
            std::ranges::any_of(field.type->structure().fields, &meta::Field::drifts));
}

FieldTable::FieldTable(World& world)
    : world_{world}, on_new_types_{ext::after_types_change(world, [this] { forget_types(); })} {}

void FieldTable::clear() {
    names_.clear();
    numbers_.clear();
    forget_types();
}

void FieldTable::forget_types() {
    found_.clear();
    layouts_.clear();
    ++generation_;
}

std::uint32_t FieldTable::number_of(const Property& property) {
    const auto [entry, is_new] = numbers_.try_emplace(
        {ext::name_in_files(world_, *property.type), property.field->name}, names_.size());
    if (is_new) {
        names_.push_back(entry->first);
    }
    return entry->second;
}

const Layout& FieldTable::layout_of(Actor actor) {
    const auto types = ext::types_of(actor);
    const auto [entry, is_new] = layouts_.try_emplace(types.data());
    Layout& layout = entry->second;
    for (std::uint32_t place = 0; is_new && place < types.size(); ++place) {
        for (const meta::Field& field : types[place]->fields) {
            if (is_sent(field)) {
                const std::uint32_t size = plain_size_of(*field.type);
                layout.slots.push_back({&field, number_of({types[place], &field}), place, size});
                layout.plain_size += size;
                layout.other_count += size == 0 ? 1 : 0;
            }
        }
    }
    return layout;
}

void FieldTable::add(Name name) {
    if (names_.size() >= most_fields) {
        throw MalformedBytes{"it names too many fields"};
    }
    names_.push_back(std::move(name));
}

void FieldTable::number_as_protocol_1() {
    for (const meta::BehaviourDescription* type : ext::registry_of(world_).behaviours()) {
        for (const meta::Field& field : type->fields) {
            if (!type->subsystem && is_in_protocol_1(*type, field)) {
                add({ext::name_in_files(world_, *type), field.name});
            }
        }
    }
}

Property FieldTable::find(std::uint32_t number) {
    if (number >= names_.size()) {
        throw MalformedBytes{"it names an unknown field"};
    }
    Property& property = found_[number];
    if (property.field == nullptr) {
        const auto& [type_name, field_name] = names_[number];
        const meta::BehaviourDescription& type = ext::behaviour_named(world_, type_name);
        const meta::Field* field = ext::find_field(type, field_name);
        if (field == nullptr || !is_sent(*field)) {
            throw Error{fmt::format("{} has no replicated field {}", type_name, field_name)};
        }
        property = {&type, field};
    }
    return property;
}

}  // namespace troupe::net
