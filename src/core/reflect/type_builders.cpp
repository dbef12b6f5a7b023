#include <troupe/ext/field_storage.hpp>
#include "core/access.hpp"
#include "reflect/dynamic_type.hpp"
#include "reflect/registry_data.hpp"

#include <fmt/core.h>

namespace troupe::ext {

meta::Field& DynamicFields::add(std::string_view field, FieldShape shape, Value initial,
                                const FieldOptions& options) {
    meta::Description scratch;
    const meta::Field& described = detail::add_field(scratch, field, shape.type(), options);
    if (initial.is_null()) {
        // A quaternion's constructor leaves it all zeros, which is no rotation.
        initial = shape.type().kind == meta::Kind::quaternion
                      ? Value{glm::quat{1, 0, 0, 0}}
                      : Value{shape.type(), ext::FieldStorage{shape.type()}.data()};
    } else {
        try {
            ValueSource strict;
            check_value(described, initial, strict);
        } catch (const Error& error) {
            throw Error{fmt::format("the initial value in {} is refused: {}", name, error.what())};
        }
        if (!core::convert(initial, described)) {
            throw Error{fmt::format("the initial value of {}.{} cannot name an actor by its path",
                                    name, field)};
        }
    }
    return entries.emplace_back(Entry{described, std::move(shape), std::move(initial)}).field;
}

MessageBuilder& MessageBuilder::doc(std::string doc) {
    fields_.doc = std::move(doc);
    return *this;
}

MessageBuilder& MessageBuilder::field(std::string_view name, FieldShape shape, Value initial,
                                      const FieldOptions& options) {
    fields_.add(name, std::move(shape), std::move(initial), options);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::doc(std::string doc) {
    definition_.fields.doc = std::move(doc);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::subsystem(PhaseCallback each_phase) {
    definition_.subsystem = true;
    definition_.each_phase = std::move(each_phase);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::property(std::string_view name, FieldShape shape, Value initial,
                                             const FieldOptions& options) {
    definition_.fields.add(name, std::move(shape), std::move(initial), options);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::state(std::string_view name, FieldShape shape, Value initial,
                                          const FieldOptions& options) {
    definition_.fields.add(name, std::move(shape), std::move(initial), options).state = true;
    return *this;
}

BehaviourBuilder& BehaviourBuilder::needs(std::string type) {
    definition_.needs.push_back(std::move(type));
    return *this;
}

BehaviourBuilder& BehaviourBuilder::before(std::string type) {
    definition_.before.push_back(std::move(type));
    return *this;
}

BehaviourBuilder& BehaviourBuilder::after(std::string type) {
    definition_.after.push_back(std::move(type));
    return *this;
}

BehaviourBuilder& BehaviourBuilder::phase(Phase phase) {
    definition_.phase = phase;
    return *this;
}

BehaviourBuilder& BehaviourBuilder::sends(std::string message) {
    definition_.sends.push_back(std::move(message));
    return *this;
}

BehaviourBuilder& BehaviourBuilder::on_start(Callback callback) {
    definition_.start = std::move(callback);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::on_update(Update callback) {
    definition_.update = std::move(callback);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::on_stop(Callback callback) {
    definition_.stop = std::move(callback);
    return *this;
}

BehaviourBuilder& BehaviourBuilder::handles(std::string message, Handler handler) {
    definition_.methods.push_back({.role = meta::Method::Role::handler,
                                   .message = std::move(message),
                                   .handler = std::move(handler)});
    return *this;
}

BehaviourBuilder& BehaviourBuilder::wraps(std::string message, Wrapper wrapper) {
    definition_.methods.push_back({.role = meta::Method::Role::wrapper,
                                   .message = std::move(message),
                                   .wrapper = std::move(wrapper)});
    return *this;
}

BehaviourBuilder& BehaviourBuilder::listens(std::string message, Handler handler) {
    definition_.methods.push_back({.role = meta::Method::Role::listener,
                                   .message = std::move(message),
                                   .handler = std::move(handler)});
    return *this;
}

DynamicBehaviour add_type(Registry& registry, const BehaviourBuilder& type) {
    const auto made =
        core::DynamicType::make(type.definition(), detail::Access::data(registry).types);
    registry.add(made->behaviour());
    return {made, &made->behaviour()};
}

DynamicMessage add_type(Registry& registry, const MessageBuilder& type) {
    const auto made = core::DynamicType::make(type.fields());
    registry.add(made->message());
    return {made, &made->message()};
}

const std::any* attachment_of(const meta::BehaviourDescription& type) {
    return type.owner != nullptr ? &type.owner->definition().attachment : nullptr;
}

}  // namespace troupe::ext
