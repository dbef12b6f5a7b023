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

std::filesystem::path recovery_file_of(const std::filesystem::path& file) {
    const std::filesystem::path target = ext::target_of(file);
    return ext::user_path(ext::UserFolder::state,
                          fmt::format("recovery/{:.40}-{:016x}.json", target.stem().string(),
                                      std::hash<std::string>{}(target.string())));
}

}  // namespace troupe::editor
