#pragma once

// Paths of actors as text. A full one starts with "/", and "" stands above the roots.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

[[nodiscard]] std::vector<std::string_view> parts_of(std::string_view path);
[[nodiscard]] std::string parent_path(std::string_view path);
[[nodiscard]] std::string last_part(std::string_view path);
[[nodiscard]] std::string child_path(std::string_view parent, std::string_view name);
/// Whether it is `top`, or below it.
[[nodiscard]] bool is_within(std::string_view path, std::string_view top);
/// Whether a part of it ends in "#" and a number, which a file cannot count on.
[[nodiscard]] bool is_numbered(std::string_view path);

/// The full path of what `holder` writes. Empty for a subsystem, or one that leads to no actor.
[[nodiscard]] std::optional<std::string> full_path(std::string_view holder,
                                                   std::string_view written);
[[nodiscard]] std::string relative_path(std::string_view holder, std::string_view target);

/// Those that are inside no other, in their order.
[[nodiscard]] std::vector<std::string> outermost(const std::vector<std::string>& paths);

}  // namespace troupe::editor
