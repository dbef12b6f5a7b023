#pragma once

// Reads the names of a scoped enum's values from the compiler's spelling of a template argument.

#include <troupe/core/description.hpp>

#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace troupe::detail {

inline constexpr int lowest_enumerator = -1;
inline constexpr int enumerator_range = 129;

template <auto Enumerator>
constexpr const char* spelling() {
    return TROUPE_SIGNATURE;
}

/// Keeps the spellings that end in a name; a value without one is spelled as a cast.
TROUPE_API std::vector<meta::Enumerator> named_values(std::span<const char* const> spellings,
                                                      bool is_signed);

template <class E>
TROUPE_PER_LIBRARY std::span<const meta::Enumerator> enumerators_of() {
    static const std::vector<meta::Enumerator> values =
        []<int... I>(std::integer_sequence<int, I...>) {
            static constexpr std::array<const char*, sizeof...(I)> spellings{
                spelling<static_cast<E>(lowest_enumerator + I)>()...};
            return named_values(spellings, std::is_signed_v<std::underlying_type_t<E>>);
        }(std::make_integer_sequence<int, enumerator_range>{});
    return values;
}

}  // namespace troupe::detail
