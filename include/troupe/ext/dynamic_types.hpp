#pragma once

// Dynamic types are behaviours, subsystems and messages that are described at run time, with no C++
// class. Troupe stores their fields, and they work wherever a C++ type does.
//
//     ext::add_type(world, ext::MessageBuilder{"Heat"}.field("amount", meta::Kind::real, 1));
//     ext::add_type(world, ext::BehaviourBuilder{"Oven"}
//         .state("degrees", meta::Kind::real, 20)
//         .handles("Heat", [](const ext::Instance& self, const ext::Fields& heat) {
//             self.set("degrees", self.get("degrees").as<double>() +
//                                     heat.get("amount").as<double>());
//         }));

#include <troupe/core/world.hpp>
#include <troupe/ext/fields.hpp>

#include <any>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace troupe::ext {

class MessageBuilder;

/// The type of a dynamic type's field. The functions throw `Error` for a type that cannot exist.
class TROUPE_API FieldShape {
public:
    /// For any kind that needs no further detail. Integers have 64 bits, and reals are doubles.
    FieldShape(meta::Kind kind);

    /// Two, three or four floats.
    [[nodiscard]] static FieldShape vector(unsigned components);
    /// The default value is the first name.
    [[nodiscard]] static FieldShape enumeration(std::vector<std::string> names);
    [[nodiscard]] static FieldShape structure(const MessageBuilder& fields);
    [[nodiscard]] static FieldShape optional(const FieldShape& element);
    [[nodiscard]] static FieldShape list(const FieldShape& element);
    [[nodiscard]] static FieldShape map(const FieldShape& element);

    [[nodiscard]] const meta::FieldType& type() const { return *type_; }

private:
    explicit FieldShape(std::shared_ptr<const meta::FieldType> type) : type_{std::move(type)} {}

    std::shared_ptr<const meta::FieldType> type_;
};

/// The data that `MessageBuilder` and `BehaviourBuilder` have in common.
struct TROUPE_API DynamicFields {
    struct Entry {
        meta::Field field;
        FieldShape shape;
        Value initial;
    };

    /// Throws `Error` if `initial` does not fit the shape. Null selects the shape's default value.
    meta::Field& add(std::string_view field, FieldShape shape, Value initial,
                     const FieldOptions& options);
    /// Adds a field as a scene or a script declares it: by its default value, or by a map with
    /// "default", "type", "doc", "min", "max", "was", "published" and "replicated". Throws `Error`.
    meta::Field& declare(std::string_view field, const Value& declaration);

    std::string name;
    std::string doc{};
    std::vector<Entry> entries{};
};

/// Describes a message, or a struct for `FieldShape::structure`.
class TROUPE_API MessageBuilder {
public:
    explicit MessageBuilder(std::string name) : fields_{std::move(name)} {}

    MessageBuilder& doc(std::string doc);
    MessageBuilder& field(std::string_view name, FieldShape shape, Value initial = {},
                          const FieldOptions& options = {});

    [[nodiscard]] const DynamicFields& fields() const { return fields_; }
    [[nodiscard]] DynamicFields& fields() { return fields_; }

private:
    DynamicFields fields_;
};

/// A dynamic behaviour, as its callbacks see it.
class Instance : public Fields {
public:
    using Fields::Fields;

    [[nodiscard]] Behaviour& behaviour() const { return *static_cast<Behaviour*>(object()); }
    [[nodiscard]] Actor actor() const { return behaviour().actor(); }
};

/// Describes a behaviour or a subsystem. The methods mirror those of `BehaviourType`, but take
/// types by name. Add the messages and needs that a type names before the type itself.
class TROUPE_API BehaviourBuilder {
public:
    using Callback = std::function<void(const Instance& self)>;
    using Update = std::function<void(const Instance& self, float dt)>;
    using PhaseCallback = std::function<void(const Instance& self, Phase phase, float dt)>;
    using Handler = std::function<void(const Instance& self, const Fields& message)>;
    /// `next` passes the message on, and returns whether a handler ran or a wire matched.
    using Wrapper = std::function<void(const Instance& self, const Fields& message,
                                       const std::function<bool()>& next)>;

    struct Method {
        meta::Method::Role role;
        std::string message;
        Handler handler{};
        Wrapper wrapper{};
    };

    /// Everything that the builder has been told about the type.
    struct Definition {
        DynamicFields fields;
        bool subsystem = false;
        Phase phase = Phase::update;
        std::vector<std::string> needs{};
        std::vector<std::string> before{};
        std::vector<std::string> after{};
        std::vector<std::string> sends{};
        std::vector<Method> methods{};
        std::vector<Gizmo> gizmos{};
        Callback start{};
        Update update{};
        Callback stop{};
        PhaseCallback each_phase{};
        /// Whatever the type's maker wants to find again, with `attachment_of`.
        std::any attachment{};
    };

    explicit BehaviourBuilder(std::string name) : definition_{{std::move(name)}} {}

    BehaviourBuilder& doc(std::string doc);
    /// Makes the type a subsystem. `each_phase` implements `Subsystem::phase`, and may be empty.
    BehaviourBuilder& subsystem(PhaseCallback each_phase = {});
    BehaviourBuilder& property(std::string_view name, FieldShape shape, Value initial = {},
                               const FieldOptions& options = {});
    BehaviourBuilder& state(std::string_view name, FieldShape shape, Value initial = {},
                            const FieldOptions& options = {});
    BehaviourBuilder& needs(std::string type);
    /// `before` and `after` may name a dynamic type that has not been added yet.
    BehaviourBuilder& before(std::string type);
    BehaviourBuilder& after(std::string type);
    BehaviourBuilder& phase(Phase phase);
    BehaviourBuilder& sends(std::string message);

    BehaviourBuilder& on_start(Callback callback);
    BehaviourBuilder& on_update(Update callback);
    BehaviourBuilder& on_stop(Callback callback);
    BehaviourBuilder& handles(std::string message, Handler handler);
    BehaviourBuilder& wraps(std::string message, Wrapper wrapper);
    /// Declares a handler for `ext::listen` only. The actor's own messages do not reach it.
    BehaviourBuilder& listens(std::string message, Handler handler);

    [[nodiscard]] const Definition& definition() const { return definition_; }
    [[nodiscard]] Definition& definition() { return definition_; }

private:
    Definition definition_;
};

/// The functions of <troupe/ext/actors.hpp> accept the description of any version of a type.
using DynamicBehaviour = std::shared_ptr<const meta::BehaviourDescription>;
using DynamicMessage = std::shared_ptr<const meta::MessageDescription>;

/// Null for a C++ type.
[[nodiscard]] TROUPE_API const std::any* attachment_of(const meta::BehaviourDescription& type);

/// Adds the type, replacing any dynamic type of the same name. Throws `Error` and changes nothing
/// if the description is invalid, or if a user's C++ type has the name.
TROUPE_API DynamicBehaviour add_type(Registry& registry, const BehaviourBuilder& type);
TROUPE_API DynamicMessage add_type(Registry& registry, const MessageBuilder& type);

/// Adds or replaces a type in a world, between two steps. The registry that the world was made from
/// does not change.
///
/// A replaced behaviour stays in place, and neither stops nor starts. Its fields, and the fields of
/// queued messages, keep their values, matched by name or by `was`. A field gets its initial value
/// if it is new or its old value no longer fits. A wire, binding or listener that cannot work with
/// the new version is removed, with a warning.
TROUPE_API DynamicBehaviour add_type(World& world, const BehaviourBuilder& type);
TROUPE_API DynamicMessage add_type(World& world, const MessageBuilder& type);

/// Like `add_type`, but may be called from any callback or hook, in any lane. The types are added
/// in order, lane by lane, as soon as the step or the program's call to the world has ended. A
/// fault is logged.
TROUPE_API void add_type_later(World& world, BehaviourBuilder type);
TROUPE_API void add_type_later(World& world, MessageBuilder type);

}  // namespace troupe::ext
