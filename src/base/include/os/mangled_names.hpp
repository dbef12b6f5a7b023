#pragma once

#include <troupe/core/compiler.hpp>

// Queries on the mangled names from `std::type_info::name`, whose form depends on the compiler.

#include <initializer_list>
#include <string>
#include <string_view>

namespace troupe::os {

/// The name as source code spells it, such as "game::Overheat".
[[nodiscard]] TROUPE_API std::string demangle(const std::string& mangled);

/// Whether the type is declared in the namespace or a nested one. `{"a", "b"}` stands for `a::b`.
[[nodiscard]] TROUPE_API bool is_in_namespace(std::string_view mangled,
                                              std::initializer_list<std::string_view> names);

/// Whether the name can mean a different type in each source file, as it can for a class declared
/// in a function or in an unnamed namespace.
[[nodiscard]] TROUPE_API bool is_file_local(std::string_view mangled);

}  // namespace troupe::os
