#include "reflect/dynamic_type.hpp"

#include <troupe/ext/field_storage.hpp>
#include "reflect/registry_data.hpp"
#include "values/plain_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace troupe::core {

namespace {

using Role = meta::Method::Role;

/// `Base` is `Behaviour` or `Subsystem`.
template <class Base>
class DynamicObject : public Base {
public:
    DynamicRecord record;

    void start() override { call(definition().start); }
    void update(float dt) override { call(definition().update, dt); }
    void stop() override { call(definition().stop); }

protected:
    [[nodiscard]] const DynamicType::Definition& definition() const {
        return record.type->definition();
    }

    void call(const auto& callback, auto... arguments) {
        if (callback) {
            callback(ext::Instance{*this}, arguments...);
        }
    }
};

using DynamicBehaviour = DynamicObject<Behaviour>;

class DynamicSubsystem final : public DynamicObject<Subsystem> {
public:
    void phase(Phase phase, float dt) override { call(definition().each_phase, phase, dt); }
};

template <class Object>
DynamicRecord& record_in(const void* object) {
    if constexpr (std::is_same_v<Object, DynamicRecord>) {
        return detail::self<DynamicRecord>(object);
    } else {
        return detail::self<Object>(object).record;
    }
}

/// What a dynamic field keeps in `meta::Field::context`.
struct FieldPlace {
    const DynamicType* type;
    std::size_t index;
};

/// The index in `version` of a field from another version, or the number of fields if there is no
/// match.
std::size_t place_in(const DynamicType& version, const meta::Field& other) {
    const auto& fields = version.fields();
    auto found =
        std::ranges::find_if(fields, [&](const auto& own) { return own.field.name == other.name; });
    if (found == fields.end()) {
        found = std::ranges::find_if(fields, [&](const auto& own) {
            return own.field.was == other.name || own.field.name == other.was;
        });
    }
    return found - fields.begin();
}

/// The record's value for a field of another version.
Value value_for(const DynamicRecord& record, const ext::DynamicFields::Entry& wanted) {
    if (const std::size_t place = record.type ? place_in(*record.type, wanted.field) : 0;
        place < record.values.size()) {
        if (Value value = record.values[place]; convert(value, wanted.field)) {
            return value;
        }
    }
    return wanted.initial;
}

template <class Object>
void get_field(const meta::Field& field, const void* object, void* out) {
    const auto [type, index] = detail::recall<FieldPlace>(field);
    if (const DynamicRecord& record = record_in<Object>(object); record.type.get() == type) {
        // Most of a script's fields are numbers.
        if (field.type->kind == meta::Kind::real) {
            *static_cast<double*>(out) = std::get<double>(record.values[index].data());
        } else {
            write_value(*field.type, out, record.values[index], {});
        }
    } else {
        write_value(*field.type, out, value_for(record, type->fields()[index]), {});
    }
}

template <class Object>
void set_field(const meta::Field& field, void* object, void* in) {
    const auto [type, index] = detail::recall<FieldPlace>(field);
    DynamicRecord& record = record_in<Object>(object);
    // The world chooses a behaviour's version, but a message takes the version of the field that is
    // written.
    if constexpr (std::is_same_v<Object, DynamicRecord>) {
        record.migrate(*type);
    }
    if (record.type.get() == type && field.type->kind == meta::Kind::real) {
        std::get<double>(record.values[index].data()) = *static_cast<const double*>(in);
        return;
    }
    Value value{*field.type, in};
    if (record.type.get() == type) {
        record.values[index] = std::move(value);
    } else if (const std::size_t place = place_in(*record.type, field);
               place < record.values.size()) {
        if (!convert(value, record.type->fields()[place].field)) {
            throw Error{
                fmt::format("{}.{} has changed its type since this value was read; load the "
                            "file again",
                            type->definition().fields.name, field.name)};
        }
        record.values[place] = std::move(value);
    }
}

void invoke(const meta::Method& method, Behaviour& self, void* message, Delivery* rest) {
    const auto& given = *static_cast<const ext::BehaviourBuilder::Method*>(method.context);
    if (const DynamicType* version = method.message->owner) {
        record_in<DynamicRecord>(message).migrate(*version);
    }
    const ext::Fields fields{self.world(), *method.message, message};
    if (given.role == Role::wrapper) {
        given.wrapper(ext::Instance{self}, fields,
                      [&] { return detail::continue_delivery(*rest, message); });
    } else {
        given.handler(ext::Instance{self}, fields);
    }
}

template <class Object>
void describe_object(meta::BehaviourDescription& type, bool updates) {
    type.size = sizeof(Object);
    type.align = alignof(Object);
    type.update = updates ? detail::UpdateLoop<Object>::run : nullptr;
    type.construct = [](const meta::BehaviourDescription& own, void* place) -> Behaviour* {
        DynamicRecord record;
        record.migrate(*own.owner);
        auto* made = new (place) Object;
        made->record = std::move(record);
        return made;
    };
}

// A stand-in is interned, so it lasts for ever and gives every version of a name the same id.

const meta::MessageDescription& message_stand_in(const std::string& name) {
    meta::MessageDescription type;
    type.name = name;
    type.dynamic = true;
    type.size = sizeof(DynamicRecord);
    type.align = alignof(DynamicRecord);
    detail::add_lifetime<DynamicRecord>(type);
    return meta::intern(std::move(type));
}

const meta::BehaviourDescription& behaviour_stand_in(const std::string& name) {
    meta::BehaviourDescription type;
    type.name = name;
    type.dynamic = true;
    return meta::intern(std::move(type));
}

meta::BehaviourReference reference_to(const meta::BehaviourDescription& type) {
    return {[](const void* context) -> const meta::BehaviourDescription& {
                return *static_cast<const meta::BehaviourDescription*>(context);
            },
            &type};
}

template <class Description>
const Description& named(const NameTable<Description>& table, const std::string& name,
                         const meta::Description& by, std::string_view kind) {
    if (const Description* found = table.find(name)) {
        return *found;
    }
    std::vector<std::string_view> names;
    for (const Description* type : table.all()) {
        names.emplace_back(type->name);
    }
    throw Error{fmt::format(R"({} names the {} "{}", which has not been added{})", by.name, kind,
                            name, suggestion(name, names))};
}

bool leads_to(const meta::BehaviourDescription& from, const meta::BehaviourDescription& to) {
    return from.id == to.id || std::ranges::any_of(from.needs, [&](const meta::Need& need) {
               return leads_to(need.type(), to);
           });
}

}  // namespace

bool convert(Value& value, const meta::Field& field) {
    // A struct may have lost fields.
    ext::walk(value, field, [](const ext::ValuePart& part) {
        auto* entries = std::get_if<Value::Map>(&part.value.data());
        if (entries != nullptr && part.type.kind == meta::Kind::structure) {
            std::erase_if(*entries, [&](const auto& entry) {
                return find_field(part.type.structure(), entry.first) == nullptr;
            });
        }
        return true;
    });
    try {
        ValueSource source;
        source.verbatim = true;
        if (check_value(field, value, source).references) {
            return false;
        }
        // This fills in the fields that a struct has gained.
        const ext::FieldStorage storage{*field.type};
        write_value(*field.type, storage.data(), value, {});
        value = Value{*field.type, storage.data()};
        return true;
    } catch (const Error&) {
        return false;
    }
}

void DynamicRecord::migrate(const DynamicType& version) {
    if (type.get() == &version) {
        return;
    }
    std::vector<Value> kept;
    kept.reserve(version.fields().size());
    for (const ext::DynamicFields::Entry& entry : version.fields()) {
        kept.push_back(value_for(*this, entry));
    }
    values = std::move(kept);
    type = version.shared_from_this();
}

DynamicRecord& record_of(Behaviour& behaviour, bool is_subsystem) {
    return is_subsystem ? record_in<DynamicSubsystem>(&behaviour)
                        : record_in<DynamicBehaviour>(&behaviour);
}

template <class Object>
void DynamicType::describe_fields(meta::Description& description) {
    description.doc = definition_.fields.doc;
    description.owner = this;
    for (const ext::DynamicFields::Entry& entry : fields()) {
        const FieldPlace place{this, description.fields.size()};
        meta::Field& field = description.fields.emplace_back(entry.field);
        std::memcpy(field.context.data(), &place, sizeof place);
        field.get = get_field<Object>;
        field.set = set_field<Object>;
    }
}

std::shared_ptr<const DynamicType> DynamicType::make(const ext::DynamicFields& fields) {
    auto type = std::make_shared<DynamicType>();
    type->definition_.fields = fields;
    meta::MessageDescription& message = type->message_ = message_stand_in(fields.name);
    type->describe_fields<DynamicRecord>(message);
    // A message keeps only its own version alive, so a copy must have the version of the
    // description that made it.
    static constexpr auto copy = [](const void* version, void* place, const void* from) {
        DynamicRecord record = from == nullptr ? DynamicRecord{} : record_in<DynamicRecord>(from);
        record.migrate(*static_cast<const DynamicType*>(version));
        new (place) DynamicRecord{std::move(record)};
    };
    message.copy = {copy, type.get()};
    message.construct = {[](const void* version, void* place) { copy(version, place, nullptr); },
                         type.get()};
    check_description(message);
    return type;
}

std::shared_ptr<const DynamicType> DynamicType::make(const Definition& definition,
                                                     const Registered& types) {
    auto type = std::make_shared<DynamicType>();
    type->definition_ = definition;
    meta::BehaviourDescription& behaviour = type->behaviour_ =
        behaviour_stand_in(definition.fields.name);
    behaviour.subsystem = definition.subsystem;
    behaviour.phase = definition.phase;
    behaviour.gizmos = definition.gizmos;
    if (definition.subsystem) {
        describe_object<DynamicSubsystem>(behaviour, definition.update != nullptr);
        type->describe_fields<DynamicSubsystem>(behaviour);
    } else {
        describe_object<DynamicBehaviour>(behaviour, definition.update != nullptr);
        type->describe_fields<DynamicBehaviour>(behaviour);
    }
    type->link_needs(types);
    type->link_messages(types);
    check_description(behaviour);
    return type;
}

template <class Description>
const Description& DynamicType::link(const Description& other) {
    if (other.owner != nullptr) {
        linked_.push_back(other.owner->shared_from_this());
    }
    return other;  // NOLINT(bugprone-return-const-*)
}

void DynamicType::link_needs(const Registered& types) {
    for (const std::string& name : definition_.needs) {
        const auto& need = link(named(types.behaviours, name, behaviour_, "behaviour"));
        if (leads_to(need, behaviour_)) {
            throw Error{
                fmt::format("needs must not form a cycle: {} needs {}, which leads back to it",
                            behaviour_.name, name)};
        }
        behaviour_.needs.push_back({reference_to(need), nullptr});
    }
    for (const auto& [names, references] : {std::pair{&definition_.before, &behaviour_.before},
                                            {&definition_.after, &behaviour_.after}}) {
        for (const std::string& name : *names) {
            const meta::BehaviourDescription* other = types.behaviours.find(name);
            references->push_back(reference_to(
                other == nullptr || other->dynamic ? behaviour_stand_in(name) : *other));
        }
    }
}

void DynamicType::link_messages(const Registered& types) {
    for (const std::string& name : definition_.sends) {
        behaviour_.sends.push_back(&link(named(types.messages, name, behaviour_, "message")));
    }
    for (const ext::BehaviourBuilder::Method& given : definition_.methods) {
        behaviour_.methods.push_back(
            {.role = given.role,
             .mutates = true,
             .message = &link(named(types.messages, given.message, behaviour_, "message")),
             .key = fmt::format("{} {}", static_cast<int>(given.role), given.message),
             .invoke = invoke,
             .context = &given});
    }
}

const Value* initial_value_of(const meta::Description& type, const meta::Field& field) {
    if (!type.dynamic || field.address != nullptr) {
        return nullptr;
    }
    const auto [version, index] = detail::recall<FieldPlace>(field);
    return &version->fields()[index].initial;
}

std::vector<Value> DynamicType::initial_values() const {
    DynamicRecord fresh;
    fresh.migrate(*this);
    return fresh.values;
}

bool DynamicType::is_outdated(const Registered& types) const {
    return std::ranges::any_of(linked_, [&types](const auto& other) {
        return types.dynamic.at({other->message_.dynamic, other->definition_.fields.name}) != other;
    });
}

}  // namespace troupe::core
