#pragma once

// The data that one world derives from a registry: types by name, the update order, and the routing
// tables that actors with the same behaviours share. Any thread may use a catalog, and the objects
// that it returns never move. A catalog changes only between steps, while no other thread is using
// it.

#include <troupe/core/registry.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <ranges>
#include <span>
#include <string>
#include <vector>

#include "core/access.hpp"

namespace troupe::core {

struct Property;

struct TROUPE_API Type {
    const meta::BehaviourDescription* description = nullptr;
    /// The type's index in a world's arrays. Types that were added later have higher indices.
    std::uint16_t index = 0;
    /// The type's index in `Catalog::types`, which is sorted by name.
    std::uint16_t rank = 0;
    /// As files must write it: "troupe.Weapon" if a user's type has taken "Weapon".
    std::string name;
    const Type* base = nullptr;
    /// This type and the types that extend it.
    std::vector<const Type*> subtypes;
    /// The behaviours that this type needs directly, including those from `Registry::require`.
    std::vector<const Type*> needs;
    std::vector<const Type*> subsystems;
    /// `enabled`, and then the description's fields.
    std::vector<const meta::Field*> fields;

    /// Whether this type is `other` or extends it.
    [[nodiscard]] bool is(const Type& other) const;
    /// Like `find_field`, but also finds `enabled`.
    [[nodiscard]] const meta::Field* field(std::string_view field_name) const;
    /// A field or a part of one, such as "velocity.x". Throws `Error`.
    [[nodiscard]] Property property(std::string_view address) const;
};

struct Handler {
    void (*invoke)(const meta::Method&, Behaviour&, void*, Delivery*) = nullptr;
    const meta::Method* method = nullptr;
    const Type* type = nullptr;
    /// The index of the behaviour among the actor's behaviours.
    std::uint32_t place = 0;
};

/// The methods that one message type passes through on an actor: the wrappers, last behaviour
/// first, and then the handlers in order.
struct HandlerChain {
    const Handler* handlers = nullptr;
    std::uint16_t wrappers = 0;
    std::uint16_t size = 0;
    bool mutates = false;
};

struct Table {
    /// Numbers a world's tables, from 0 for the empty one. The numbers may differ between runs.
    std::uint16_t shape = 0;
    /// What spawning and destroying need of each type, so that they follow no pointers.
    struct Part {
        std::uint16_t type;
        bool starts;
        bool stops;

        [[nodiscard]] bool is_inert() const { return !starts && !stops; }
    };
    std::vector<Part> parts;
    std::uint32_t size = 0;
    /// Some type overrides `stop`.
    bool stops = false;
    /// In the order in which they start.
    std::vector<const Type*> types;
    std::vector<const meta::BehaviourDescription*> descriptions;
    /// Indexed by message id. An id past the end has no handlers.
    std::vector<HandlerChain> chains;
    /// Each behaviour's index, by the description id of its type and of its bases. An entry of -1,
    /// or an id past the end, means that the behaviour is absent.
    std::vector<std::int16_t> places;
    std::vector<Handler> handlers;

    [[nodiscard]] HandlerChain chain(const meta::MessageDescription& type) const {
        return chain(type.id);
    }
    [[nodiscard]] HandlerChain chain(std::uint32_t id) const {
        return id < chains.size() ? chains[id] : HandlerChain{};
    }
    [[nodiscard]] int place(const meta::BehaviourDescription& type) const {
        return type.id < places.size() ? places[type.id] : -1;
    }
};

/// A list of behaviours, resolved together with everything that they need.
struct Recipe {
    const Table* table = nullptr;
    /// For each of the table's types, the need whose set-up it gets, or null.
    std::vector<const meta::Need*> set_ups;
    /// The subsystems that the types need, in the order in which they must start.
    std::vector<const Type*> subsystems;
    /// Each `attaches` method to run, with the index of its behaviour.
    std::vector<std::pair<std::uint32_t, void (*)(Behaviour&)>> attachments;
    bool has_set_ups = false;
    /// Making an actor runs a set-up or a user's `attaches` method, which may look at the world.
    bool looks_around = false;
    /// A type has been replaced since the recipe was made, so the needs may have changed.
    bool outdated = false;
};

struct TROUPE_API Property {
    const Type* type = nullptr;
    const meta::Field* field = nullptr;
    /// Names a part of the field's value, such as "y" or "aim.x". Empty for the whole value.
    std::string part{};

    /// With the type's name in front.
    [[nodiscard]] std::string name() const;
    bool operator==(const Property&) const = default;
};

/// The built-in action that every actor performs for a message such as `Set`.
using Command = void (*)(World& world, Actor actor, const void* message);
/// By message id.
TROUPE_API std::vector<Command> built_in_commands();

/// The message type with that id. For a dynamic type it is a stand-in with no fields, which can
/// move and destroy any version's messages.
TROUPE_API const meta::MessageDescription& message_with_id(std::uint32_t id);

struct Dereference {
    const Type& operator()(const Type* type) const { return *type; }
};

class TROUPE_API Catalog {
public:
    using Types = std::ranges::transform_view<std::span<const Type* const>, Dereference>;

    /// Closes the registry to `require`. Throws `Error` if `before` and `after` form a cycle.
    explicit Catalog(const Registry& registry);
    ~Catalog();

    /// Adopts the types of a registry that has all of the current types, or newer versions of them.
    /// `Type`s and `Table`s are updated in place. If this throws `Error`, nothing has changed.
    void update(const Registry& registry);
    [[nodiscard]] const Registry& registry() const;

    /// The folders from which `load_modules` filled the registry.
    [[nodiscard]] const std::vector<std::string>& module_folders() const;

    /// Behaviours and subsystems, sorted by name.
    [[nodiscard]] Types types() const;
    [[nodiscard]] std::size_t type_count() const { return by_index_.size(); }
    [[nodiscard]] const Type& type_at(std::size_t index) const { return *by_index_[index]; }
    [[nodiscard]] const Type& type_of(const Behaviour& behaviour) const {
        return type_at(Access::type(behaviour));
    }
    /// The behaviours and subsystems that update in that phase, in the order in which they run.
    [[nodiscard]] std::span<const Type* const> updates(Phase phase) const;
    /// In the order of their needs, `before` and `after`, then by name.
    [[nodiscard]] std::span<const Type* const> subsystems() const;
    /// The types that have a handler for the message.
    [[nodiscard]] std::span<const Type* const> handlers(const meta::MessageDescription& of) const;

    [[nodiscard]] bool knows(const meta::MessageDescription& message) const;
    /// Null for all but the messages that every actor understands.
    [[nodiscard]] Command command(const meta::MessageDescription& type) const {
        return type.id < commands_.size() ? commands_[type.id] : nullptr;
    }
    [[nodiscard]] bool is_command(std::uint32_t id) const {
        return id < commands_.size() && commands_[id] != nullptr;
    }
    /// This world's version of a message type. A description is never a temporary.
    [[nodiscard]] const meta::MessageDescription& current(
        const meta::MessageDescription& type) const {
        return type.dynamic ? current_dynamic(type) : type;  // NOLINT(bugprone-return-const-*)
    }
    [[nodiscard]] const meta::MessageDescription& message(std::uint32_t id) const {
        return current(message_with_id(id));
    }

    /// Each lookup throws an `Error` that suggests a correction. `type` costs only an indexed load.
    [[nodiscard]] const Type& type(const meta::BehaviourDescription& description) const;
    [[nodiscard]] const Type& behaviour(std::string_view name) const;
    [[nodiscard]] const Type& subsystem(std::string_view name) const;
    [[nodiscard]] const meta::MessageDescription& message(std::string_view name) const;
    /// Null for a type that is not registered.
    [[nodiscard]] const Type* find(const meta::BehaviourDescription& description) const;
    /// These two give null for an unknown name. The first finds behaviours and subsystems.
    [[nodiscard]] const Type* find_type(std::string_view name) const;
    [[nodiscard]] const meta::MessageDescription* find_message(std::string_view name) const;
    /// The name that files use for a message: "troupe.Name" if a user's message has taken "Name".
    [[nodiscard]] std::string name_of(const meta::MessageDescription& type) const;
    /// Finds a property or state by a name such as "position", "Health.max" or "Body.velocity.x".
    [[nodiscard]] Property property(std::string_view name) const;
    /// The same for the actor at a path. A subsystem's properties need no type in front.
    [[nodiscard]] Property property(std::string_view path, std::string_view name) const;
    /// Empty if the name is not that of a well-known property.
    [[nodiscard]] Property well_known(std::string_view name) const;

    /// Recipes are cached, and a cache hit allocates nothing. The caller puts the owners of
    /// well-known properties first, by rank. A type that extends another takes its base's place.
    /// Throws `Error` for two types that extend one base, an abstract type or a subsystem.
    [[nodiscard]] const Recipe& recipe(std::span<const Type* const> listed) const;
    /// The shared table for exactly these types, in this order.
    [[nodiscard]] const Table& table(std::span<const Type* const> types) const;

    [[nodiscard]] const Table& empty_table() const { return *empty_table_; }

private:
    struct State;

    [[nodiscard]] const meta::MessageDescription& current_dynamic(
        const meta::MessageDescription& type) const;

    std::vector<std::unique_ptr<Type>> by_index_;
    std::unique_ptr<State> state_;
    std::vector<Command> commands_ = built_in_commands();
    const Table* empty_table_;
};

/// Runs the `attaches` methods of the type and of its bases, bases first.
TROUPE_API void run_attach(const meta::BehaviourDescription& type, Behaviour& behaviour);

}  // namespace troupe::core
