// Changes are made to a copy, which replaces the original only once every check has passed.

#include <troupe/core/messages.hpp>
#include <troupe/core/registry.hpp>

#include "reflect/dynamic_type.hpp"
#include "reflect/registry_data.hpp"

#include <algorithm>

namespace troupe {

namespace {

using core::Registered;
using meta::BehaviourDescription;

constexpr auto with_subsystems = core::NeedGraph::Subsystems::included;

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

void insert(Registered& types, const meta::MessageDescription& type) {
    if (types.messages.add(type) && type.owner != nullptr) {
        types.dynamic[{true, type.name}] = type.owner->shared_from_this();
    }
}

void insert(Registered& types, const BehaviourDescription& type);

/// For a type that another one names. It does not replace the version that is registered.
template <class Description>
void insert_named(Registered& types, const Description& type) {
    const bool is_message = std::is_same_v<Description, meta::MessageDescription>;
    if (!type.dynamic || !types.dynamic.contains({is_message, type.name})) {
        insert(types, type);
    }
}

void insert(Registered& types, const BehaviourDescription& type) {
    const BehaviourDescription* before = types.behaviours.find(type.name);
    if (before != nullptr && before->id == type.id && before->subsystem != type.subsystem) {
        throw Error{fmt::format("{} cannot change between a behaviour and a subsystem", type.name)};
    }
    if (!types.behaviours.add(type)) {
        return;
    }
    if (type.owner != nullptr) {
        types.dynamic[{false, type.name}] = type.owner->shared_from_this();
    }
    check_needs(types, type);
    if (type.base != nullptr) {
        insert(types, *type.base);
    }
    for (const meta::Need& need : type.needs) {
        insert_named(types, need.type());
    }
    for (const meta::Method& method : type.methods) {
        if (method.message != nullptr) {
            insert_named(types, *method.message);
        }
    }
    for (const meta::MessageDescription* message : type.sends) {
        insert_named(types, *message);
    }
}

/// Describes each dynamic behaviour again that names a version which has been replaced.
void relink(Registered& types) {
    const auto is_outdated = [&types](const auto& entry) {
        return entry.second->is_outdated(types);
    };
    for (auto found = std::ranges::find_if(types.dynamic, is_outdated);
         found != types.dynamic.end(); found = std::ranges::find_if(types.dynamic, is_outdated)) {
        insert(types, core::DynamicType::make(found->second->definition(), types)->behaviour());
    }
}

}  // namespace

Registry::Registry() : data_{std::make_unique<core::RegistryData>()} {
    add<Set, SetParent, Spawn, Destroy, Destroyed>();
}

Registry::Registry(const Registry& other) : data_{std::make_unique<core::RegistryData>()} {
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
        relink(changed);
        data_->types = std::move(changed);
    }
    return *this;
}

Registry& Registry::add(const meta::MessageDescription& type) {
    if (type.dynamic) {
        Registered changed = data_->types;
        insert(changed, type);
        relink(changed);
        data_->types = std::move(changed);
    } else {
        insert(data_->types, type);
    }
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
    for (const core::Placed& placed : types.needs.resolve({&type}, with_subsystems)) {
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
