#include "scene/file_paths.hpp"

#include "core/values.hpp"
#include "json/blanks.hpp"

#include <troupe/core/error.hpp>
#include <troupe/ext/file_names.hpp>
#include <troupe/ext/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace troupe::scene {
namespace {

namespace fs = std::filesystem;

/// The one entry of a folder that differs from `part` in capitals alone.
fs::path respell(const fs::path& folder, const std::string& part, const std::string& written) {
    std::error_code unreadable;
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator{folder.empty() ? "." : folder, unreadable}) {
        names.push_back(name_of(entry.path().filename()));
    }
    std::ranges::sort(names);
    std::vector<std::string_view> matches;
    const std::string wanted = ext::lower_case(part);
    std::ranges::copy_if(names, std::back_inserter(matches),
                         [&](const std::string& name) { return ext::lower_case(name) == wanted; });
    if (matches.size() > 1) {
        throw Error{fmt::format(R"("{}" could mean "{}" or "{}"; write it as the disk has it)",
                                part, matches[0], matches[1])};
    }
    if (matches.empty()) {
        const std::vector<std::string_view> others{names.begin(), names.end()};
        throw Error{fmt::format(R"(cannot find the file "{}": "{}" has no "{}"{})", written,
                                folder.empty() ? "." : name_of(folder), part,
                                core::suggestion(part, others))};
    }
    return path_of(matches[0]);
}

/// A backslash parts folders, unless a file has it in its name.
std::string with_slashes(const std::string& holder, std::string written) {
    std::error_code absent;
    if (written.find('\\') != std::string::npos &&
        !fs::exists(path_of(holder).parent_path() / path_of(written), absent)) {
        std::ranges::replace(written, '\\', '/');
    }
    return written;
}

}  // namespace

FoundFile find_file(const std::string& holder, std::string written) {
    if (written.find('\0') != std::string::npos) {
        throw Error{"a file's name cannot hold a NUL character"};
    }
    written = with_slashes(holder, std::move(written));
    std::error_code absent;
    fs::path path = path_of(holder).parent_path();
    fs::path spelled;
    for (fs::path part : path_of(written)) {
        if (!part.empty() && !fs::exists(path / part, absent)) {
            part = respell(path, name_of(part), written);
        }
        path /= part;
        spelled /= part;
    }
    if (!fs::is_regular_file(path, absent)) {
        throw Error{fmt::format(R"("{}" is not a plain file)", written)};
    }
    FoundFile found{.shown = name_of(path), .full = full_path(name_of(path)), .warning = {}};
    if (spelled != path_of(written)) {
        found.warning = fmt::format(R"("{}" is spelled "{}" on the disk; write it that way)",
                                    written, name_of(spelled));
    }
    return found;
}

std::string file_beside(const std::string& holder, std::string written) {
    written = with_slashes(holder, std::move(written));
    const fs::path path = path_of(full_path(holder)).parent_path() / path_of(written);
    return full_path(name_of(path.lexically_normal()));
}

std::string file_from(const std::string& holder, const std::string& file) {
    return name_of(
        path_of(full_path(file)).lexically_proximate(path_of(full_path(holder)).parent_path()));
}

std::string full_path(const std::string& file) {
    std::error_code failed;
    const fs::path path = fs::absolute(path_of(file), failed);
    const fs::path folder = fs::canonical(path.parent_path(), failed);
    return failed ? file : name_of(folder / path.filename());
}

std::optional<std::string> name_under(std::string_view folder, std::string_view path) {
    if (folder.empty()) {
        return std::nullopt;
    }
    folder.remove_suffix(folder.ends_with('/') ? 1 : 0);
    return path.starts_with(folder) && path.substr(folder.size()).starts_with('/')
               ? std::optional{std::string{path.substr(folder.size() + 1)}}
               : std::nullopt;
}

bool is_json_file(const std::string& file) {
    const fs::path path = path_of(file);
    const std::string ending = ext::lower_case(name_of(path.extension()));
    std::error_code absent;
    if (ending == ".json" || ending == ".jsonc" || !fs::is_regular_file(path, absent)) {
        return true;
    }
    if (ext::has_ending(path, ext::model_endings)) {
        return false;
    }
    std::string start = ext::try_read_file(path, {.max_bytes = 256}).value_or("");
    try {
        const std::string text = ext::decode_text(std::move(start), ext::StrayUnits::replace);
        return json::skip_blanks(text).starts_with('{');
    } catch (const Error&) {
        return false;
    }
}

}  // namespace troupe::scene
