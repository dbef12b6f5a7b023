#pragma once

// Actor paths as text. A full path starts with "/", and "" is the parent of the roots.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::editor {

[[nodiscard]] std::vector<std::string_view> parts_of(std::string_view path);
[[nodiscard]] std::string parent_path(std::string_view path);
[[nodiscard]] std::string last_part(std::string_view path);
[[nodiscard]] std::string child_path(std::string_view parent, std::string_view name);
/// Whether `path` is `top` or a descendant of `top`.
[[nodiscard]] bool is_within(std::string_view path, std::string_view top);
/// Whether any part of the path ends in "#" and a number. A file cannot rely on such a path.
[[nodiscard]] bool is_numbered(std::string_view path);

/// Resolves the path `written` relative to the actor `holder`. The result is empty if `written`
/// names a subsystem or cannot lead to an actor.
[[nodiscard]] std::optional<std::string> full_path(std::string_view holder,
                                                   std::string_view written);
[[nodiscard]] std::string relative_path(std::string_view holder, std::string_view target);

/// Returns the paths that are not inside another of the paths, in their original order.
[[nodiscard]] std::vector<std::string> outermost(const std::vector<std::string>& paths);

}  // namespace troupe::editor
