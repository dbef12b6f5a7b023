#include "core/catalog.hpp"

#include "core/access.hpp"
#include "core/module_names.hpp"
#include "core/parts.hpp"
#include "core/values.hpp"
#include "reflect/dynamic_type.hpp"
#include "reflect/precedence.hpp"
#include "reflect/registry_data.hpp"
#include "reflect/table.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>

namespace troupe::core {

namespace {

Error no_such(const Catalog& catalog, std::string_view kind, std::string_view name,
              const std::string& guess) {
    const std::string hint = module_hint(catalog, kind, name);
    return Error{fmt::format("there is no {} \"{}\"{}", kind, name, hint.empty() ? guess : hint)};
}

using TypeList = std::vector<const Type*>;
using TypeSpan = std::span<const Type* const>;

constexpr std::array phases{Phase::input, Phase::update, Phase::physics, Phase::late};

const meta::Field& enabled_field() {
    // Never destroyed, like the descriptions that it is used with.
    static const auto* const field = [] {
        auto* made = new meta::Field;
        made->name = "enabled";
        made->doc = "While false, it gets no updates and no messages";
        made->type = &field_type<bool>;
        made->address = [](const meta::Field&, void* object) -> void* {
            return &static_cast<Behaviour*>(object)->enabled;
        };
        return made;
    }();
    return *field;
}

/// Caches a result for each list of types. Any thread may call `get`.
template <class T>
class ListCache {
public:
    const T& get(TypeSpan list, const auto& make) {
        {
            const std::shared_lock lock{mutex_};
            if (const auto found = made_.find(list); found != made_.end()) {
                return found->second;
            }
        }
        T made = make();
        const std::scoped_lock lock{mutex_};
        if constexpr (std::is_same_v<T, Table>) {
            if (made_.size() >> Record::shape_bits != 0) {
                throw Error{fmt::format("a world has at most {} different lists of behaviours",
                                        made_.size())};
            }
            made.shape = static_cast<std::uint16_t>(made_.size());
        }
        return made_.try_emplace(TypeList{list.begin(), list.end()}, std::move(made)).first->second;
    }

    /// Call `each` and `retire` only while no other thread is using the cache.
    void each(const auto& visit) {
        for (auto& [list, made] : made_) {
            visit(made);
        }
    }
    /// Empties the cache without freeing the entries.
    void retire() { retired_.push_back(std::exchange(made_, {})); }

private:
    struct Less {
        using is_transparent = void;
        bool operator()(TypeSpan a, TypeSpan b) const {
            return std::ranges::lexicographical_compare(a, b);
        }
    };

    std::shared_mutex mutex_;
    std::map<TypeList, T, Less> made_;
    std::list<std::map<TypeList, T, Less>> retired_;
};

TypeList filter_types(Catalog::Types types, const auto& wanted) {
    TypeList chosen;
    for (const Type& type : types) {
        if (wanted(*type.description)) {
            chosen.push_back(&type);
        }
    }
    return chosen;
}

std::string nearest_type(Catalog::Types types, std::string_view name, bool subsystem) {
    std::vector<std::string_view> names;
    for (const Type& type : types) {
        if (type.description->subsystem == subsystem) {
            names.emplace_back(type.name);
        }
    }
    return suggestion(name, names);
}

Error not_a_behaviour(const Type& subsystem) {
    return Error{fmt::format("{0} is a subsystem, which no actor can have; it is at \"@{0}\"",
                             subsystem.name)};
}

void add_attachments(Recipe& recipe, const meta::BehaviourDescription& type, std::uint32_t place) {
    if (type.base != nullptr) {
        add_attachments(recipe, *type.base, place);
    }
    if (type.attach != nullptr) {
        recipe.attachments.emplace_back(place, type.attach);
        recipe.looks_around = recipe.looks_around || !type.stock;
    }
}

/// Whether the well-known property is the type's own, and not its base's.
bool introduces(const Type& type, const meta::Field& field) {
    const meta::Field* inherited = type.base != nullptr ? type.base->field(field.name) : nullptr;
    return field.well_known && (inherited == nullptr || !inherited->well_known);
}

}  // namespace

bool Type::is(const Type& other) const {
    return extends(*description, *other.description);
}

const meta::Field* Type::field(std::string_view field_name) const {
    return field_name == "enabled" ? &enabled_field() : find_field(*description, field_name);
}

Property Type::property(std::string_view address) const {
    const std::size_t dot = address.find('.');
    Property found{this, field(address.substr(0, dot))};
    if (found.field == nullptr && description->entries.empty()) {
        throw Error{no_such_field(*description, address.substr(0, dot))};
    }
    if (found.field == nullptr) {
        return {this, field(description->entries), std::string{address}};
    }
    if (dot != std::string_view::npos) {
        found.part = address.substr(dot + 1);
        static_cast<void>(described_part(found));
    }
    return found;
}

std::string Property::name() const {
    if (part.empty()) {
        return type->name + '.' + field->name;
    }
    const bool is_entry = field->name == type->description->entries;
    return type->name + '.' + (is_entry ? "" : field->name + '.') + part;
}

void run_attach(const meta::BehaviourDescription& type, Behaviour& behaviour) {
    if (type.base != nullptr) {
        run_attach(*type.base, behaviour);
    }
    if (type.attach != nullptr) {
        type.attach(behaviour);
    }
}

struct Catalog::State {
    [[nodiscard]] const Registered& registered() const { return Access::data(registry).types; }
    [[nodiscard]] Types types() const { return Types{by_name, {}}; }

    /// Brings `all` in line with the registry, and says whether any type was replaced.
    bool take(const Registry& from, std::vector<std::unique_ptr<Type>>& all) {
        registry = from;
        // Blueprints and plans may point into a version that has been replaced.
        for (const auto& [name, type] : registered().dynamic) {
            versions.insert(type);
        }
        const bool replaced = list_types(all);
        handlers.clear();
        well_known.clear();
        for (const Type& type : types()) {
            connect(*all[type.index]);
            list_handlers(type);
        }
        for (const Type& type : types()) {
            list_well_known(type);
            for (const Type* base = &type; base != nullptr; base = base->base) {
                all[base->index]->subtypes.push_back(&type);
            }
        }
        order_types();
        return replaced;
    }

    bool list_types(std::vector<std::unique_ptr<Type>>& all) {
        bool replaced = false;
        by_name.clear();
        for (const meta::BehaviourDescription* description : registered().behaviours.all()) {
            by_id.resize(std::max<std::size_t>(by_id.size(), description->id + 1));
            const Type* known = by_id[description->id];
            replaced = replaced || (known != nullptr && known->description != description);
            Type& type =
                known != nullptr ? *all[known->index] : *all.emplace_back(std::make_unique<Type>());
            const auto index =
                static_cast<std::uint16_t>(known != nullptr ? known->index : all.size() - 1);
            type = {};
            type.description = description;
            type.index = index;
            type.rank = static_cast<std::uint16_t>(by_name.size());
            type.name = registered().behaviours.name_of(*description);
            type.fields.push_back(&enabled_field());
            for (const meta::Field& field : description->fields) {
                type.fields.push_back(&field);
            }
            by_name.push_back(by_id[description->id] = &type);
        }
        return replaced;
    }

    void connect(Type& type) const {
        if (const meta::BehaviourDescription* base = type.description->base) {
            type.base = by_id[base->id];
        }
        for (const meta::BehaviourDescription* need :
             registered().needs.direct(*type.description)) {
            (need->subsystem ? type.subsystems : type.needs).push_back(by_id[need->id]);
        }
    }

    void list_handlers(const Type& type) {
        for (const meta::Method& method : type.description->methods) {
            if (method.role == meta::Method::Role::handler) {
                handlers.resize(std::max<std::size_t>(handlers.size(), method.message->id + 1));
                TypeList& handling = handlers[method.message->id];
                if (handling.empty() || handling.back() != &type) {
                    handling.push_back(&type);
                }
            }
        }
    }

    void list_well_known(const Type& type) {
        for (const meta::Field& field : type.description->fields) {
            if (!introduces(type, field)) {
                continue;
            }
            const auto [entry, fresh] = well_known.try_emplace(field.name, Property{&type, &field});
            const Type& rival = *entry->second.type;
            if (!fresh && rival.description->stock == type.description->stock) {
                throw Error{fmt::format("{} and {} both own the well-known property \"{}\"",
                                        rival.name, type.name, field.name)};
            }
            if (!type.description->stock) {
                entry->second = {&type, &field};
            }
        }
    }

    void order_types() {
        const Precedence precedence{by_name};
        for (const Phase phase : phases) {
            const auto updates_then = [&](const meta::BehaviourDescription& type) {
                return type.update != nullptr && type.phase == phase;
            };
            updates[static_cast<std::size_t>(phase)] =
                precedence.sorted(filter_types(types(), updates_then));
        }
        subsystems = precedence.sorted(
            filter_types(types(), std::mem_fn(&meta::BehaviourDescription::subsystem)));
    }

    [[nodiscard]] const Type* find(std::string_view name) const {
        const meta::BehaviourDescription* found = registered().behaviours.find(name);
        return found != nullptr ? by_id[found->id] : nullptr;
    }

    [[nodiscard]] std::string property_hint(std::string_view name) const {
        for (const Type& type : types()) {
            if (const meta::Field* field = type.field(name)) {
                return fmt::format("; put its behaviour first, as in \"{}.{}\"", type.name,
                                   field->name);
            }
        }
        std::vector<std::string_view> names;
        names.reserve(well_known.size());
        for (const auto& [known, property] : well_known) {
            names.push_back(known);
        }
        return suggestion(name, names);
    }

    Registry registry;
    std::set<std::shared_ptr<const DynamicType>> versions;
    TypeList by_name;
    /// Indexed by description id and by message id, respectively.
    TypeList by_id;
    std::vector<TypeList> handlers;
    std::array<TypeList, phases.size()> updates;
    TypeList subsystems;
    std::map<std::string_view, Property> well_known;
    ListCache<Recipe> recipes;
    ListCache<Table> tables;
};

Catalog::Catalog(const Registry& registry) : state_{std::make_unique<State>()} {
    state_->take(registry, by_index_);
    empty_table_ = &table({});
    Access::data(registry).closed = true;
}

void Catalog::update(const Registry& registry) {
    // Building a scratch catalog first exposes any error in the types before this one changes.
    static_cast<void>(Catalog{registry});
    if (state_->take(registry, by_index_)) {
        state_->tables.each([](Table& table) {
            const std::uint16_t shape = table.shape;
            table = make_table(table.types);
            table.shape = shape;
        });
        state_->recipes.each([](Recipe& recipe) { recipe.outdated = true; });
        state_->recipes.retire();
    }
}

const Registry& Catalog::registry() const {
    return state_->registry;
}

const meta::MessageDescription& Catalog::current_dynamic(
    const meta::MessageDescription& type) const {
    const meta::MessageDescription* found = state_->registered().messages.find(type.name);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no description is a temporary.
    return found != nullptr && found->id == type.id ? *found : type;
}

Catalog::~Catalog() = default;

const std::vector<std::string>& Catalog::module_folders() const {
    return state_->registered().module_folders;
}

Catalog::Types Catalog::types() const {
    return state_->types();
}

TypeSpan Catalog::updates(Phase phase) const {
    return state_->updates[static_cast<std::size_t>(phase)];
}

TypeSpan Catalog::subsystems() const {
    return state_->subsystems;
}

TypeSpan Catalog::handlers(const meta::MessageDescription& of) const {
    return of.id < state_->handlers.size() ? TypeSpan{state_->handlers[of.id]} : TypeSpan{};
}

bool Catalog::knows(const meta::MessageDescription& message) const {
    const auto& messages = state_->registered().messages;
    const meta::MessageDescription* found = messages.find(messages.name_of(message));
    return found != nullptr && found->id == message.id;
}

const Type* Catalog::find(const meta::BehaviourDescription& description) const {
    return description.id < state_->by_id.size() ? state_->by_id[description.id] : nullptr;
}

const Type& Catalog::type(const meta::BehaviourDescription& description) const {
    const Type* found = find(description);
    if (found == nullptr) [[unlikely]] {
        throw Error{
            fmt::format("{} is not registered; call registry.add<{}>() before making the world",
                        description.name, source_name(description))};
    }
    return *found;
}

const Type& Catalog::behaviour(std::string_view name) const {
    const Type* found = state_->find(name);
    if (found == nullptr) {
        throw no_such(*this, "behaviour", name, nearest_type(types(), name, false));
    }
    if (found->description->subsystem) {
        throw not_a_behaviour(*found);
    }
    return *found;
}

const Type& Catalog::subsystem(std::string_view name) const {
    const Type* found = state_->find(name);
    if (found == nullptr || !found->description->subsystem) {
        throw no_such(*this, "subsystem", name, nearest_type(types(), name, true));
    }
    return *found;
}

const Type* Catalog::find_type(std::string_view name) const {
    return state_->find(name);
}

const meta::MessageDescription* Catalog::find_message(std::string_view name) const {
    return state_->registered().messages.find(name);
}

std::string Catalog::name_of(const meta::MessageDescription& type) const {
    return message(type.name).id == type.id ? type.name : std::string{stock_prefix} + type.name;
}

const meta::MessageDescription& Catalog::message(std::string_view name) const {
    if (const meta::MessageDescription* found = find_message(name)) {
        return *found;
    }
    std::vector<std::string_view> names;
    for (const meta::MessageDescription* type : state_->registered().messages.all()) {
        names.emplace_back(type->name);
    }
    throw no_such(*this, "message", name, suggestion(name, names));
}

Property Catalog::property(std::string_view name) const {
    constexpr std::size_t none = std::string_view::npos;
    // A type's own name may have dots.
    for (std::size_t dot = name.rfind('.'); dot != none && dot > 0;
         dot = name.rfind('.', dot - 1)) {
        if (const Type* owner = state_->find(name.substr(0, dot))) {
            return owner->property(name.substr(dot + 1));
        }
    }
    const std::size_t dot =
        name.find('.', name.starts_with(stock_prefix) ? stock_prefix.size() : 0);
    const std::string_view first = name.substr(0, dot);
    if (const Property known = well_known(first); known.field != nullptr) {
        return dot == none ? known : known.type->property(name);
    }
    // Before a single letter, the first word was meant as a vector.
    if (dot != none && dot + 2 != name.size()) {
        return behaviour(first).property(name.substr(dot + 1));
    }
    throw Error{fmt::format("an actor has no property \"{}\" of its own{}", first,
                            state_->property_hint(first))};
}

Property Catalog::property(std::string_view path, std::string_view name) const {
    if (!path.starts_with('@')) {
        return property(name);
    }
    const Type& type = subsystem(path.substr(1));
    if (name.starts_with(type.name) && name.substr(type.name.size()).starts_with('.')) {
        name.remove_prefix(type.name.size() + 1);
    }
    return type.property(name);
}

Property Catalog::well_known(std::string_view name) const {
    if (const auto found = state_->well_known.find(name); found != state_->well_known.end()) {
        return found->second;
    }
    for (const auto& [known, property] : state_->well_known) {
        if (property.type->field(name) == property.field) {
            return property;
        }
    }
    return {};
}

const Recipe& Catalog::recipe(TypeSpan listed) const {
    return state_->recipes.get(listed, [&] {
        Descriptions descriptions;
        for (const Type* entry : listed) {
            if (entry->description->subsystem) {
                throw not_a_behaviour(*entry);
            }
            descriptions.push_back(entry->description);
        }
        Recipe made;
        TypeList order;
        for (const auto& [description, set_up] :
             state_->registered().needs.resolve(descriptions, NeedGraph::Subsystems::left_out)) {
            if (description->construct == nullptr) {
                throw Error{fmt::format("{} is abstract; give the actor a type that extends it",
                                        description->name)};
            }
            add_attachments(made, *description, static_cast<std::uint32_t>(order.size()));
            order.push_back(&type(*description));
            made.set_ups.push_back(set_up);
            made.has_set_ups = made.has_set_ups || (set_up != nullptr && set_up->set_up);
            std::ranges::copy(order.back()->subsystems, std::back_inserter(made.subsystems));
        }
        made.looks_around = made.looks_around || made.has_set_ups;
        made.table = &table(order);
        return made;
    });
}

const Table& Catalog::table(TypeSpan types) const {
    return state_->tables.get(types, [&] { return make_table(types); });
}

}  // namespace troupe::core
