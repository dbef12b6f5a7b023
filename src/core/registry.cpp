// Changes are made to a copy, which replaces the original only once every check has passed.

#include <troupe/core/messages.hpp>
#include <troupe/core/registry.hpp>

#include "core/registry_data.hpp"

namespace troupe {

namespace {

using detail::Registered;
using meta::BehaviourDescription;

constexpr auto with_subsystems = detail::NeedGraph::Subsystems::included;

void check_needs(const Registered& types, const BehaviourDescription& type) {
    for (const meta::Need& need : type.needs) {
        if (need.set_up && need.type().subsystem) {
            throw Error{
                fmt::format("{} gives a set-up to the subsystem {}, which the whole world shares; "
                            "set its properties in the scene",
                            type.name, need.type().name)};
        }
    }
    static_cast<void>(types.needs.resolve({&type}, with_subsystems));
}

void insert(Registered& types, const BehaviourDescription& type) {
    if (!types.behaviours.add(type)) {
        return;
    }
    check_needs(types, type);
    if (type.base != nullptr) {
        insert(types, *type.base);
    }
    for (const meta::Need& need : type.needs) {
        insert(types, need.type());
    }
    for (const meta::Method& method : type.methods) {
        if (method.message != nullptr) {
            types.messages.add(*method.message);
        }
    }
    for (const meta::MessageDescription* message : type.sends) {
        types.messages.add(*message);
    }
}

}  // namespace

Registry::Registry() : data_{std::make_unique<detail::RegistryData>()} {
    add<Set, SetParent, Spawn, Destroy, Destroyed>();
}

Registry::Registry(const Registry& other) : data_{std::make_unique<detail::RegistryData>()} {
    data_->types = other.data_->types;
}

Registry& Registry::operator=(const Registry& other) {
    if (this != &other) {
        data_ = std::move(Registry{other}.data_);
    }
    return *this;
}

Registry::~Registry() = default;

Registry& Registry::add(const BehaviourDescription& type) {
    if (data_->types.behaviours.find(type.name) != &type) {
        Registered changed = data_->types;
        insert(changed, type);
        data_->types = std::move(changed);
    }
    return *this;
}

Registry& Registry::add(const meta::MessageDescription& type) {
    data_->types.messages.add(type);
    return *this;
}

void Registry::add_need(const BehaviourDescription& type, meta::BehaviourReference need) {
    if (data_->closed) {
        throw Error{fmt::format(
            "{} cannot come to need {} now; call require before a world is made from the registry",
            type.name, need().name)};
    }
    Registered changed = data_->types;
    insert(changed, type);
    insert(changed, need());
    changed.needs.require(type, need());
    // First, so that the chain of a cycle starts at the type that the caller named.
    check_needs(changed, type);
    for (const BehaviourDescription* other : changed.behaviours.all()) {
        check_needs(changed, *other);
    }
    data_->types = std::move(changed);
}

Registry::Needs Registry::needs(const BehaviourDescription& type) const {
    const Registered& types = data_->types;
    Needs names;
    for (const BehaviourDescription* need : types.needs.direct(type)) {
        names.direct.push_back(types.behaviours.name_of(*need));
    }
    for (const detail::Placed& placed : types.needs.resolve({&type}, with_subsystems)) {
        if (placed.type != &type) {
            names.all.push_back(types.behaviours.name_of(*placed.type));
        }
    }
    return names;
}

std::vector<const BehaviourDescription*> Registry::behaviours() const {
    return data_->types.behaviours.all();
}

std::vector<const meta::MessageDescription*> Registry::messages() const {
    return data_->types.messages.all();
}

}  // namespace troupe
