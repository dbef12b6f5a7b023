#include "document/actor_paths.hpp"

#include <algorithm>
#include <unordered_set>

namespace troupe::editor {

std::vector<std::string_view> parts_of(std::string_view path) {
    std::vector<std::string_view> parts;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (!part.empty() && part != ".") {
            parts.push_back(part);
        }
    }
    return parts;
}

std::string parent_path(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return std::string{path.substr(0, slash == std::string_view::npos ? 0 : slash)};
}

std::string last_part(std::string_view path) {
    return std::string{path.substr(path.rfind('/') + 1)};
}

std::string child_path(std::string_view parent, std::string_view name) {
    return std::string{parent}.append("/").append(name);
}

bool is_within(std::string_view path, std::string_view top) {
    return path.starts_with(top) && (path.size() == top.size() || path[top.size()] == '/');
}

bool is_numbered(std::string_view path) {
    return std::ranges::any_of(parts_of(path), [](std::string_view part) {
        const std::size_t mark = part.find_last_not_of("0123456789");
        return mark < part.size() - 1 && part[mark] == '#';
    });
}

std::optional<std::string> full_path(std::string_view holder, std::string_view written) {
    if (written.empty() || written.starts_with('@')) {
        return std::nullopt;
    }
    std::string path{written.starts_with('/') ? "" : holder};
    for (const std::string_view part : parts_of(written)) {
        if (part == ".." && path.empty()) {
            return std::nullopt;
        }
        path = part == ".." ? parent_path(path) : child_path(path, part);
    }
    return path.empty() ? std::nullopt : std::optional{path};
}

std::string relative_path(std::string_view holder, std::string_view target) {
    std::string common{holder};
    std::string path;
    for (; !common.empty() && !is_within(target, common); common = parent_path(common)) {
        path += "/..";
    }
    path += target.substr(common.size());
    return path.empty() ? "." : path.substr(1);
}

std::vector<std::string> outermost(const std::vector<std::string>& paths) {
    const std::unordered_set<std::string_view> all{paths.begin(), paths.end()};
    std::unordered_set<std::string_view> taken;
    std::vector<std::string> result;
    for (const std::string& path : paths) {
        std::string above = parent_path(path);
        while (!above.empty() && !all.contains(above)) {
            above = parent_path(above);
        }
        if (above.empty() && taken.insert(path).second) {
            result.push_back(path);
        }
    }
    return result;
}

}  // namespace troupe::editor
