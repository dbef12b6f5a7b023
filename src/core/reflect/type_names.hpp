#pragma once

#include <troupe/core/description.hpp>

#include <string>
#include <string_view>

namespace troupe::core {

/// Before a stock type's name, it reaches that type even when a user's has taken the name.
inline constexpr std::string_view stock_prefix = "troupe.";

/// Where a type comes from, as its source spells it: "game::Overheat".
std::string source_name(const meta::Description& type);

/// Whether a mangled C++ name is that of one of Troupe's own types.
bool is_stock_origin(std::string_view origin);

}  // namespace troupe::core
