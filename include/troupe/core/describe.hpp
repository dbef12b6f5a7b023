#pragma once

// The builders that `describe` functions are given. A type lists its fields once, and loading,
// saving, the schema, bindings and replay all work from that.
//
// A field is a bool, an integer, a float or double, a std::string, a glm vector or quat, a Color,
// an Actor, a Prefab, an AssetPath, a Ticket, a Value, a described struct, an `enum class` (files
// use the names of its values, which must lie from -1 to 127), or an optional, vector or
// string-keyed map of those. Fields are set in the order in which they are described.

#include <troupe/core/detail/describing.hpp>
#include <troupe/core/findings.hpp>

namespace troupe {

/// Runs the rest of a delivery after a wrapper: the inner wrappers, the handlers and the wires.
/// Call it any number of times before the wrapper returns. It returns whether a handler ran or a
/// wire matched.
template <class M>
class Next {
public:
    explicit Next(core::Delivery& rest) : rest_{&rest} {}

    bool operator()(M& message) const { return detail::continue_delivery(*rest_, &message); }
    bool operator()(const M& message) const {
        M copy = message;
        return (*this)(copy);
    }

private:
    core::Delivery* rest_;
};

/// Describes a message, or a struct that is used as a field.
template <class M>
class MessageType {
public:
    explicit MessageType(meta::MessageDescription& type) : type_{type} {}

    /// Sets the name that files use. Every type must have a name.
    MessageType& name(std::string_view name) {
        detail::set_identity(type_, name, typeid(M).name(), sizeof(M), alignof(M));
        detail::add_lifetime<M>(type_);
        return *this;
    }

    MessageType& doc(std::string_view doc) {
        type_.doc = doc;
        return *this;
    }

    template <class F, class Owner>
    MessageType& field(std::string_view name, F Owner::* member, const FieldOptions& options = {}) {
        detail::add_member<M>(type_, name, member, options);
        return *this;
    }

    template <class Getter, class Setter>
        requires std::is_member_function_pointer_v<Setter>
    MessageType& field(std::string_view name, Getter getter, Setter setter,
                       const FieldOptions& options = {}) {
        detail::add_accessors<M>(type_, name, getter, setter, options);
        return *this;
    }

    /// Lets an `AssetPath` field described above name a file that does not exist yet.
    MessageType& may_be_absent(std::string_view field) {
        detail::described_field(type_, field).may_be_absent = true;
        return *this;
    }

    /// The editor's timeline marks each step in which the message is delivered.
    MessageType& milestone(Milestone kind) {
        type_.milestone = kind;
        return *this;
    }

    /// `Member` is a `bool` that is set if a wire, an input file, a save or a peer made the
    /// message. A handler can then trust the message less than one from C++. `Member` must not be a
    /// field.
    template <auto Member>
    MessageType& marks_authored() {
        type_.mark_authored = [](void* message) { static_cast<M*>(message)->*Member = true; };
        return *this;
    }

    /// The description so far, for the functions of <troupe/ext/>.
    [[nodiscard]] meta::MessageDescription& description() { return type_; }

private:
    meta::MessageDescription& type_;
};

template <class T>
using StructType = MessageType<T>;

/// Describes a behaviour or a subsystem.
template <class T>
class BehaviourType {
public:
    explicit BehaviourType(meta::BehaviourDescription& type) : type_{type} {}

    /// Sets the name that files use. Every type must have a name.
    BehaviourType& name(std::string_view name) {
        detail::set_identity(type_, name, typeid(T).name(), sizeof(T), alignof(T));
        detail::add_lifetime<T>(type_);
        return *this;
    }

    BehaviourType& doc(std::string_view doc) {
        type_.doc = doc;
        return *this;
    }

    /// Inherits the description of `Base`, and stands in for `Base` in `needs`, `get` and prefabs.
    template <class Base>
    BehaviourType& extends() {
        static_assert(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>,
                      "extends<Base>() needs a class that derives from Base");
        detail::inherit(type_, detail::behaviour_description<Base>(), has_phase_);
        return *this;
    }

    /// The actor also gets `Other`, ahead of this behaviour. If `Other` is a subsystem, it is
    /// started.
    template <class Other>
    BehaviourType& needs() {
        type_.needs.push_back({detail::behaviour_description<Other>, nullptr});
        return *this;
    }

    /// As above, and `set_up` runs when `Other` is made, before any values from a file are set.
    template <class Other, class SetUp>
    BehaviourType& needs(SetUp set_up) {
        static_assert(std::is_invocable_v<SetUp&, Other&>, "a set-up must take the needed type&");
        type_.needs.push_back({detail::behaviour_description<Other>,
                               [set_up](Behaviour& other) { set_up(static_cast<Other&>(other)); }});
        return *this;
    }

    /// A field that is authored and saved.
    template <class F, class Owner>
    BehaviourType& property(std::string_view name, F Owner::* member,
                            const FieldOptions& options = {}) {
        detail::add_member<T>(type_, name, member, options);
        return *this;
    }

    /// A property with a const getter and a setter. The setter may throw to refuse a value, and the
    /// loader then reports the error at the value's place in the file.
    template <class Getter, class Setter>
        requires std::is_member_function_pointer_v<Setter>
    BehaviourType& property(std::string_view name, Getter getter, Setter setter,
                            const FieldOptions& options = {}) {
        detail::add_accessors<T>(type_, name, getter, setter, options);
        return *this;
    }

    /// A field that is saved, but not authored.
    template <class F, class Owner>
    BehaviourType& state(std::string_view name, F Owner::* member,
                         const FieldOptions& options = {}) {
        return property(name, member, options).as_state();
    }

    template <class Getter, class Setter>
        requires std::is_member_function_pointer_v<Setter>
    BehaviourType& state(std::string_view name, Getter getter, Setter setter,
                         const FieldOptions& options = {}) {
        return property(name, getter, setter, options).as_state();
    }

    /// Lets one number stand for every component of a vector field described above.
    BehaviourType& uniform(std::string_view field) {
        detail::described_field(type_, field).uniform = true;
        return *this;
    }

    /// These two tell the editor how to show the type's fields.
    BehaviourType& gizmo(const Gizmo& figure) {
        type_.gizmos.push_back(figure);
        return *this;
    }

    BehaviourType& diagram(const Diagram& fields) {
        type_.diagrams.push_back(fields);
        return *this;
    }

    /// `void method()` runs as soon as the behaviour has its actor, before any field is set. A
    /// handle on a subsystem's state should register there, and unregister in its destructor.
    template <auto Method>
    BehaviourType& attaches() {
        type_.attach = [](Behaviour& self) { (static_cast<T&>(self).*Method)(); };
        return *this;
    }

    /// `void method(const M&)` receives each `M` that reaches the actor. A method that takes `M&`
    /// can write an answer into the message.
    template <auto Method>
    BehaviourType& handles() {
        constexpr bool fits = detail::Signature<decltype(Method)>::handles;
        static_assert(fits, "a handler must be: void method(const Message&)");
        if constexpr (fits) {
            detail::add_method<T, Method>(type_, meta::Method::Role::handler);
        }
        return *this;
    }

    /// `void method(M&, Next<M>)` runs before the handlers, and may change, drop or repeat the
    /// message.
    template <auto Method>
    BehaviourType& wraps() {
        constexpr bool fits = detail::Signature<decltype(Method)>::wraps;
        static_assert(fits, "a wrapper must be: void method(Message&, troupe::Next<Message>)");
        if constexpr (fits) {
            detail::add_method<T, Method>(type_, meta::Method::Role::wrapper);
        }
        return *this;
    }

    /// Declares a method for `listen` only. The actor's own messages do not reach the method.
    template <auto Method>
    BehaviourType& listens() {
        constexpr bool fits = detail::Signature<decltype(Method)>::handles;
        static_assert(fits, "a listener must be: void method(const Message&)");
        if constexpr (fits) {
            detail::add_method<T, Method>(type_, meta::Method::Role::listener);
        }
        return *this;
    }

    /// Registers the messages that the type sends, so that wires can name them.
    template <class... M>
    BehaviourType& sends() {
        (type_.sends.push_back(&detail::message_description<M>()), ...);
        return *this;
    }

    /// `void method(Findings&) const` reports what would fail in `start` or in the first update.
    /// Only `troupe check` calls the method, once all fields are set and before anything has
    /// started. An exception is also reported as an error.
    template <auto Method>
    BehaviourType& checks() {
        type_.checks.push_back([](const Behaviour& self, Findings& findings) {
            (static_cast<const T&>(self).*Method)(findings);
        });
        return *this;
    }

    /// When `update` runs. The default is `Phase::update`.
    BehaviourType& phase(Phase phase) {
        type_.phase = phase;
        has_phase_ = true;
        return *this;
    }

    /// Declares that `update` changes only its own actor, so that many can run at once. It may also
    /// send messages, and read what `reads` allows. Anything else throws `Error`, even on one
    /// thread. A type that extends this one must make its own declaration.
    BehaviourType& parallel(Reads reads = Reads::published) {
        type_.parallel = reads;
        return *this;
    }

    /// Within a phase, this type updates before every `Other`, even if it needs `Other`.
    template <class Other>
    BehaviourType& before() {
        type_.before.push_back(detail::behaviour_description<Other>);
        return *this;
    }

    template <class Other>
    BehaviourType& after() {
        type_.after.push_back(detail::behaviour_description<Other>);
        return *this;
    }

    /// The description so far, for the functions of <troupe/ext/>.
    [[nodiscard]] meta::BehaviourDescription& description() { return type_; }

private:
    BehaviourType& as_state() {
        type_.fields.back().state = true;
        return *this;
    }

    meta::BehaviourDescription& type_;
    bool has_phase_ = false;
};

template <class T>
using SubsystemType = BehaviourType<T>;

}  // namespace troupe
