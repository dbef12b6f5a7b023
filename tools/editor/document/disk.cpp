#include "document/disk.hpp"

#include <troupe/ext/files.hpp>

#include <fmt/core.h>

namespace troupe::editor {

std::optional<std::string> read_if_present(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!std::filesystem::exists(file, unknown) && !unknown) {
        return std::nullopt;
    }
    return ext::read_file(file);
}

std::string file_beside(const std::string& holder, const std::string& written) {
    namespace fs = std::filesystem;
    const fs::path full = fs::absolute(fs::path{holder}.parent_path() / written);
    return (fs::weakly_canonical(full.parent_path()) / full.filename()).generic_string();
}

std::string path_from(const std::string& holder, const std::string& path) {
    namespace fs = std::filesystem;
    return fs::path{path}.is_absolute()
               ? fs::path{file_beside({}, path)}
                     .lexically_proximate(fs::path{file_beside({}, holder)}.parent_path())
                     .generic_string()
               : path;
}

std::filesystem::path recovery_file_of(const std::filesystem::path& file) {
    const std::filesystem::path target = ext::target_of(file);
    return ext::user_path(ext::UserFolder::state,
                          fmt::format("recovery/{:.40}-{:016x}.json", target.stem().string(),
                                      std::hash<std::string>{}(target.string())));
}

}  // namespace troupe::editor
