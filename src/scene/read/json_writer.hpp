#pragma once

#include <troupe/core/value.hpp>

#include <string>
#include <string_view>

namespace troupe::scene {

/// Bytes that are not UTF-8 become U+FFFD.
void append_json_text(std::string& out, std::string_view text);

/// Numbers take the shortest form that reads back exactly, in any locale. Those that JSON lacks are
/// the strings "NaN", "Infinity" and "-Infinity". An actor is its path, or null if it is dead.
void append_json(std::string& out, const Value& value);

}  // namespace troupe::scene
