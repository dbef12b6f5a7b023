#include "core/values.hpp"
#include "core/worlds.hpp"
#include "values/items.hpp"

#include <troupe/ext/actors.hpp>

#include <fmt/core.h>

namespace troupe::ext {

namespace {

struct Walker {
    const std::function<bool(const ValuePart&)>& enter;
    const std::function<void(const ValuePart&)>& leave;
    std::vector<std::size_t> place{};

    void visit(Value& value, const meta::FieldType& declared, const meta::Field& field) {
        const meta::FieldType& type = core::without_optional(declared);
        if (enter({value, type, field, place}) && has_shape(value, type.kind)) {
            core::each_item(value, type, [&](const core::Item<Value>& item) {
                if (item.type != nullptr) {
                    place.push_back(item.index);
                    visit(item.value, *item.type, item.field != nullptr ? *item.field : field);
                    place.pop_back();
                }
            });
        }
        if (leave) {
            leave({value, type, field, place});
        }
    }

    static bool has_shape(const Value& value, meta::Kind kind) {
        using enum meta::Kind;
        return kind == any || (std::holds_alternative<Value::List>(value.data())
                                   ? kind == list
                                   : kind == map || kind == structure);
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
