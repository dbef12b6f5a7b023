#pragma once

// A baked folder on disk. Its manifest lists the files that the bake wrote, so that a later bake
// can check that it replaces no other files.

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace troupe::app {

/// Returns the scene file of a baked folder, or `path` itself if it is not a baked folder. Throws
/// `Error` for a bad manifest.
[[nodiscard]] std::string scene_at(const std::string& path);

/// Returns the reason why a bake must not replace the folder, if any. A bake may replace a folder
/// that is absent, is empty, or holds only an earlier bake and saves. The bake moves the saves to a
/// sibling folder.
[[nodiscard]] std::optional<std::string> reason_not_to_replace(const std::filesystem::path& folder);

/// Writes to a temporary folder beside the destination, which `finish` moves into place in one
/// step. An unfinished folder is deleted.
class BakedFolder {
public:
    /// `destination` must be absolute and contain no symbolic links.
    explicit BakedFolder(std::filesystem::path destination);
    BakedFolder(const BakedFolder&) = delete;
    BakedFolder& operator=(const BakedFolder&) = delete;
    ~BakedFolder();

    void add_folder(const std::filesystem::path& name);
    void add_file(const std::filesystem::path& name, std::string_view bytes);
    void finish(const std::filesystem::path& scene);

private:
    std::filesystem::path destination_;
    std::filesystem::path draft_;
    std::map<std::string, std::string> checksums_;
};

}  // namespace troupe::app
