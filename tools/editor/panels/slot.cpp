#include "panels/slot.hpp"

#include <algorithm>

namespace troupe::editor {
namespace {

using meta::Kind;

/// Room for one value of a described type.
class Storage {
public:
    Storage(std::size_t size, std::size_t align) : bytes_(size + align) {
        void* start = bytes_.data();
        std::size_t room = bytes_.size();
        place_ = std::align(align, size, start, room);
    }

    [[nodiscard]] void* place() const { return place_; }

private:
    std::vector<std::byte> bytes_;
    void* place_ = nullptr;
};

/// A slot for a part of `whole`. `put` returns the whole value with that part changed.
Slot inner(const Slot& whole, const meta::FieldType* type, Value value,
           std::function<Value(const Value&)> put) {
    return {
        type,
        whole.min,
        whole.max,
        std::move(value),
        [set = whole.set, put = std::move(put)](const ValueFactory& make) {
            set([&](Document& document, std::string& holder) {
                return put(make(document, holder));
            });
        },
        {.scope = whole.hints.scope, .subject = whole.hints.subject, .names = whole.hints.names}};
}

}  // namespace

ValueFactory constant(Value value) {
    return [value = std::move(value)](Document&, std::string&) { return value; };
}

std::string address_of(Document& document, std::string& holder, const std::string& actor,
                       const std::string& property) {
    const PathReference reference = document.actors().reference(holder, actor);
    holder = reference.holder;
    return reference.written + ':' + property;
}

Hints Hints::of(const meta::Field& field) const {
    const auto is = [&](const char* name, Kind kind) {
        return field.name == name && field.type->kind == kind;
    };
    return {is("on", Kind::string)   ? Role::message
            : is("when", Kind::any)  ? Role::matches
            : is("using", Kind::map) ? Role::addresses
            : is("if", Kind::string) ? Role::expression
                                     : Role::plain,
            scope, subject, field.declares ? nullptr : field.names};
}

Value default_of(const meta::FieldType& type) {
    const Storage storage{type.size, type.align};
    type.construct(storage.place());
    Value value{type, storage.place()};
    type.destroy(storage.place());
    return value;
}

Value default_of(const meta::MessageDescription& type) {
    const Storage storage{type.size, type.align};
    type.construct(storage.place());
    Value::Map entries;
    for (const meta::Field& field : type.fields) {
        entries.emplace_back(field.name,
                             field.address != nullptr
                                 ? Value{*field.type, field.address(field, storage.place())}
                                 : default_of(*field.type));
    }
    if (!type.trivial) {
        type.destroy(storage.place());
    }
    return entries;
}

Value with_entry(const Value& map, const std::string& key, const Value* entry) {
    Value::Map entries = entries_of(map);
    const auto found = std::ranges::find(entries, key, &Value::Map::value_type::first);
    if (entry == nullptr) {
        entries.erase(found, found == entries.end() ? found : found + 1);
    } else if (found != entries.end()) {
        found->second = *entry;
    } else {
        entries.emplace_back(key, *entry);
    }
    return entries;
}

Value initial_value(const meta::FieldType& type, const Slot& bounds) {
    if (type.kind == Kind::integer || type.kind == Kind::real) {
        return bounds.max && *bounds.max < 1 ? *bounds.max : std::max(bounds.min.value_or(1), 1.0);
    }
    return type.kind == Kind::structure ? Value{Value::Map{}} : default_of(type);
}

Slot item_slot(const Slot& whole, const meta::FieldType* type,
               const std::shared_ptr<const Value::List>& items, std::size_t place) {
    return inner(whole, type, (*items)[place], [items, place](const Value& item) {
        Value::List changed = *items;
        changed[place] = item;
        return Value{changed};
    });
}

Slot entry_slot(const Slot& whole, const meta::FieldType* type, const std::string& key,
                const Value& value) {
    return inner(whole, type, value, [map = whole.value, key](const Value& entry) {
        return with_entry(map, key, &entry);
    });
}

Slot unwrapped(Slot slot) {
    while (slot.type->kind == Kind::optional && !slot.value.is_null()) {
        slot.type = slot.type->element;
    }
    return slot;
}

bool has_parts(const Slot& slot) {
    const Kind kind = unwrapped(slot).type->kind;
    return kind == Kind::list || kind == Kind::map || kind == Kind::structure ||
           slot.hints.role == Hints::Role::matches;
}

}  // namespace troupe::editor
