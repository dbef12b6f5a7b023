#pragma once

// Turns a C++ type into a meta::FieldType.

#include <troupe/core/actor.hpp>
#include <troupe/core/asset_path.hpp>
#include <troupe/core/color.hpp>
#include <troupe/core/description.hpp>
#include <troupe/core/detail/enum_names.hpp>
#include <troupe/core/prefab.hpp>

#include <glm/ext/quaternion_float.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <concepts>
#include <type_traits>

namespace troupe {

template <class M>
class MessageType;

namespace ext {

/// Makes a class usable as a field that files write as one of a set of names, like an enum. The
/// class must hold one integer and nothing else. A specialisation defines `Code` as that integer's
/// type, and `static std::span<const meta::Enumerator> names()`.
template <class T>
struct EnumTraits {};

}  // namespace ext

namespace detail {

template <class T>
concept EnumLike = requires { typename ext::EnumTraits<T>::Code; };

template <class T>
concept Described = requires(MessageType<T>& type) { T::describe(type); };

template <class T>
concept FixedEnum = std::is_enum_v<T> && requires { T{std::underlying_type_t<T>{}}; };

template <class T>
concept StringMap =
    std::same_as<typename T::key_type, std::string> && requires { typename T::mapped_type; };

template <class T>
inline constexpr bool is_vector = false;
template <glm::length_t N, class T, glm::qualifier Q>
inline constexpr bool is_vector<glm::vec<N, T, Q>> = true;
template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

template <class T>
consteval std::optional<meta::Kind> simple_kind() {
    using enum meta::Kind;
    const std::pair<bool, meta::Kind> kinds[] = {
        {std::is_same_v<T, bool>, boolean},
        {std::is_integral_v<T>, integer},
        {std::is_same_v<T, float> || std::is_same_v<T, double>, real},
        {std::is_same_v<T, std::string>, string},
        {is_vector<T>, vector},
        {std::is_same_v<T, glm::quat>, quaternion},
        {std::is_same_v<T, Color>, color},
        {FixedEnum<T> || EnumLike<T>, enumeration},
        {std::is_same_v<T, Actor>, actor},
        {std::is_same_v<T, Prefab>, prefab},
        {std::is_same_v<T, AssetPath>, asset},
        {std::is_same_v<T, Ticket>, ticket},
        {std::is_same_v<T, Value>, any},
    };
    for (const auto& [matches, kind] : kinds) {
        if (matches) {
            return kind;
        }
    }
    return std::nullopt;
}

template <class T>
consteval bool is_field_type() {
    if constexpr (simple_kind<T>().has_value()) {
        return true;
    } else if constexpr (is_optional<T> || is_list<T>) {
        return is_field_type<typename T::value_type>();
    } else if constexpr (StringMap<T>) {
        return is_field_type<typename T::mapped_type>();
    } else {
        return Described<T>;
    }
}

template <class T>
constexpr meta::FieldType make_field_type();

template <class T>
TROUPE_PER_LIBRARY inline constexpr meta::FieldType field_type = make_field_type<T>();

template <class C, class E>
struct ContainerOf {
    static void each(const void* container, void* context, meta::Container::Visit visit) {
        const C& all = *static_cast<const C*>(container);
        if constexpr (is_optional<C>) {
            if (all) {
                visit(context, {}, &*all);
            }
        } else if constexpr (is_list<C>) {
            for (const E& element : all) {
                visit(context, {}, &element);
            }
        } else {
            for (const auto& [key, element] : all) {
                visit(context, key, &element);
            }
        }
    }

    static void clear(void* container) {
        if constexpr (is_optional<C>) {
            static_cast<C*>(container)->reset();
        } else {
            static_cast<C*>(container)->clear();
        }
    }

    static void append(void* container, [[maybe_unused]] std::string_view key, void* element) {
        C& all = *static_cast<C*>(container);
        E& added = *static_cast<E*>(element);
        if constexpr (is_optional<C>) {
            all.emplace(std::move(added));
        } else if constexpr (is_list<C>) {
            all.push_back(std::move(added));
        } else {
            all.insert_or_assign(std::string{key}, std::move(added));
        }
    }

    static constexpr void fill(meta::FieldType& type, meta::Kind kind) {
        type.kind = kind;
        type.element = &field_type<E>;
        type.container = {each, clear, append};
    }
};

/// The size and the lifetime of a field that is stored as a `T`.
template <class T>
constexpr meta::FieldType storage_of() {
    meta::FieldType type{.is_signed = std::is_signed_v<T>, .size = sizeof(T), .align = alignof(T)};
    type.construct = [](void* place) { new (place) T(); };
    type.destroy = [](void* value) { static_cast<T*>(value)->~T(); };
    type.assign = [](void* to, const void* from) {
        *static_cast<T*>(to) = *static_cast<const T*>(from);
    };
    return type;
}

template <class T>
constexpr meta::FieldType make_field_type() {
    meta::FieldType type = storage_of<T>();
    type.kind = simple_kind<T>().value_or(meta::Kind::structure);
    if constexpr (is_vector<T>) {
        type.element = &field_type<typename T::value_type>;
        type.count = T::length();
    } else if constexpr (FixedEnum<T>) {
        type.element = &field_type<std::underlying_type_t<T>>;
        type.enumerators = enumerators_of<T>;
    } else if constexpr (EnumLike<T>) {
        type.element = &field_type<typename ext::EnumTraits<T>::Code>;
        type.enumerators = ext::EnumTraits<T>::names;
    } else if constexpr (is_optional<T>) {
        ContainerOf<T, typename T::value_type>::fill(type, meta::Kind::optional);
    } else if constexpr (is_list<T>) {
        ContainerOf<T, typename T::value_type>::fill(type, meta::Kind::list);
    } else if constexpr (StringMap<T>) {
        ContainerOf<T, typename T::mapped_type>::fill(type, meta::Kind::map);
    } else if constexpr (!simple_kind<T>().has_value()) {
        type.structure = message_description<T>;
    }
    return type;
}

}  // namespace detail
}  // namespace troupe
