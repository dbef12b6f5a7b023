#pragma once

// The thunks that the builders in describe.hpp put into descriptions.

#include <troupe/core/behaviour.hpp>
#include <troupe/core/detail/field_types.hpp>
#include <troupe/core/detail/loops.hpp>
#include <troupe/core/subsystem.hpp>

#include <cstring>
#include <typeinfo>

namespace troupe {

template <class T>
class BehaviourType;

namespace detail {

TROUPE_API void set_identity(meta::Description& type, std::string_view name, const char* origin,
                             std::size_t size, std::size_t align);
TROUPE_API meta::Field& add_field(meta::Description& type, std::string_view name,
                                  const meta::FieldType& field_type, const FieldOptions& options);
TROUPE_API meta::Field& described_field(meta::Description& type, std::string_view name);
TROUPE_API void inherit(meta::BehaviourDescription& type, const meta::BehaviourDescription& base,
                        bool keep_phase);
TROUPE_API const meta::MessageDescription& build(void (*describe)(meta::MessageDescription&));
TROUPE_API const meta::BehaviourDescription& build(void (*describe)(meta::BehaviourDescription&));

template <class T>
T& self(const void* object) {
    using Erased = std::conditional_t<std::is_base_of_v<Behaviour, T>, Behaviour, T>;
    return *static_cast<T*>(static_cast<Erased*>(const_cast<void*>(object)));
}

template <class Pointer>
Pointer recall(const meta::Field& field, std::size_t offset = 0) {
    Pointer pointer{};
    std::memcpy(&pointer, &field.context[offset], sizeof pointer);
    return pointer;
}

template <class F>
consteval bool check_field_type() {
    static_assert(!std::is_enum_v<F> || FixedEnum<F>, "an enum field must be an `enum class`");
    static_assert(std::is_enum_v<F> || is_field_type<F>(),
                  "this type cannot be a field: use bool, a number, std::string, a glm vector or "
                  "quat, Color, an enum class, Actor, Prefab, AssetPath, a struct with describe(), "
                  "or an optional, vector or string-keyed map of those");
    return is_field_type<F>();
}

template <class T, class F, class Owner>
void add_member(meta::Description& type, std::string_view name, F Owner::* member,
                const FieldOptions& options) {
    static_assert(std::is_base_of_v<Owner, T>, "the field is a member of another type");
    static_assert(!std::is_function_v<F>, "a getter needs a setter after it");
    if constexpr (std::is_base_of_v<Owner, T> && !std::is_function_v<F>) {
        if constexpr (check_field_type<F>()) {
            meta::Field& field = add_field(type, name, field_type<F>, options);
            std::memcpy(field.context.data(), &member, sizeof member);
            field.address = [](const meta::Field& of, void* object) -> void* {
                return &(self<T>(object).*recall<F Owner::*>(of));
            };
        }
    }
}

template <class T, class Getter, class Setter>
void add_accessors(meta::Description& type, std::string_view name, Getter getter, Setter setter,
                   const FieldOptions& options) {
    using F = std::remove_cvref_t<std::invoke_result_t<Getter, const T&>>;
    constexpr std::size_t half = sizeof(meta::Field::context) / 2;
    static_assert(std::is_invocable_v<Setter, T&, F>, "the setter must take what the getter gives");
    if constexpr (check_field_type<F>() && std::is_invocable_v<Setter, T&, F>) {
        meta::Field& field = add_field(type, name, field_type<F>, options);
        std::memcpy(field.context.data(), &getter, sizeof getter);
        std::memcpy(&field.context[half], &setter, sizeof setter);
        field.get = [](const meta::Field& of, const void* object, void* value) {
            *static_cast<F*>(value) = (self<T>(object).*recall<Getter>(of))();
        };
        field.set = [](const meta::Field& of, void* object, void* value) {
            (self<T>(object).*recall<Setter>(of, half))(std::move(*static_cast<F*>(value)));
        };
    }
}

template <class T, auto Method>
void add_method(meta::BehaviourDescription& type, meta::Method::Role role) {
    using Form = Signature<decltype(Method)>;
    using M = typename Form::Message;
    meta::Method& method = type.methods.emplace_back();
    method.role = role;
    method.mutates = Form::mutates;
    method.key = method_key<Method>();
    if constexpr (!std::is_same_v<M, AnyMessage>) {
        method.message = &message_description<M>();
    }
    method.invoke = [](const meta::Method&, Behaviour& behaviour, void* message,
                       [[maybe_unused]] core::Delivery* rest) {
        if constexpr (Form::wraps) {
            (static_cast<T&>(behaviour).*Method)(*static_cast<M*>(message), Next<M>{*rest});
        } else {
            (static_cast<T&>(behaviour).*Method)(*static_cast<M*>(message));
        }
    };
    if constexpr (!Form::wraps && std::is_trivially_destructible_v<M> && alignof(M) <= word_bytes) {
        method.invoke_run = deliver_run<T, Method, M>;
    }
}

template <class Owner, class... Arguments>
consteval bool is_overridden(void (Owner::*)(Arguments...)) {
    return !std::is_same_v<Owner, Behaviour>;
}

// `name` calls this, so that it is compiled together with `describe`, where `update` can be
// inlined.
template <class T>
void add_lifetime(meta::BehaviourDescription& type) {
    constexpr bool can_update = requires { is_overridden(&T::update); };
    static_assert(can_update, "update must be public: void update(float dt) override");
    static_assert(std::is_abstract_v<T> || std::is_default_constructible_v<T>,
                  "a behaviour needs a public constructor with no arguments");
    if constexpr (std::is_default_constructible_v<T> && can_update) {
        type.construct = [](const meta::BehaviourDescription&, void* place) -> Behaviour* {
            return new (place) T();
        };
        if constexpr (is_overridden(&T::update)) {
            type.update = UpdateLoop<T>::run;
        }
    }
    // An override that is private or overloaded cannot be named here, and counts as an override.
    type.starts = !requires { requires !is_overridden(&T::start); };
    type.stops = !requires { requires !is_overridden(&T::stop); };
    if constexpr (std::is_base_of_v<Subsystem, T>) {
        type.subsystem = true;
        type.dumps = !std::is_same_v<decltype(&T::dump), decltype(&Subsystem::dump)>;
    }
}

template <class M>
void add_lifetime(meta::MessageDescription& type) {
    static_assert(std::is_default_constructible_v<M> && std::is_copy_constructible_v<M>,
                  "a message must be copyable, with a constructor that takes no arguments");
    static_assert(sizeof(M) <= 16384 && alignof(M) <= 64,
                  "a message is at most 16 KiB, aligned to 64: keep large data in a std::vector");
    type.trivial = std::is_trivially_destructible_v<M>;
    type.nothrow_move = std::is_nothrow_move_constructible_v<M>;
    type.construct = [](void* place) { new (place) M(); };
    type.copy = [](void* place, const void* from) { new (place) M(*static_cast<const M*>(from)); };
    type.move = [](void* place, void* from) { new (place) M(std::move(*static_cast<M*>(from))); };
    type.destroy = [](void* message) { static_cast<M*>(message)->~M(); };
}

template <class M>
inline const meta::MessageDescription& message_description() {
    static_assert(Described<M>,
                  "a message needs: static void describe(troupe::MessageType<M>& type)");
    static const meta::MessageDescription& described = build([](meta::MessageDescription& type) {
        type.origin = typeid(M).name();
        if constexpr (Described<M>) {
            MessageType<M> builder{type};
            M::describe(builder);
        }
    });
    return described;
}

template <class T>
inline const meta::BehaviourDescription& behaviour_description() {
    constexpr bool derived = std::is_base_of_v<Behaviour, T>;
    constexpr bool has_describe = requires(BehaviourType<T>& type) { T::describe(type); };
    static_assert(derived, "a behaviour must derive from troupe::Behaviour");
    static_assert(
        !derived || has_describe,
        "a behaviour needs its own: static void describe(troupe::BehaviourType<T>& type)");
    static const meta::BehaviourDescription& described =
        build([](meta::BehaviourDescription& type) {
            type.origin = typeid(T).name();
            if constexpr (derived && has_describe) {
                BehaviourType<T> builder{type};
                T::describe(builder);
            }
        });
    return described;
}

}  // namespace detail
}  // namespace troupe
