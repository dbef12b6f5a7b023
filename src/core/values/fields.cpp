#include "core/values.hpp"
#include "core/worlds.hpp"

#include <troupe/ext/actors.hpp>

#include <fmt/core.h>

namespace troupe::ext {

namespace {

struct Walker {
    const std::function<bool(const ValuePart&)>& enter;
    const std::function<void(const ValuePart&)>& leave;
    std::vector<std::size_t> place{};

    void visit(Value& value, const meta::FieldType& declared, const meta::Field& field) {
        const meta::FieldType* type = &declared;
        while (type->kind == meta::Kind::optional) {
            type = type->element;
        }
        if (enter({value, *type, field, place})) {
            visit_parts(value, *type, field);
        }
        if (leave) {
            leave({value, *type, field, place});
        }
    }

    void visit_part(std::size_t index, Value& part, const meta::FieldType& type,
                    const meta::Field& field) {
        place.push_back(index);
        visit(part, type, field);
        place.pop_back();
    }

    void visit_parts(Value& value, const meta::FieldType& type, const meta::Field& field) {
        const bool untyped = type.kind == meta::Kind::any;
        auto* items = std::get_if<Value::List>(&value.data());
        auto* entries = std::get_if<Value::Map>(&value.data());
        if (items != nullptr && (untyped || type.kind == meta::Kind::list)) {
            for (std::size_t index = 0; index < items->size(); ++index) {
                visit_part(index, (*items)[index], untyped ? type : *type.element, field);
            }
        }
        for (std::size_t index = 0; entries != nullptr && index < entries->size(); ++index) {
            auto& [key, item] = (*entries)[index];
            if (untyped || type.kind == meta::Kind::map) {
                visit_part(index, item, untyped ? type : *type.element, field);
            } else if (const meta::Field* inner = type.kind == meta::Kind::structure
                                                      ? find_field(type.structure(), key)
                                                      : nullptr) {
                visit_part(index, item, *inner->type, *inner);
            }
        }
    }
};

}  // namespace

void walk(Value& value, const meta::Field& field,
          const std::function<bool(const ValuePart&)>& enter,
          const std::function<void(const ValuePart&)>& leave) {
    Walker{enter, leave}.visit(value, *field.type, field);
}

void mark_authored(AnyMessage& message) {
    if (message.type()->mark_authored != nullptr) {
        message.type()->mark_authored(message.data());
    }
}

Fields::Fields(Behaviour& behaviour)
    : world_{&behaviour.world()},
      type_{&type_of(behaviour)},
      object_{&behaviour},
      behaviour_{&behaviour} {}

const meta::Field& Fields::field(std::string_view name) const {
    const meta::Field* found = behaviour_ != nullptr
                                   ? core::catalog_of(*world_).type_of(*behaviour_).field(name)
                                   : find_field(*type_, name);
    if (found == nullptr) {
        throw Error{core::no_such_field(*type_, name)};
    }
    return *found;
}

Value Fields::get(std::string_view name) const {
    return read_field(field(name), object_);
}

void Fields::set(std::string_view name, Value value) const {
    const meta::Field& written = field(name);
    core::CodeSource source{*world_};
    source.verbatim = true;
    try {
        check_value(written, value, source);
    } catch (const Error& error) {
        throw Error{fmt::format("cannot set {}.{}: {}", type_->name, name, error.what())};
    }
    write_field(written, object_, value, behaviour_ != nullptr ? behaviour_->actor() : Actor{});
}

}  // namespace troupe::ext
